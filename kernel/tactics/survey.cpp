#include "tactics/survey.hpp"

#include <algorithm>

#include "tactics/keys.hpp"

namespace maillon::tactics {
namespace {

// Whether all that touches a cell is joined without it.
bool is_dead(const Geometry<6>& board, const Situation& situation, Cell cell) {
  const CellSet rim = board.neighbours(CellSet::single(cell)) & situation.carrier;
  int beside = 0;
  for (const Group& group : situation.groups)
    if (group.reach.has(cell) && (++beside > 1 || !rim.within(group.reach))) return false;
  return beside == 1;
}

bool can_be_killed(const Geometry<6>& board, const Situation& situation, Cell cell) {
  for (const Cell killer : board.neighbours(CellSet::single(cell)) & situation.carrier)
    if (is_dead(board, situation.playing(board, killer), cell)) return true;
  return false;
}

// Gives up at the first hole that is not `tolerated`.
Survey find_options(const Geometry<6>& board, const Situation& situation,
                    const std::vector<Placement>& repertoire, const std::vector<CellSet>& known,
                    CellSet tolerated) {
  Survey found;
  CellSet unmet = situation.carrier;
  for (const CellSet& span : known) unmet &= span;
  const auto attempt = [&](const Key& key, const LinkTable& links, Cell avoid) {
    std::optional<Route> route = find_route(key.after, links, avoid);
    if (!route) return false;
    found.options.push_back({key.cell, std::move(*route)});
    unmet &= found.options.back().span();
    return true;
  };

  std::vector<Key> candidates = all_keys(board, situation, repertoire);
  std::vector<std::pair<const Key*, LinkTable>> keys;
  for (Key& key : candidates)
    if (LinkTable links = promising_links(key.after, std::move(key.links));
        attempt(key, links, no_cell))
      keys.emplace_back(&key, std::move(links));

  const bool has_options = !found.options.empty() || !known.empty();
  while (unmet.any() && found.holes.within(tolerated)) {
    const Cell move = (unmet.within(tolerated) ? unmet : unmet - tolerated).first();
    for (const auto& [key, links] : keys)
      if (key->cell != move) attempt(*key, links, move);
    if (unmet.has(move) && !(has_options && can_be_killed(board, situation, move)))
      found.holes.add(move);
    unmet.remove(move);
  }
  return found;
}

// The largest link that some option uses and that could be made at once.
std::optional<Link> common_link(const Situation& situation, const Survey& found,
                                const std::vector<CellSet>& tried) {
  std::vector<Placement> used;
  for (const Option& option : found.options)
    for (const Link& link : option.route.links)
      if (std::ranges::find(used, link.placement) == used.end()) used.push_back(link.placement);
  const auto is_one_group = [&](Groups need) { return situation.group_of(need) == need; };
  std::optional<Link> largest;
  for (const Link& link : possible_links(situation, used))
    if ((!largest || link.size >= largest->size) &&
        std::ranges::find(tried, link.zone) == tried.end() &&
        std::ranges::all_of(link.needs, is_one_group))
      largest = link;
  return largest;
}

// Leaves only the options whose span holds no other's.
void drop_dominated(std::vector<Option>& options) {
  std::ranges::stable_sort(options, {}, [](const Option& option) { return option.span().count(); });
  std::vector<Option> kept;
  for (Option& option : options)
    if (std::ranges::none_of(kept, [&](const Option& o) { return o.span().within(option.span()); }))
      kept.push_back(std::move(option));
  options = std::move(kept);
}

}  // namespace

Survey survey(const Geometry<6>& board, const Situation& situation, const Library& library,
              const std::vector<CellSet>& known) {
  const std::vector<Placement> repertoire = placements_on(situation.site(), library, true);
  Survey best = find_options(board, situation, repertoire, known, situation.carrier);
  Situation current = situation;
  std::vector<CellSet> tried;
  // A link that is made first needs no options against the intrusions into its own zone.
  while (const std::optional<Link> link = common_link(current, best, tried)) {
    tried.push_back(link->zone);
    Situation linked = current.merged(link->ends);
    linked.carrier -= link->zone;
    if (linked.group_of(linked.a) & linked.b) continue;
    Survey trial = find_options(board, linked, repertoire, {}, best.holes);
    if (trial.options.empty() || !trial.holes.within(best.holes)) continue;
    trial.first = std::move(best.first);
    trial.first.push_back(*link);
    best = std::move(trial);
    current = std::move(linked);
  }
  drop_dominated(best.options);
  return best;
}

}  // namespace maillon::tactics
