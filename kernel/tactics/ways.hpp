// The cheapest way to join each two groups, as if zones never overlapped.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "tactics/links.hpp"

namespace maillon::tactics {

class Ways {
 public:
  explicit Ways(const Situation& situation);

  // The links that join the situation's ends with fewest cells, or nearly, each after those that it
  // relies on. It is quickest if the smallest are offered first.
  std::optional<Links> between_ends(const Links& offered);

 private:
  // A set of the links that are taken. Past half of its room, only those that join what was apart
  // are, and each of them leaves one group fewer.
  using Slots = Bits<2>;
  static_assert(Slots::capacity / 2 > max_groups);
  static constexpr int apart = 1 << 20;

  struct Way {
    Slots links;
    int cells = apart;
  };

  Way& way(int one, int other) { return ways_[one * groups_.size() + other]; }
  Bits<1> groups_in(Groups members) const;
  int cells_of(Slots links) const;
  bool take(const Link& link);
  void spread(Bits<1> ends, Slots links);

  std::vector<Groups> groups_;
  std::array<int, max_groups + 1> group_of_{};
  int start_, goal_;
  std::vector<Way> ways_;
  Links taken_;
};

}  // namespace maillon::tactics
