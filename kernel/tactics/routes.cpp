#include "tactics/routes.hpp"

#include <algorithm>
#include <functional>

namespace maillon::tactics {
namespace {

constexpr int effort_per_search = 400;  // links tried; a route that needs more is given up
constexpr int detour_depth = 2;         // how deep the preparation of a link may nest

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
      if (!(link->ends & newest)) continue;
      if (room + link->size >= bound_ || effort_ <= 0) return;
      const bool forwards = link->needs[0] & newest;
      const Groups near = link->needs[!forwards], far = link->needs[forwards];
      if ((far & own) || link->zone.meets(zone_)) continue;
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
      if (link->ends & reached) reached |= link->ends;
  }
  return reached & goal;
}

}  // namespace

std::optional<Route> find_route(const Situation& situation, const std::vector<Link>& links,
                                Cell avoid) {
  std::vector<const Link*> usable;
  for (const Link& link : links)
    if (avoid == no_cell || !link.zone.has(avoid)) usable.push_back(&link);
  const Groups start = situation.group_of(situation.a), goal = situation.group_of(situation.b);
  if (!might_join(usable, start, goal)) return std::nullopt;
  return Search(situation, std::move(usable)).run(start, goal);
}

std::optional<Route> find_route(const Situation& situation, const Library& library) {
  return find_route(situation,
                    possible_links(situation, placements_on(situation.site(), library, false)));
}

}  // namespace maillon::tactics
