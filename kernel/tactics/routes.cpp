#include "tactics/routes.hpp"

#include <algorithm>
#include <functional>

namespace maillon::tactics {
namespace {

constexpr int effort_per_search = 100;  // links taken; a route that needs more is given up
constexpr int detour_depth = 3;         // how deep the preparation of a link may nest

using Links = std::vector<const Link*>;

// Which groups could become one, if zones never overlapped.
class Closure {
 public:
  explicit Closure(const std::vector<Groups>& groups) {
    for (const Groups group : groups) unite(group);
  }

  bool is_one(Groups members) const { return !(members & ~group_of(members)); }
  bool allows(const Link& link) const {
    return std::ranges::all_of(link.needs, [&](Groups need) { return is_one(need); });
  }

  // Tells whether any of the links has joined something.
  bool extend(const Links& links) {
    bool grown = false;
    for (const Link* link : links) {
      if (is_one(link->ends) || !allows(*link)) continue;
      unite(group_of(link->needs[0]) | group_of(link->needs[1]));
      grown = true;
    }
    return grown;
  }

 private:
  Groups group_of(Groups members) const { return group_[std::bit_width(members >> 1)]; }
  void unite(Groups members) {
    for (const int member : Bits<1>{{members}}) group_[member] = members;
  }

  std::array<Groups, max_groups + 1> group_;
};

// Depth first, from one end towards the other, with a bound on the size of the zone. After each
// choice it drops the links that can no longer serve, and turns back if the rest would not do.
class Search {
 public:
  Search(const Situation& situation, Links links)
      : links_(std::move(links)),
        start_(situation.group_of(situation.a)),
        goal_(situation.group_of(situation.b)) {
    for (const Group& group : situation.groups) groups_.push_back(group.members);
  }

  std::optional<Route> run() {
    std::optional<Route> best;
    if (!narrow()) return best;
    join(start_, goal_, detour_depth, [&] {
      best = Route{zone_, {}};
      for (const Link* link : chosen_) best->links.push_back(*link);
      bound_ = zone_.count();
    });
    return best;
  }

 private:
  using Next = std::function<void()>;

  // Leaves the links that might still be part of a better route, and tells if there might be one.
  bool narrow() {
    const int room = bound_ - zone_.count();
    std::erase_if(links_,
                  [&](const Link* link) { return link->size >= room || link->zone.meets(zone_); });
    Closure closure(groups_);
    for (bool grown = true; grown;) grown = closure.extend(links_) || closure.extend(pending_);
    const auto is_barred = [&](const Link* link) { return !closure.allows(*link); };
    if (!closure.is_one(start_ | goal_) || std::ranges::any_of(pending_, is_barred)) return false;
    std::erase_if(links_, is_barred);
    return true;
  }

  Groups& group(Groups members) {
    const Groups first = members & (~members + 1);
    return *std::ranges::find_if(groups_, [&](Groups other) { return (other & first) != 0; });
  }

  // Carries on from the groups reached last, and calls `next` each time that the goal is reached.
  void join(Groups newest, Groups goal, int depth, const Next& next) {
    const Groups own = group(newest);
    if (own & goal) return next();
    const int room = zone_.count();
    const Links links = links_;
    for (const Link* link : links) {
      if (!(link->ends & newest)) continue;
      if (room + link->size >= bound_ || effort_ <= 0) return;
      const bool forwards = link->needs[0] & newest;
      const Groups near = link->needs[!forwards], far = link->needs[forwards];
      if (far & own) continue;
      zone_ |= link->zone;
      pending_.push_back(link);
      if (narrow()) {
        --effort_;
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
      }
      pending_.pop_back();
      zone_ -= link->zone;
      links_ = links;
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

  Links links_;    // those that may still be taken
  Links pending_;  // those taken, whether or not they are prepared yet
  Links chosen_;   // those prepared, in the order in which they are made
  Groups start_, goal_;
  std::vector<Groups> groups_;
  CellSet zone_;
  int effort_ = effort_per_search, bound_ = max_cells + 1;
};

}  // namespace

std::optional<Route> find_route(const Situation& situation, const std::vector<Link>& links,
                                Cell avoid) {
  Links usable;
  for (const Link& link : links)
    if (avoid == no_cell || !link.zone.has(avoid)) usable.push_back(&link);
  return Search(situation, std::move(usable)).run();
}

std::optional<Route> find_route(const Situation& situation, const Library& library) {
  return find_route(situation,
                    possible_links(situation, placements_on(situation.site(), library, false)));
}

}  // namespace maillon::tactics
