// The links that there would be after each move of the prover's.
#pragma once

#include "tactics/links.hpp"

namespace maillon::tactics {

struct Key {
  Cell cell;
  Situation after;
  std::vector<Link> links;
};

// One for each cell of the carrier. Most placements are of use to few keys or to none, so each is
// read once and offered to those alone.
std::vector<Key> all_keys(const Geometry<6>& board, const Situation& situation,
                          const std::vector<Placement>& repertoire);

}  // namespace maillon::tactics
