#include "tactics/link_table.hpp"

#include <algorithm>
#include <tuple>

namespace maillon::tactics {

LinkTable::LinkTable(std::vector<Link> links)
    : links_(std::move(links)), words_((links_.size() + 63) / 64) {
  std::ranges::stable_sort(links_, {}, [](const Link& l) { return std::tie(l.kind, l.size); });
  users_.resize(max_cells * words_);
  for (int index = 0; index < std::ssize(links_); ++index) {
    if (index == 0 || links_[index].kind != links_[index - 1].kind)
      kinds_.push_back({index, index});
    ++kinds_.back().end;
    for (const Cell cell : links_[index].zone)
      users_[cell * words_ + index / 64] |= std::uint64_t{1} << index % 64;
  }
  std::ranges::stable_sort(kinds_, {}, [&](Kind kind) { return links_[kind.begin].size; });
}

LinkTable::Subset LinkTable::avoiding(CellSet cells) const {
  Subset subset(words_, ~std::uint64_t{0});
  for (const Cell cell : cells)
    for (std::size_t i = 0; i < words_; ++i) subset[i] &= ~users_[cell * words_ + i];
  return subset;
}

std::array<LinkTable::Subset, 2> LinkTable::share_out(const Subset& subset, Cell cell,
                                                      const Link& link) const {
  Subset kind(words_);
  const auto run = std::ranges::equal_range(links_, link.kind, {}, &Link::kind);
  for (auto index = run.begin() - links_.begin(); index < run.end() - links_.begin(); ++index)
    kind[index / 64] |= std::uint64_t{1} << index % 64;
  std::array parts{subset, subset};
  for (std::size_t i = 0; i < words_; ++i) {
    parts[0][i] &= ~(users_[cell * words_ + i] & kind[i]);
    parts[1][i] &= ~(users_[cell * words_ + i] & ~kind[i]);
  }
  return parts;
}

void LinkTable::smallest_of_each_kind(const Subset& subset, Links& found) const {
  found.clear();
  for (const auto [begin, end] : kinds_) {
    int index = begin;
    while (index < end && !(subset[index / 64] >> index % 64)) index = (index | 63) + 1;
    if (index < end) index += std::countr_zero(subset[index / 64] >> index % 64);
    if (index < end) found.push_back(&links_[index]);
  }
}

}  // namespace maillon::tactics
