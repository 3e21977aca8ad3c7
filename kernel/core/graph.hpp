// The board as one player sees it: cells and that player's two edges, all alike as "places".
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "core/geometry.hpp"

namespace maillon {

// A cell, or an edge. The edges are numbered after the cells, as in a proof.
using Place = int;
constexpr Place no_place = -1;

template <int Words>
class Graph {
 public:
  using Set = Bits<Words>;

  // `along` holds the cells that touch each edge, and `ends` the two places to be joined.
  Graph(int cols, int rows, std::array<Set, 2> along, std::array<Place, 2> ends)
      : geometry_(cols, rows), cells_(cols * rows), along_(along), ends_(ends) {
    for (Place place = 0; place < cells_ + 2; ++place) {
      touching_[place] = around(Set::single(place));
      turned_[place] = std::int16_t(place < cells_ ? cells_ - 1 - place : 2 * cells_ + 1 - place);
    }
  }

  // Takes a mirror as its symmetry, in place of the half turn.
  void set_mirror(std::span<const int> images, bool exchanges_edges) {
    for (Cell cell = 0; cell < cells_; ++cell) turned_[cell] = std::int16_t(images[cell]);
    if (!exchanges_edges) std::swap(turned_[cells_], turned_[cells_ + 1]);
  }

  int cells() const { return cells_; }
  Place end(int which) const { return ends_[which]; }
  Set ends() const { return Set::single(ends_[0]).with(ends_[1]); }
  Set touching(Place place) const { return touching_[place]; }

  // The places that touch at least one of `places`.
  Set around(Set places) const {
    const Set cells = places & geometry_.all();
    Set result = geometry_.neighbours(cells);
    for (int edge = 0; edge < 2; ++edge) {
      if (places.has(cells_ + edge)) result |= along_[edge];
      if (cells.meets(along_[edge])) result.add(cells_ + edge);
    }
    return result;
  }

  // `seed`, and the places of `through` that a path inside `through` leads to from it.
  Set grow(Set seed, Set through) const {
    for (Set frontier = seed; frontier.any(); seed |= frontier)
      frontier = (around(frontier) & through) - seed;
    return seed;
  }

  bool connects(Set stones) const { return grow(Set::single(ends_[0]), stones).has(ends_[1]); }

  // The inner places of a shortest path from `from` to `to`, all taken from `through`.
  std::optional<Set> path(Place from, Place to, Set through) const {
    if (from == to || touching_[from].has(to)) return Set{};
    const Set layer = touching_[from] & through;
    Place reached;
    return walk(layer, layer.with(from), to, through, reached);
  }

  // Where its symmetry takes a place.
  Place turned(Place place) const { return turned_[place]; }
  Set turned(Set places) const {
    Set result;
    for (Place place : places) result.add(turned(place));
    return result;
  }

 private:
  // Breadth first; the way back is picked up as the recursion unwinds.
  std::optional<Set> walk(Set layer, Set seen, Place to, Set through, Place& reached) const {
    if (layer.none()) return std::nullopt;
    std::optional<Set> rest = Set{};
    reached = to;
    if (!layer.meets(touching_[to])) {
      const Set next = (around(layer) & through) - seen;
      rest = walk(next, seen | next, to, through, reached);
      if (!rest) return rest;
    }
    reached = (layer & touching_[reached]).first();
    return rest->with(reached);
  }

  Geometry<Words> geometry_;
  int cells_;
  std::array<Set, 2> along_;
  std::array<Place, 2> ends_;
  std::array<Set, Set::capacity> touching_{};
  std::array<std::int16_t, Set::capacity> turned_{};
};

}  // namespace maillon
