#include "tactics/keys.hpp"

#include <algorithm>

namespace maillon::tactics {
namespace {

// What each key would add to the reach of the groups.
class Reaches {
 public:
  Reaches(const Geometry<6>& board, const Situation& situation)
      : situation_(situation), cells_(max_cells) {
    for (const Cell cell : situation.carrier | situation.stones)
      cells_[cell].near = cells_[cell].keys = board.neighbours(CellSet::single(cell)).with(cell);
    for (int i = 0; const Group& group : situation.groups) {
      for (const Cell cell : group.reach) {
        cells_[cell].groups.add(i);
        cells_[cell].keys |= group.reach;
      }
      ++i;
    }
  }

  // The keys after which a placement is worth offering, and whether it might serve without one.
  std::pair<CellSet, bool> keys_for(const Placement& placement) const {
    CellSet keys = situation_.carrier;
    unsigned lacking = 0;  // a bit for each end, and one for the other groups
    for (unsigned which = 1; const std::vector<Cell>& contacts : placement.shape->contacts) {
      for (const Cell cell : contacts) {
        const Around& around = cells_[cell + placement.shift];
        if (around.groups.any()) continue;
        // A key must touch all the contacts that no group does, and cannot supply both ends.
        if (((lacking |= which) & 3) == 3 || (keys &= around.near).none()) return {};
      }
      which = std::min(2 * which, 4u);
    }
    return {lacking ? keys : keys_supplying(placement), !lacking};
  }

 private:
  // The keys whose group would supply some list of contacts, and does not without the key.
  CellSet keys_supplying(const Placement& placement) const {
    CellSet found;
    for (const std::vector<Cell>& contacts : placement.shape->contacts) {
      CellSet keys = situation_.carrier;
      Bits<1> suppliers = Bits<1>::below(max_groups + 1);
      for (const Cell cell : contacts) {
        keys &= cells_[cell + placement.shift].keys;
        suppliers &= cells_[cell + placement.shift].groups;
      }
      for (const int i : suppliers) keys -= situation_.groups[i].reach;
      found |= keys;
    }
    return found;
  }

  struct Around {
    CellSet near;    // the cell and its neighbours
    CellSet keys;    // those whose group would reach it
    Bits<1> groups;  // those that reach it now
  };

  const Situation& situation_;
  std::vector<Around> cells_;
};

}  // namespace

std::vector<Key> all_keys(const Geometry<6>& board, const Situation& situation,
                          const std::vector<Placement>& repertoire) {
  std::vector<Key> keys;
  std::vector<Linker> linkers;
  linkers.reserve(situation.carrier.count());
  std::array<std::size_t, max_cells> index{};
  for (const Cell cell : situation.carrier) {
    index[cell] = keys.size();
    keys.push_back({cell, situation.playing(board, cell), {}});
    linkers.emplace_back(keys.back().after);
  }

  const CellSet room = situation.carrier | situation.stones;
  const Reaches reaches(board, situation);
  Linker keyless(situation);
  for (const Placement& placement : repertoire) {
    const auto [useful, needs_none] = reaches.keys_for(placement);
    if ((useful.none() && !needs_none) || !placement.zone().within(room)) continue;
    if (needs_none) keyless.offer(placement);
    for (const Cell key : useful) linkers[index[key]].offer(placement);
  }
  // A link that needs no key may serve any of them.
  for (const Link& link : std::move(keyless).links())
    for (Linker& linker : linkers) linker.offer(link.placement);

  for (std::size_t i = 0; i < keys.size(); ++i) keys[i].links = std::move(linkers[i]).links();
  return keys;
}

}  // namespace maillon::tactics
