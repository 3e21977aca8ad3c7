#include "tactics/library.hpp"

#include <algorithm>

namespace maillon::tactics {
namespace {

// A tactic with more of the prover's stones on its carrier is seldom the best at hand.
constexpr int most_stones_in_zone = 3;

// The first, the last, and others evenly between.
Shape::Probes probes_of(const std::vector<Cell>& cells) {
  Shape::Probes probes;
  for (std::size_t i = 0; i < probes.size(); ++i)
    probes[i] = static_cast<std::uint16_t>(cells[i * (cells.size() - 1) / (probes.size() - 1)]);
  return probes;
}

// Tries all the shifts of a shape at once.
class Target {
 public:
  explicit Target(CellSet cells) {
    for (; cells.any(); cells = cells >> 1) lowered_[count_++] = cells;
  }

  // The shifts that bring all the probes among the cells.
  CellSet hit_by(const Shape::Probes& at) const {
    return lowered_[at[0]] & lowered_[at[1]] & lowered_[at[2]] & lowered_[at[3]];
  }

 private:
  std::array<CellSet, max_cells> lowered_{};
  int count_ = 0;
};

}  // namespace

void Placements::add(CellSet zone, const std::vector<CellSet>& contacts,
                     const std::vector<int>& shifts) {
  Shape shape{{}, {}, probes_of(to_list(zone)), zone, {}, static_cast<int>(shapes_.size())};
  for (const int shift : shifts) shape.shifts.add(shift);
  for (const CellSet& cells : contacts) shape.contacts.push_back(to_list(cells));
  shape.probes = {probes_of(shape.contacts[0]), probes_of(shape.contacts[1])};
  cells_ = std::min(cells_, zone.count());
  shapes_.push_back(std::move(shape));
}

std::vector<Placement> placements_on(const Site& site, const Library& library, bool key_to_come) {
  const CellSet room = site.carrier | site.stones;
  const Target inside(room), reached(site.reach & room);
  const int most_cells = site.carrier.count() + most_stones_in_zone;
  std::vector<Placement> found;
  for (int tactic = 0; tactic < std::ssize(library); ++tactic) {
    if (library[tactic]->cells() > most_cells) continue;
    for (const Shape& shape : library[tactic]->shapes()) {
      const CellSet one = reached.hit_by(shape.probes[0]), other = reached.hit_by(shape.probes[1]);
      const CellSet shifts = shape.shifts & (key_to_come ? one | other : one & other);
      if (shifts.none()) continue;
      for (const int shift : shifts& inside.hit_by(shape.zone_probes))
        if (const CellSet zone = shape.zone.raised(shift);
            zone.within(room) && (zone & site.stones).count() <= most_stones_in_zone)
          found.push_back({&shape, shift, tactic});
    }
  }
  return found;
}

}  // namespace maillon::tactics
