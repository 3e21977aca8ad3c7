// Known tactics, and the places where they might serve in a situation.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace maillon::tactics {

// One image of a tactic, in the board's first corner. Any group that touches a list of contacts can
// stand for the tactic's own.
struct Shape {
  using Probes = std::array<std::uint16_t, 4>;

  CellSet shifts;                // those that keep it on the board
  std::array<Probes, 2> probes;  // some contacts of each end, which rule out most shifts at once
  Probes zone_probes;
  CellSet zone;
  std::vector<std::vector<Cell>> contacts;  // those of the two ends, then those of the other groups
  int number;                               // for the caller to know it by
};

// One tactic at one place.
struct Placement {
  const Shape* shape;
  int shift, tactic;

  CellSet zone() const { return shape->zone.raised(shift); }
  friend bool operator==(const Placement&, const Placement&) = default;
};

// Every placement of one tactic.
class Placements {
 public:
  // One more shape of it, given in the board's first corner, and the shifts that it may take.
  void add(CellSet zone, const std::vector<CellSet>& contacts, const std::vector<int>& shifts);
  const std::vector<Shape>& shapes() const { return shapes_; }
  int cells() const { return cells_; }

 private:
  std::vector<Shape> shapes_;
  int cells_ = max_cells;  // of its smallest zone
};

using Library = std::vector<const Placements*>;

// The cells that a tactic may use, and those on which its contacts may lie.
struct Site {
  CellSet carrier, stones, reach;
};

// The placements that avoid the opponent's cells, less most of those whose ends no group reaches.
// With `key_to_come`, one end is enough.
std::vector<Placement> placements_on(const Site& site, const Library& library, bool key_to_come);

}  // namespace maillon::tactics
