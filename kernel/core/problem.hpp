// A question for the solver: a Hex position, or a fight for one connection inside a carrier.
#pragma once

#include <array>
#include <optional>
#include <type_traits>
#include <vector>

#include "core/geometry.hpp"
#include "core/position.hpp"

namespace maillon {

struct Goal {
  // The cells that touch each of the player's two edges, which are numbered after the cells.
  std::array<CellSet, 2> along{};
  // The two places to join: edges or stones.
  std::array<int, 2> ends{};
};

struct Problem {
  int cols = 0, rows = 0;
  // A player with no goal wins by keeping the other from theirs. If both have one, exactly one of
  // them must reach it however the empty cells are shared out.
  std::array<std::optional<Goal>, 2> goals;
  std::array<CellSet, 2> stones{};  // with the edges
  CellSet empty;
  Color to_move = black;
  bool whole_board = false;  // the goals are Hex's own, so the half turn preserves them
  // Otherwise, each cell's image in a mirror that preserves them, if there is one. It exchanges the
  // edges of the player who cuts.
  std::vector<int> mirror{};
  Color cutter = white;

  int cells() const { return cols * rows; }

  static Goal hex_goal(int cols, int rows, Color color) {
    const Geometry<6> board(cols, rows);
    return {{board.along(color, 0), board.along(color, 1)}, {cols * rows, cols * rows + 1}};
  }

  static Problem of(const Position& position) {
    const CellSet edges = CellSet::single(position.cells()).with(position.cells() + 1);
    return {position.cols,
            position.rows,
            {hex_goal(position.cols, position.rows, black),
             hex_goal(position.cols, position.rows, white)},
            {position.stones[black] | edges, position.stones[white] | edges},
            position.empty(),
            position.to_move,
            true};
  }
};

// Calls `run` with the least number of words that the kernel is built for and that holds `bits`.
template <class Run>
auto with_width([[maybe_unused]] int bits, Run run) {
#ifndef MAILLON_WIDEST_ONLY  // Races do not depend on the width, so the test for them builds one.
  if (bits <= 64) return run(std::integral_constant<int, 1>{});
  if (bits <= 128) return run(std::integral_constant<int, 2>{});
  if (bits <= 192) return run(std::integral_constant<int, 3>{});
#endif
  return run(std::integral_constant<int, 6>{});
}

}  // namespace maillon
