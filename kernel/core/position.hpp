// The kernel's vocabulary: colours, cells, sets of cells and positions.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/bits.hpp"

namespace maillon {

// Black joins the first row to the last, White the first column to the last.
enum Color : std::uint8_t { black, white };
constexpr Color opponent(Color color) { return Color(color ^ 1); }

// A cell is numbered row * cols + column.
using Cell = int;
constexpr Cell no_cell = -1;

constexpr int max_side = 19;
constexpr int max_cells = max_side * max_side;

// Wide enough for the cells of any board, and for two edges numbered after them.
using CellSet = Bits<6>;

inline std::vector<Cell> to_list(const CellSet& cells) {
  std::vector<Cell> list;
  for (Cell cell : cells) list.push_back(cell);
  return list;
}

struct Position {
  int cols = 0, rows = 0;
  std::array<CellSet, 2> stones{};
  Color to_move = black;

  int cells() const { return cols * rows; }
  CellSet empty() const { return CellSet::below(cells()) - stones[black] - stones[white]; }
  Position after(Cell move) const {
    Position next = *this;
    next.stones[to_move].add(move);
    next.to_move = opponent(to_move);
    return next;
  }
  friend bool operator==(const Position&, const Position&) = default;
};

}  // namespace maillon
