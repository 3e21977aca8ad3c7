#include "tactics/routes.hpp"

#include <algorithm>
#include <functional>

namespace maillon::tactics {
namespace {

constexpr int effort_per_search = 400;  // links tried; a route that needs more is given up
constexpr int detour_depth = 2;         // how deep the preparation of a link may nest

// Which of a situation's groups can stand for a tactic's own.
class Suppliers {
 public:
  explicit Suppliers(const Situation& situation) {
    for (const Group& group : situation.groups) {
      const int name = std::countr_zero(group.members);
      members_[name] = group.members;
      for (const Cell cell : group.reach) touching_[cell].add(name);
    }
  }

  // The groups that touch all the contacts; failing that, several that do so together.
  void find(const Placement& placement, std::size_t which, std::vector<Groups>& found) {
    found.clear();
    Names common = Names::below(Names::capacity);
    unmet_.clear();
    for (const Cell cell : placement.shape->contacts[which])
      common &= unmet_.emplace_back(touching_[cell + placement.shift]);
    for (const int name : common) found.push_back(members_[name]);
    if (found.empty()) found.push_back(cover());
  }

 private:
  using Names = Bits<1>;  // a group is named after its first member

  Groups cover() {
    Groups together = 0;
    while (!unmet_.empty()) {
      Names candidates;
      for (const Names names : unmet_) candidates |= names;
      int best = 0, most = 0;
      for (const int name : candidates) {
        int touched = 0;
        for (const Names names : unmet_) touched += names.has(name);
        if (touched > most) best = name, most = touched;
      }
      together |= members_[best];
      std::erase_if(unmet_, [&](Names names) { return names.has(best); });
    }
    return together;
  }

  std::array<Groups, Names::capacity> members_{};
  std::array<Names, max_cells> touching_{};
  std::vector<Names> unmet_;
};

bool dominates(const Link& better, const Link& link) {
  const auto &ours = better.needs, &theirs = link.needs;
  if (std::minmax(ours[0], ours[1]) != std::minmax(theirs[0], theirs[1])) return false;
  return better.zone.within(link.zone) && std::all_of(ours.begin() + 2, ours.end(), [&](Groups g) {
           return std::ranges::find(theirs, g) != theirs.end();
         });
}

// Depth first, from one end towards the other, with a bound on the size of the zone.
class Search {
 public:
  Search(const Situation& situation, std::vector<const Link*> links) : links_(std::move(links)) {
    for (const Group& group : situation.groups) groups_.push_back(group.members);
  }

  std::optional<Route> run(Groups start, Groups goal) {
    std::optional<Route> best;
    join(start, goal, detour_depth, [&] {
      best = Route{zone_, {}};
      for (const Link* link : chosen_) best->links.push_back(*link);
      bound_ = zone_.count();
    });
    return best;
  }

 private:
  using Next = std::function<void()>;

  Groups& group(Groups members) {
    const Groups first = members & (~members + 1);
    return *std::ranges::find_if(groups_, [&](Groups other) { return (other & first) != 0; });
  }

  // Carries on from the groups reached last, and calls `next` each time that the goal is reached.
  void join(Groups newest, Groups goal, int depth, const Next& next) {
    const Groups own = group(newest);
    if (own & goal) return next();
    const int room = zone_.count();
    for (const Link* link : links_) {
      if (room + link->size >= bound_ || effort_ <= 0) return;
      const bool forwards = link->needs[0] & newest;
      const Groups near = link->needs[!forwards], far = link->needs[forwards];
      if (!(near & newest) || (far & own) || link->zone.meets(zone_)) continue;
      --effort_;
      zone_ |= link->zone;
      prepare(*link, depth, [&] {
        Groups &one = group(near), &other = group(far);
        const Groups was_one = one, was_other = other;
        if (one == other || zone_.count() >= bound_) return;
        one |= other;
        other = 0;
        chosen_.push_back(link);
        join(one & ~own, goal, depth, next);
        chosen_.pop_back();
        one = was_one;
        other = was_other;
      });
      zone_ -= link->zone;
    }
  }

  // Makes each of a link's needs one group, by other links if it is not one yet.
  void prepare(const Link& link, int depth, const Next& next) {
    for (const Groups need : link.needs) {
      const Groups own = group(need);
      if (!(need & ~own)) continue;
      if (depth > 0) join(own, need & ~own, depth - 1, [&] { prepare(link, depth, next); });
      return;
    }
    next();
  }

  std::vector<const Link*> links_, chosen_;
  std::vector<Groups> groups_;
  CellSet zone_;
  int effort_ = effort_per_search, bound_ = max_cells + 1;
};

// Whether the links would do if their zones never overlapped.
bool might_join(const std::vector<const Link*>& links, Groups reached, Groups goal) {
  for (Groups before = 0; reached != before && !(reached & goal);) {
    before = reached;
    for (const Link* link : links)
      if (const Groups ends = link->needs[0] | link->needs[1]; ends & reached) reached |= ends;
  }
  return reached & goal;
}

}  // namespace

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

std::vector<Link> possible_links(const Situation& situation, const std::vector<Placed>& library) {
  CellSet reach;
  for (const Group& group : situation.groups) reach |= group.reach;
  std::vector<Link> links;
  std::vector<Groups> ones, others, inner;
  Suppliers suppliers(situation);
  Link link{};
  for (const Placed& placed : library) {
    const Placement& placement = *placed.placement;
    if (!placement.touched.within(reach)) continue;
    suppliers.find(placement, 0, ones);
    suppliers.find(placement, 1, others);
    link.placed = placed;
    link.zone = placement.zone & situation.carrier;
    link.size = link.zone.count();
    for (const Groups one : ones) {
      for (const Groups other : others) {
        if (one & other) continue;
        link.needs.assign({one, other});
        for (std::size_t i = 2; i < placement.shape->contacts.size(); ++i) {
          suppliers.find(placement, i, inner);
          link.needs.push_back(inner.front());
        }
        if (std::ranges::any_of(links, [&](const Link& old) { return dominates(old, link); }))
          continue;
        std::erase_if(links, [&](const Link& old) { return dominates(link, old); });
        links.push_back(link);
      }
    }
  }
  std::ranges::stable_sort(links, {}, &Link::size);
  return links;
}

std::optional<Route> find_route(const Situation& situation, const std::vector<Link>& links,
                                Cell avoid) {
  std::vector<const Link*> usable;
  for (const Link& link : links)
    if (avoid == no_cell || !link.zone.has(avoid)) usable.push_back(&link);
  const Groups start = situation.group_of(situation.a), goal = situation.group_of(situation.b);
  if (!might_join(usable, start, goal)) return std::nullopt;
  return Search(situation, std::move(usable)).run(start, goal);
}

}  // namespace maillon::tactics
