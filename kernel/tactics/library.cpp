#include "tactics/library.hpp"

namespace maillon::tactics {
namespace {

// A tactic with more of the prover's stones on its carrier is seldom the best at hand.
constexpr int most_stones_in_zone = 3;

// The first, the last, and others evenly between.
Shape::Probes probes_of(const std::vector<Cell>& contacts) {
  Shape::Probes probes;
  for (std::size_t i = 0; i < probes.size(); ++i)
    probes[i] =
        static_cast<std::uint16_t>(contacts[i * (contacts.size() - 1) / (probes.size() - 1)]);
  return probes;
}

}  // namespace

void Placements::add(CellSet zone, const std::vector<CellSet>& contacts,
                     const std::vector<int>& shifts) {
  Shape shape{{}, {}, zone, {}, static_cast<int>(shapes_.size())};
  for (const int shift : shifts) shape.shifts.add(shift);
  for (const CellSet& cells : contacts) {
    shape.contacts.emplace_back();
    for (const Cell cell : cells) shape.contacts.back().push_back(cell);
  }
  shape.probes = {probes_of(shape.contacts[0]), probes_of(shape.contacts[1])};
  shapes_.push_back(std::move(shape));
}

std::vector<Placement> placements_on(const Site& site, const Library& library, bool key_to_come) {
  // For each cell, the shifts that bring it within reach: a shape's shifts are all tried at once.
  std::vector<CellSet> reaching{site.reach};
  while (reaching.size() < max_cells) reaching.push_back(reaching.back() >> 1);
  const auto reached = [&](const Shape::Probes& at) {
    return reaching[at[0]] & reaching[at[1]] & reaching[at[2]] & reaching[at[3]];
  };

  const CellSet room = site.carrier | site.stones;
  std::vector<Placement> found;
  for (int tactic = 0; const Placements* placements : library) {
    for (const Shape& shape : placements->shapes()) {
      const CellSet one = reached(shape.probes[0]), other = reached(shape.probes[1]);
      for (const int shift : shape.shifts&(key_to_come ? one | other : one & other))
        if (const CellSet zone = shape.zone.raised(shift);
            zone.within(room) && (zone & site.stones).count() <= most_stones_in_zone)
          found.push_back({&shape, shift, tactic});
    }
    ++tactic;
  }
  return found;
}

}  // namespace maillon::tactics
