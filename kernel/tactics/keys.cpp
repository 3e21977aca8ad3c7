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
      reached_ |= group.reach;
      ++i;
    }
  }

  CellSet lacking(const Placement& placement) const { return placement.touched - reached_; }

  CellSet keys_touching(CellSet cells) const {
    CellSet keys = situation_.carrier;
    for (const Cell cell : cells)
      if ((keys &= cells_[cell].near).none()) break;
    return keys;
  }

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

 private:
  struct Around {
    CellSet near;    // the cell and its neighbours
    CellSet keys;    // those whose group would reach it
    Bits<1> groups;  // those that reach it now
  };

  const Situation& situation_;
  std::vector<Around> cells_;
  CellSet reached_;
};

}  // namespace

std::vector<std::vector<Placed>> sort_by_key(const Geometry<6>& board, const Situation& situation,
                                             const std::vector<Placed>& library) {
  const CellSet room = situation.carrier | situation.stones;
  std::vector<Placed> fitting;
  for (const Placed& placed : library)
    if (placed.placement->zone.within(room)) fitting.push_back(placed);
  // A link that needs no key may serve any of them.
  std::vector<const Placement*> linking;
  for (const Link& link : possible_links(situation, fitting))
    linking.push_back(link.placed.placement);
  std::ranges::sort(linking);

  const Reaches reaches(board, situation);
  std::vector<std::vector<Placed>> useful(room.any() ? room.last() + 1 : 0);
  for (const Placed& placed : fitting) {
    const CellSet lacking = reaches.lacking(*placed.placement);
    const CellSet keys = lacking.any() || std::ranges::binary_search(linking, placed.placement)
                             ? reaches.keys_touching(lacking)
                             : reaches.keys_supplying(*placed.placement);
    for (const Cell key : keys) useful[key].push_back(placed);
  }
  return useful;
}

}  // namespace maillon::tactics
