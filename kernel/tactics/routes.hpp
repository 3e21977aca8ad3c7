// Joining two ends with known tactics alone, laid end to end in disjoint zones. This is the inner
// loop of `maillon explain`; docs/strategies.md describes the whole method.
#pragma once

#include <optional>
#include <vector>

#include "tactics/link_table.hpp"

namespace maillon::tactics {

struct Route {
  CellSet zone;
  std::vector<Link> links;
};

// Without those that no route could use, even if zones might overlap.
LinkTable promising_links(const Situation& situation, std::vector<Link> links);

// The route with the smallest zone that a short search finds. Later links may rely on earlier ones.
std::optional<Route> find_route(const Situation& situation, const LinkTable& links,
                                Cell avoid = no_cell);
std::optional<Route> find_route(const Situation& situation, const Library& library);

}  // namespace maillon::tactics
