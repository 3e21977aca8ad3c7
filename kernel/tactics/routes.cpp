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
// choice it drops the links that meet its zone, and turns back if the rest would not do.
class Search {
 public:
  Search(const Situation& situation, const LinkTable& table, CellSet avoided)
      : table_(table),
        kinds_(table.kinds()),
        free_(table.all()),
        start_(situation.group_of(situation.a)),
        goal_(situation.group_of(situation.b)) {
    for (const Group& group : situation.groups) groups_.push_back(group.members);
    table.drop_users(free_, avoided);
    const Closure closure = reach();
    std::erase_if(kinds_, [&](LinkTable::Kind kind) { return !closure.allows(table[kind.begin]); });
    if (!closure.is_one(start_ | goal_)) kinds_.clear();
    for (const int index : table.smallest_first())
      if (!kinds_.empty() && LinkTable::has(free_, index) && closure.allows(table[index]))
        order_.push_back(index);
  }

  std::optional<Route> run() {
    std::optional<Route> best;
    join(start_, goal_, detour_depth, [&] {
      best = Route{zone_, {}};
      for (const Link* link : chosen_) best->links.push_back(*link);
      bound_ = zone_.count();
    });
    return best;
  }

  // The links that leave room for the rest of a route.
  std::vector<Link> promising() {
    std::vector<Link> found;
    const LinkTable::Subset free = free_;
    for (const int index : order_) {
      pending_ = {&table_[index]};
      table_.drop_users(free_, table_[index].zone);
      if (is_hopeful()) found.push_back(table_[index]);
      free_ = free;
    }
    return found;
  }

 private:
  using Next = std::function<void()>;

  // How far the links that are left might lead, in a route better than the best.
  Closure reach() {
    const int room = bound_ - zone_.count();
    at_hand_ = pending_;
    for (const LinkTable::Kind kind : kinds_)
      if (const Link* link = table_.smallest(free_, kind); link && link->size < room)
        at_hand_.push_back(link);
    Closure closure(groups_);
    while (closure.extend(at_hand_)) continue;
    return closure;
  }

  bool is_hopeful() {
    const Closure closure = reach();
    return closure.is_one(start_ | goal_) &&
           std::ranges::all_of(pending_, [&](const Link* link) { return closure.allows(*link); });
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
    const LinkTable::Subset free = free_;
    for (const int index : order_) {
      const Link* link = &table_[index];
      if (!LinkTable::has(free, index) || !(link->ends & newest)) continue;
      if (room + link->size >= bound_ || effort_ <= 0) return;
      const bool forwards = link->needs[0] & newest;
      const Groups near = link->needs[!forwards], far = link->needs[forwards];
      if (far & own) continue;
      zone_ |= link->zone;
      pending_.push_back(link);
      table_.drop_users(free_, link->zone);
      if (is_hopeful()) {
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
      free_ = free;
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

  const LinkTable& table_;
  std::vector<LinkTable::Kind> kinds_;  // those whose needs might be met
  std::vector<int> order_;              // their links, the smallest first
  LinkTable::Subset free_;              // the links that meet no zone taken
  Links at_hand_;                       // scratch space
  Links pending_;                       // those taken, whether or not they are prepared yet
  Links chosen_;                        // those prepared, in the order in which they are made
  Groups start_, goal_;
  std::vector<Groups> groups_;
  CellSet zone_;
  int effort_ = effort_per_search, bound_ = max_cells + 1;
};

}  // namespace

LinkTable promising_links(const Situation& situation, std::vector<Link> links) {
  const LinkTable all(std::move(links));
  return LinkTable(Search(situation, all, {}).promising());
}

std::optional<Route> find_route(const Situation& situation, const LinkTable& links, Cell avoid) {
  return Search(situation, links, avoid == no_cell ? CellSet{} : CellSet::single(avoid)).run();
}

std::optional<Route> find_route(const Situation& situation, const Library& library) {
  const std::vector<Placement> placements = placements_on(situation.site(), library, false);
  return find_route(situation, LinkTable(possible_links(situation, placements)));
}

}  // namespace maillon::tactics
