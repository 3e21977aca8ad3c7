#include "tactics/ways.hpp"

#include <algorithm>

namespace maillon::tactics {

Ways::Ways(const Situation& situation) {
  for (const Group& group : situation.groups) {
    for (const int member : Bits<1>{{group.members}}) group_of_[member] = int(groups_.size());
    groups_.push_back(group.members);
  }
  start_ = groups_in(situation.a).first();
  goal_ = groups_in(situation.b).first();
}

std::optional<Links> Ways::between_ends(const Links& offered) {
  ways_.assign(groups_.size() * groups_.size(), {});
  for (int group = 0; group < std::ssize(groups_); ++group) way(group, group).cells = 0;
  taken_.clear();
  for (bool grown = true; grown;) {
    grown = false;
    for (const Link* link : offered) grown |= take(*link);
  }
  if (way(start_, goal_).cells == apart) return std::nullopt;
  Links links;
  for (const int slot : way(start_, goal_).links) links.push_back(taken_[slot]);
  return links;
}

Bits<1> Ways::groups_in(Groups members) const {
  Bits<1> found;
  for (const int member : Bits<1>{{members}}) found.add(group_of_[member]);
  return found;
}

int Ways::cells_of(Slots links) const {
  int cells = 0;
  for (const int slot : links) cells += taken_[slot]->size;
  return cells;
}

// Takes a link if its needs can be met, and it then joins its ends more cheaply than before.
bool Ways::take(const Link& link) {
  if (link.size >= way(start_, goal_).cells) return false;
  Slots links;
  for (const Groups need : link.needs) {
    Bits<1> groups = groups_in(need);
    for (const int first = groups.pop_first(); const int group : groups) {
      if (way(first, group).cells == apart) return false;
      links |= way(first, group).links;
    }
  }
  int dearest = 0;
  for (const int one : groups_in(link.needs[0]))
    for (const int other : groups_in(link.needs[1]))
      dearest = std::max(dearest, way(one, other).cells);
  const bool has_room = dearest == apart || taken_.size() < Slots::capacity / 2;
  if (!has_room || cells_of(links) + link.size >= dearest) return false;
  links.add(int(taken_.size()));
  taken_.push_back(&link);
  spread(groups_in(link.ends), links);
  return true;
}

// Improves the ways between all the groups, now that these links make the `ends` one.
void Ways::spread(Bits<1> ends, Slots links) {
  std::array<Slots, max_groups + 1> approach;
  Bits<1> near;
  for (int group = 0; group < std::ssize(groups_); ++group) {
    const Way* best = &way(group, ends.first());
    for (const int end : ends)
      if (way(group, end).cells < best->cells) best = &way(group, end);
    if (best->cells == apart) continue;
    approach[group] = best->links | links;
    for (const int other : near) {
      const Slots through = approach[group] | approach[other];
      if (const int cells = cells_of(through); cells < way(group, other).cells)
        way(group, other) = way(other, group) = {through, cells};
    }
    near.add(group);
  }
}

}  // namespace maillon::tactics
