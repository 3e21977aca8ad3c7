#include "tactics/routes.hpp"

#include <algorithm>

#include "tactics/ways.hpp"

namespace maillon::tactics {
namespace {

constexpr int effort_per_search = 40;  // guesses; a route that needs more is given up

// Which groups some links make one, whether or not their zones overlap.
class Closure {
 public:
  explicit Closure(const Situation& situation) {
    for (const Group& group : situation.groups) unite(group.members);
  }

  bool is_one(Groups members) const { return !(members & ~group_of(members)); }
  bool allows(const Link& link) const {
    return std::ranges::all_of(link.needs, [&](Groups need) { return is_one(need); });
  }

  // Tells whether the link has joined something.
  bool make(const Link& link) {
    if (is_one(link.ends) || !allows(link)) return false;
    unite(group_of(link.needs[0]) | group_of(link.needs[1]));
    return true;
  }

 private:
  Groups group_of(Groups members) const { return group_[std::bit_width(members >> 1)]; }
  void unite(Groups members) {
    for (const int member : Bits<1>{{members}}) group_[member] = members;
  }

  std::array<Groups, max_groups + 1> group_;
};

// It guesses the cheapest route as if zones could overlap. Where two of its links then share a
// cell, that cell is either kept from links of the one's kind, or kept for them.
class Search {
 public:
  Search(const Situation& situation, const LinkTable& table)
      : situation_(situation), table_(table), ways_(situation) {}

  std::optional<Route> run(const LinkTable::Subset& free) && {
    explore(free);
    return std::move(best_);
  }

 private:
  void explore(const LinkTable::Subset& free) {
    if (effort_-- <= 0) return;
    table_.smallest_of_each_kind(free, offered_);
    std::optional<Links> guess = ways_.between_ends(offered_);
    if (!guess) return;
    Closure made(situation_);
    std::erase_if(*guess, [&](const Link* link) { return !made.make(*link); });

    int cells = 0;
    for (const Link* link : *guess) cells += link->size;
    if (best_ && cells >= best_->zone.count()) return;
    CellSet zone;
    for (const Link* link : *guess) {
      if (link->zone.meets(zone)) {
        for (const auto& part : table_.share_out(free, (link->zone & zone).first(), *link))
          explore(part);
        return;
      }
      zone |= link->zone;
    }
    best_ = Route{zone, {}};
    for (const Link* link : *guess) best_->links.push_back(*link);
  }

  const Situation& situation_;
  const LinkTable& table_;
  Ways ways_;
  Links offered_;
  std::optional<Route> best_;
  int effort_ = effort_per_search;
};

}  // namespace

LinkTable promising_links(const Situation& situation, std::vector<Link> links) {
  Closure closure(situation);
  for (bool grown = true; grown;) {
    grown = false;
    for (const Link& link : links) grown |= closure.make(link);
  }
  if (!closure.is_one(situation.a | situation.b)) links.clear();
  std::erase_if(links, [&](const Link& link) { return !closure.allows(link); });
  return LinkTable(std::move(links));
}

std::optional<Route> find_route(const Situation& situation, const LinkTable& links, Cell avoid) {
  const CellSet avoided = avoid == no_cell ? CellSet{} : CellSet::single(avoid);
  return Search(situation, links).run(links.avoiding(avoided));
}

std::optional<Route> find_route(const Situation& situation, const Library& library) {
  const std::vector<Placement> placements = placements_on(situation.site(), library, false);
  return find_route(situation, promising_links(situation, possible_links(situation, placements)));
}

}  // namespace maillon::tactics
