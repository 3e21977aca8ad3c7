// What a search is about: who must join what, and the states that the board passes through.
#pragma once

#include <array>
#include <cstdint>

#include "core/graph.hpp"
#include "core/problem.hpp"

namespace maillon {

// A cell that is neither empty nor a stone is out of play: it is dead, or outside the carrier.
// Each player's stones include that player's edges.
template <int Words>
struct State {
  using Set = Bits<Words>;
  std::array<Set, 2> stones;
  Set empty;
  Color to_move;

  State after(Cell move) const {
    State next = *this;
    next.stones[to_move].add(move);
    next.empty.remove(move);
    next.to_move = opponent(to_move);
    return next;
  }

  std::uint64_t hash() const { return stones[black].hash(stones[white].hash(empty.hash(to_move))); }
  friend bool operator==(const State&, const State&) = default;
};

template <int Words>
struct Arena {
  using Set = Bits<Words>;

  explicit Arena(const Problem& problem)
      : cols(problem.cols),
        rows(problem.rows),
        graph{graph_of(problem, black), graph_of(problem, white)},
        connects{problem.goals[black].has_value(), problem.goals[white].has_value()},
        whole_board(problem.whole_board),
        has_symmetry(whole_board || !problem.mirror.empty()),
        start(start_of(problem)) {}

  static State<Words> start_of(const Problem& problem) {
    return {{problem.stones[black].resized<Words>(), problem.stones[white].resized<Words>()},
            problem.empty.resized<Words>(),
            problem.to_move};
  }

  bool symmetric(const State<Words>& state) const {
    const Graph<Words>& board = graph[black];
    // Most positions fail the first test, which spares turning three sets.
    return has_symmetry && state.empty.any() &&
           state.empty.has(board.turned(state.empty.first())) &&
           board.turned(state.stones[black]) == state.stones[black] &&
           graph[white].turned(state.stones[white]) == state.stones[white] &&
           board.turned(state.empty) == state.empty;
  }

  int cols, rows;
  std::array<Graph<Words>, 2> graph;
  // False for a player who has nothing to join, and wins by cutting the other.
  std::array<bool, 2> connects;
  bool whole_board, has_symmetry;
  State<Words> start;

 private:
  static Graph<Words> graph_of(const Problem& problem, Color color) {
    const Goal goal = problem.goals[color].value_or(Goal{});
    Graph<Words> made(problem.cols, problem.rows,
                      {goal.along[0].resized<Words>(), goal.along[1].resized<Words>()}, goal.ends);
    if (!problem.mirror.empty()) made.set_mirror(problem.mirror, color == problem.cutter);
    return made;
  }
};

}  // namespace maillon
