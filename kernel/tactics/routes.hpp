// Joining two ends with known tactics alone, laid end to end in disjoint zones. This is the inner
// loop of `maillon explain`; docs/strategies.md describes the whole method.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/position.hpp"

namespace maillon::tactics {

// The prover's groups are numbered once, from 0. When they merge, a group is a set of numbers.
using Groups = std::uint64_t;
constexpr int max_groups = 63;  // the last number is for the key of an option

struct Group {
  Groups members;
  CellSet reach;  // its stones, and the cells that it touches
};

// The prover, moving second, wants to join the groups a and b inside the carrier.
struct Situation {
  std::vector<Group> groups;
  Groups a = 0, b = 0;
  CellSet stones, carrier;

  Groups group_of(Groups member) const;
  // With the groups that meet `members` made one, which also gains `reach`.
  Situation merged(Groups members, CellSet reach = {}) const;
};

// One image of a tactic, in the board's first corner. Any group that touches a list of contacts can
// stand for the tactic's own.
struct Shape {
  int number;                               // for the caller to know it by
  std::vector<std::vector<Cell>> contacts;  // those of the two ends, then those of the other groups
};

// One tactic at one place.
struct Placement {
  CellSet zone, touched;  // the carrier; all the contacts together
  const Shape* shape;
  int shift;
};

struct Placed {
  const Placement* placement;
  int tactic;
};

struct Link {
  Placed placed;
  CellSet zone;  // without the cells that are stones already
  int size;
  std::vector<Groups> needs;  // for each set of contacts, the groups that must be one to supply it
};

struct Route {
  CellSet zone;
  std::vector<Link> links;
};

// The ways to join two groups with one tactic, smallest first, without those that others dominate.
std::vector<Link> possible_links(const Situation& situation, const std::vector<Placed>& library);

// The route with the smallest zone that a short search finds. Later links may rely on earlier ones.
std::optional<Route> find_route(const Situation& situation, const std::vector<Link>& links,
                                Cell avoid = no_cell);

}  // namespace maillon::tactics
