#include "tactics/link_table.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace maillon::tactics {

LinkTable::LinkTable(std::vector<Link> links)
    : links_(std::move(links)), smallest_first_(links_.size()), words_((links_.size() + 63) / 64) {
  std::ranges::stable_sort(links_, {}, [](const Link& l) { return std::tie(l.kind, l.size); });
  std::iota(smallest_first_.begin(), smallest_first_.end(), 0);
  std::ranges::stable_sort(smallest_first_, {}, [&](int index) { return links_[index].size; });
  users_.resize(max_cells * words_);
  for (int index = 0; index < std::ssize(links_); ++index) {
    if (index == 0 || links_[index].kind != links_[index - 1].kind)
      kinds_.push_back({index, index});
    ++kinds_.back().end;
    for (const Cell cell : links_[index].zone)
      users_[cell * words_ + index / 64] |= std::uint64_t{1} << index % 64;
  }
}

void LinkTable::drop_users(Subset& subset, CellSet cells) const {
  for (const Cell cell : cells)
    for (std::size_t i = 0; i < subset.size(); ++i) subset[i] &= ~users_[cell * words_ + i];
}

const Link* LinkTable::smallest(const Subset& subset, Kind kind) const {
  for (int index = kind.begin; index < kind.end; index = (index | 63) + 1) {
    if (const std::uint64_t rest = subset[index / 64] >> index % 64) {
      index += std::countr_zero(rest);
      return index < kind.end ? &links_[index] : nullptr;
    }
  }
  return nullptr;
}

}  // namespace maillon::tactics
