// Routes and surveys, with the bridge as the only known tactic.
#include <algorithm>

#include "tactics/keys.hpp"
#include "tactics/survey.hpp"
#include "tests/check.hpp"

namespace maillon::tactics {
namespace {

constexpr int side = 5;
const Geometry<6> board(side, side);

CellSet set_of(std::initializer_list<Cell> list) {
  CellSet set;
  for (Cell cell : list) set.add(cell);
  return set;
}

// A bridge is two neighbouring cells that both ends touch.
struct Bridges : Placements {
  Bridges();
};

Bridges::Bridges() {
  for (Cell cell : board.all())
    for (Cell other : board.neighbours(CellSet::single(cell)))
      if (const CellSet zone = set_of({cell, other}); other > cell) add(zone, {zone, zone}, {0});
}

Situation between_edges(std::initializer_list<Cell> stones, CellSet carrier) {
  Situation situation{{{1, board.along(black, 0)}, {2, board.along(black, 1)}}, 1, 2, {}, carrier};
  for (Cell stone : stones) {
    const CellSet reach = board.neighbours(CellSet::single(stone)).with(stone);
    situation.groups.push_back({Groups{1} << situation.groups.size(), reach});
    situation.stones.add(stone);
    situation.carrier.remove(stone);
  }
  return situation;
}

constexpr Cell c2 = 7, b3 = 11, c3 = 12, b4 = 16;

TEST(a_route_takes_disjoint_bridges) {
  const Bridges known;
  const Situation situation = between_edges({c2, b4}, board.all());
  const LinkTable links(
      possible_links(situation, placements_on(situation.site(), {&known}, false)));
  const auto route = find_route(situation, links);
  CHECK(route && route->links.size() == 3 && route->zone.count() == 6);
  CHECK(!find_route(situation, links, b3));
}

// A tactic of any two cells fits in many places, most of them of no use.
TEST(a_route_is_found_among_many_links_that_lead_nowhere) {
  Bridges known;
  for (Cell cell : board.all())
    for (Cell other : CellSet::below(cell))
      if (const CellSet zone = set_of({cell, other}); !board.neighbours(zone).has(cell))
        known.add(zone, {zone, zone}, {0});
  const Situation situation = between_edges({c2, b4, 4, 10, 14, 18, 24}, board.all());
  const auto route = find_route(situation, {&known});
  CHECK(route && route->zone.count() == 2 * std::ssize(route->links) && route->zone.count() <= 6);
}

TEST(a_key_has_every_link_between_two_groups_that_the_whole_library_would_give) {
  const Bridges known;
  const Situation situation = between_edges({c2, b4}, board.all());
  const auto repertoire = placements_on(situation.site(), {&known}, true);
  int compared = 0;
  for (const Key& key : all_keys(board, situation, repertoire)) {
    const auto is_one_group = [&](Groups need) { return key.after.group_of(need) == need; };
    for (const Link& link :
         possible_links(key.after, placements_on(key.after.site(), {&known}, false))) {
      if (!std::ranges::all_of(link.needs, is_one_group)) continue;
      CHECK(std::ranges::any_of(key.links, [&](const Link& ours) {
        return ours.zone == link.zone && std::ranges::is_permutation(ours.needs, link.needs);
      }));
      ++compared;
    }
  }
  CHECK(compared > 50);
}

TEST(a_survey_links_one_side_first_and_then_needs_two_options) {
  const Bridges known;
  // c3 touches b4, which has a bridge to the south. Northwards it needs a ziggurat.
  Situation situation = between_edges({c3, b4}, board.all()).merged(4 | 8);
  Survey found = survey(board, situation, {&known}, {});
  CHECK(found.holes.none() && found.first.size() == 1 && found.options.size() >= 2);

  situation.carrier -= board.along(black, 0);
  found = survey(board, situation, {&known}, {});
  CHECK(found.options.empty() && found.holes == situation.carrier);
}

}  // namespace
}  // namespace maillon::tactics
