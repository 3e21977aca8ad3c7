// How near a situation is to being won by one new tactic, whose options are routes.
#pragma once

#include "core/geometry.hpp"
#include "tactics/routes.hpp"

namespace maillon::tactics {

struct Option {
  Cell key;
  Route route;
  CellSet span() const { return route.zone.with(key); }
};

struct Survey {
  std::vector<Link> first;  // links made beforehand, on which all the options rely
  std::vector<Option> options;
  CellSet holes;  // the opponent's moves that miss no option and that no neighbour kills
};

// As much as possible is linked beforehand, so that the new tactic is small and local. The `known`
// spans are those of options that the caller has, and they count only if nothing is.
Survey survey(const Geometry<6>& board, const Situation& situation, const Library& library,
              const std::vector<CellSet>& known);

}  // namespace maillon::tactics
