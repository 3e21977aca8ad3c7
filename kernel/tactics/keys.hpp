// Which placements are worth trying after each key. Most are of use to few keys or to none, and
// sorting them once is much quicker than trying every one after every key.
#pragma once

#include "core/geometry.hpp"
#include "tactics/routes.hpp"

namespace maillon::tactics {

// For each cell up to the carrier's last, the placements that a stone on it might link with.
std::vector<std::vector<Placed>> sort_by_key(const Geometry<6>& board, const Situation& situation,
                                             const std::vector<Placed>& library);

}  // namespace maillon::tactics
