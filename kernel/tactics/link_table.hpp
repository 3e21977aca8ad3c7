// The links of one situation, arranged so that a search can drop all those that meet a zone at
// once.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tactics/links.hpp"

namespace maillon::tactics {

class LinkTable {
 public:
  // A set of its links, with a bit for each.
  using Subset = std::vector<std::uint64_t>;

  explicit LinkTable(std::vector<Link> links);

  Subset avoiding(CellSet cells) const;
  // The subset with a cell kept from the links of this one's kind, and then from all the others.
  std::array<Subset, 2> share_out(const Subset& subset, Cell cell, const Link& link) const;
  void smallest_of_each_kind(const Subset& subset, Links& found) const;

 private:
  // A run of links that have the same needs, the smallest first.
  struct Kind {
    int begin, end;
  };

  std::vector<Link> links_;
  std::vector<Kind> kinds_;  // that with the smallest link first
  std::size_t words_;
  std::vector<std::uint64_t> users_;  // for each cell in turn, the subset whose zones hold it
};

}  // namespace maillon::tactics
