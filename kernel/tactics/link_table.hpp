// The links of one situation, arranged so that a search can drop all those that meet a zone at
// once.
#pragma once

#include <cstdint>
#include <vector>

#include "tactics/links.hpp"

namespace maillon::tactics {

class LinkTable {
 public:
  // A set of its links, with a bit for each.
  using Subset = std::vector<std::uint64_t>;

  // A run of links that have the same needs, the smallest first.
  struct Kind {
    int begin, end;
  };

  explicit LinkTable(std::vector<Link> links);

  const Link& operator[](int index) const { return links_[index]; }
  const std::vector<Kind>& kinds() const { return kinds_; }
  const std::vector<int>& smallest_first() const { return smallest_first_; }

  Subset all() const { return Subset(words_, ~std::uint64_t{0}); }
  void drop_users(Subset& subset, CellSet cells) const;
  static bool has(const Subset& subset, int index) { return subset[index / 64] >> index % 64 & 1; }
  // The smallest link of a kind, if the subset has one.
  const Link* smallest(const Subset& subset, Kind kind) const;

 private:
  std::vector<Link> links_;
  std::vector<Kind> kinds_;
  std::vector<int> smallest_first_;
  std::size_t words_;
  std::vector<std::uint64_t> users_;  // for each cell in turn, the subset whose zones hold it
};

}  // namespace maillon::tactics
