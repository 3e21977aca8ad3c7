#include "tactics/links.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <tuple>

namespace maillon::tactics {

Site Situation::site() const {
  Site site{carrier, stones, {}};
  for (const Group& group : groups) site.reach |= group.reach;
  return site;
}

Groups Situation::group_of(Groups member) const {
  for (const Group& group : groups)
    if (group.members & member) return group.members;
  return 0;
}

Situation Situation::merged(Groups members, CellSet reach) const {
  Situation result{{}, a, b, stones, carrier};
  Group joined{members, reach};
  for (const Group& group : groups) {
    if (group.members & members) {
      joined.members |= group.members;
      joined.reach |= group.reach;
    } else {
      result.groups.push_back(group);
    }
  }
  result.groups.push_back(joined);
  return result;
}

Situation Situation::playing(const Geometry<6>& board, Cell key) const {
  Groups touched = Groups{1} << max_groups;
  for (const Group& group : groups)
    if (group.reach.has(key)) touched |= group.members;
  Situation after = merged(touched, board.neighbours(CellSet::single(key)).with(key));
  after.stones.add(key);
  after.carrier.remove(key);
  return after;
}

Linker::Linker(const Situation& situation) : carrier_(situation.carrier) {
  for (const Group& group : situation.groups) {
    const int name = std::countr_zero(group.members);
    members_[name] = group.members;
    for (const Cell cell : group.reach) touching_[cell].add(name);
  }
}

void Linker::offer(const Placement& placement) {
  if (is_hopeless(placement)) return;
  find_suppliers(placement, 0, ones_);
  find_suppliers(placement, 1, others_);
  for (const Groups one : ones_) {
    for (const Groups other : others_) {
      if (one & other) continue;
      link_.placement = placement;
      link_.ends = one | other;
      link_.zone = placement.zone() & carrier_;
      link_.size = link_.zone.count();
      link_.needs.assign({one, other});
      // A need that holds groups of both ends could be met only when the link has no use left.
      const auto is_apart = [&](Groups need) { return !(need & one) || !(need & other); };
      const std::size_t lists = placement.shape->contacts.size();
      while (link_.needs.size() < lists) {
        find_suppliers(placement, link_.needs.size(), inner_);
        const auto need = std::ranges::find_if(inner_, is_apart);
        if (need == inner_.end()) break;
        link_.needs.push_back(*need);
      }
      if (link_.needs.size() == lists) keep(link_);
    }
  }
}

std::vector<Link> Linker::links() && {
  std::vector<Link> all;
  for (Shelf& shelf : shelves_) std::ranges::move(shelf.links, std::back_inserter(all));
  return all;
}

bool Linker::Shelf::needs_no_more(const Shelf& rival) const {
  return one == rival.one && other == rival.other && std::ranges::includes(rival.inner, inner);
}

// A link dominates another if it needs no more groups to be one, and no more cells.
void Linker::keep(Link& link) {
  std::tie(label_.one, label_.other) = std::minmax(link.needs[0], link.needs[1]);
  label_.inner.clear();
  for (const Groups need : std::span(link.needs).subspan(2))
    if (need != members_[std::countr_zero(need)]) label_.inner.push_back(need);
  std::ranges::sort(label_.inner);

  const auto is_better = [&](const Link& old) { return old.zone.within(link.zone); };
  for (const Shelf& shelf : shelves_)
    if (shelf.needs_no_more(label_) && std::ranges::any_of(shelf.links, is_better)) return;
  Shelf* own = nullptr;
  for (Shelf& shelf : shelves_) {
    if (!label_.needs_no_more(shelf)) continue;
    std::erase_if(shelf.links, [&](const Link& old) { return link.zone.within(old.zone); });
    if (shelf.inner == label_.inner) own = &shelf;
  }
  if (!own) own = &shelves_.emplace_back(label_);
  link.kind = static_cast<int>(own - shelves_.data());
  own->links.push_back(link);
}

// Whether a contact has no group beside it, or the two ends cannot do without the same group.
bool Linker::is_hopeless(const Placement& placement) const {
  Names needed[3];  // by each end, and by the other groups
  for (int which = 0; const std::vector<Cell>& contacts : placement.shape->contacts) {
    for (const Cell cell : contacts) {
      const Names names = touching_[cell + placement.shift];
      if (names.none()) return true;
      if (names.count() == 1) needed[which] |= names;
    }
    if (needed[0].meets(needed[1])) return true;
    which = std::min(which + 1, 2);
  }
  return false;
}

// The groups that touch all the contacts; failing that, the least sets of groups that do together.
void Linker::find_suppliers(const Placement& placement, std::size_t which,
                            std::vector<Groups>& found) {
  Names common = Names::below(Names::capacity);
  unmet_.clear();
  for (const Cell cell : placement.shape->contacts[which])
    common &= unmet_.emplace_back(touching_[cell + placement.shift]);
  found.clear();
  for (const int name : common) found.push_back(members_[name]);
  if (common.any()) return;
  Names sure;
  for (const Names names : unmet_)
    if (names.count() == 1) sure |= names;
  cover(sure, {}, found);
}

// Adds groups for the first contact that none of the `chosen` touches, and so on.
void Linker::cover(Names chosen, Names barred, std::vector<Groups>& found) const {
  const auto unmet =
      std::ranges::find_if(unmet_, [&](Names names) { return !names.meets(chosen); });
  if (unmet != unmet_.end()) {
    for (const int name : *unmet - barred) {
      if (found.size() < most_covers) cover(chosen.with(name), barred, found);
      barred.add(name);
    }
    return;
  }
  Groups together = 0;
  for (const int name : chosen) together |= members_[name];
  std::erase_if(found, [&](Groups other) { return !(together & ~other); });
  if (std::ranges::all_of(found, [&](Groups other) { return (other & ~together) != 0; }))
    found.push_back(together);
}

std::vector<Link> possible_links(const Situation& situation,
                                 const std::vector<Placement>& repertoire) {
  Linker linker(situation);
  for (const Placement& placement : repertoire) linker.offer(placement);
  return std::move(linker).links();
}

}  // namespace maillon::tactics
