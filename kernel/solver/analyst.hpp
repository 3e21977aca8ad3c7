// All that one thread works out about a position without searching it.
//
// A position is first *filled*: its dead and captured cells are taken off. Then the analyst looks
// for a proof, cheapest source first: the board itself, the lemmas already proved, and virtual
// connections. Failing that, the opponent's ways to win become the node's *threats*, and the only
// moves worth searching are those that meet them all.
//
// Most calls speak of the position last given to `fill`. Those that take a node fill it themselves.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "connections/fill.hpp"
#include "lemmas/recall.hpp"
#include "ordering/ordering.hpp"
#include "solver/knowledge.hpp"
#include "solver/node.hpp"

namespace maillon {

template <int Words>
class Analyst {
 public:
  using Set = Bits<Words>;
  using Until = ConnectionFinder::Until;
  using Care = ConnectionFinder::Care;

  explicit Analyst(Knowledge<Words>& knowledge)
      : knowledge_(knowledge),
        arena_(knowledge.arena),
        filler_(arena_),
        provers_{Prover<Words>(arena_.graph[black], black, knowledge.log),
                 Prover<Words>(arena_.graph[white], white, knowledge.log)},
        connectors_{Connector<Words>(provers_[black]), Connector<Words>(provers_[white])} {}

  State<Words> fill(const State<Words>& state) { return filled_ = filler_.fill(state); }

  // The node of the position last filled: its outcome, or else its threats and its children.
  std::unique_ptr<Node<Words>> expand(Cell last_move) {
    auto node = std::make_unique<Node<Words>>();
    node->state = filled_;
    node->last_move = std::int16_t(last_move);
    node->outcome = judge(*node);
    for (Color color : {black, white})
      if (!node->outcome && !node->shortcut && arena_.connects[color])
        node->shortcut = Shortcut<Words>::find(color, filler_.view(color), connectors_[color]);
    if (node->outcome) {
      node->note_use(node->outcome->winner, node->outcome->option);
      node->threats = {};
      return node;
    }
    for (const Option<Words>& threat : node->threats.options())
      node->note_use(opponent(filled_.to_move), threat);
    if (node->shortcut)  // Its effort is not known, and a low guess has it looked at next.
      node->children.push_back({.move = no_cell, .effort = {0.01f, 0.01f}});
    else
      ordering_.list_children(*node, knowledge_, filler_, connectors_);
    return node;
  }

  // Looks again, thoroughly, at a node that is proving hard. That may settle it or add threats.
  void examine(Node<Words>& node) {
    const Color other = opponent(node.state.to_move);
    if (!arena_.connects[other]) return;
    fill(node.state);
    const std::optional<Lemma<Words>> lemma = recall_threats(node);
    node.outcome = won_by(other, lemma ? lemma : find_threats(node, Care::thorough));
  }

  // Takes from a win what will serve beside other fights.
  void learn(const Proved<Words>& win) {
    connectors_[win.winner].learn(arena_.graph[win.winner], win.option, view_);
  }

  // The node's outcome if the index has it by now; else it may have more threats.
  std::optional<Proved<Words>> refresh(Node<Words>& node) {
    const Color other = opponent(node.state.to_move);
    fill(node.state);
    if (const auto outcome = recall_win()) return outcome;
    return arena_.connects[other] ? won_by(other, recall_threats(node)) : std::nullopt;
  }

  // The outcome of a node, if its threats leave no move.
  std::optional<Proved<Words>> conclude(const Node<Words>& node) {
    const Color other = opponent(node.state.to_move);
    if (!arena_.connects[other]) return won_by(other, node.threats.conclude_cut());
    view_.look(arena_.graph[other], node.state.stones[other], node.state.empty);
    return won_by(other, node.threats.conclude(view_, provers_[other]));
  }

  // What `expand` finds, without the children: the outcome, or else the open moves.
  std::optional<Proved<Words>> glance(Set& open_moves) {
    Node<Words> node;
    node.state = filled_;
    const std::optional<Proved<Words>> outcome = judge(node);
    open_moves = node.threats.open();
    return outcome ? std::optional(unfill(*outcome)) : std::nullopt;
  }

  // The outcome of the position that was last filled, from the outcome of what it became. A proof
  // may have leant on captured cells as if they were the winner's stones. Last capture first, each
  // such pair goes back into the carrier, with the rule that one cell answers the other.
  Proved<Words> unfill(Proved<Words> outcome) {
    Set stones = filled_.stones[outcome.winner];
    Lemma<Words>& lemma = outcome.option.lemma;
    for (auto capture = filler_.captures().rbegin(); capture != filler_.captures().rend();
         ++capture) {
      if (capture->owner != outcome.winner) continue;
      const Set pair = Set::single(capture->one).with(capture->other);
      stones -= pair;
      if (!lemma.stones.meets(pair)) continue;
      const std::array<Answer, 2> answers{
          {{capture->one, capture->other}, {capture->other, capture->one}}};
      lemma = provers_[outcome.winner].capture(lemma, answers, stones);
    }
    return outcome;
  }

  // Takes in the outcome of the filled position after `move`, which may settle the node. A win for
  // the mover does. A loss is a way for the opponent to win here too, were the move made anywhere
  // outside its zone: one more threat, which refutes all those moves at once.
  std::optional<Proved<Words>> absorb(Node<Words>& node, Cell move, Proved<Words> outcome) {
    const Color mover = node.state.to_move;
    fill(node.after(move));
    outcome = unfill(outcome);
    // The child had a region filled in for its owner, so its connection must stand in for it.
    if (node.shortcut) {
      const auto& [owner, region, connection] = *node.shortcut;
      Lemma<Words>& lemma = outcome.option.lemma;
      if (outcome.winner == owner && lemma.stones.meets(region))
        lemma = provers_[owner].bypass(lemma, connection, region, node.state.stones[owner]);
      return outcome;
    }
    if (outcome.winner == mover) {
      // If the lemma does without the new stone, the mover had won already, and needs no key.
      if (outcome.option.lemma.stones.has(move) || !arena_.connects[mover])
        outcome.option.key = move;
      return outcome;
    }
    // The opponent wins without even moving, and so whatever the mover tries.
    if (outcome.option.key == no_cell) return outcome;
    add_threat(node, outcome.option);
    return conclude(node);
  }

 private:
  static std::optional<Proved<Words>> won_by(Color winner,
                                             const std::optional<Lemma<Words>>& lemma) {
    if (!lemma) return std::nullopt;
    return Proved<Words>{winner, {no_cell, *lemma}};
  }

  // Settles the filled position, or else leaves its threats in the node. The opponent's connections
  // come before the mover's, because their threats are needed either way.
  std::optional<Proved<Words>> judge(Node<Words>& node) {
    const Color mover = filled_.to_move, other = opponent(mover);
    if (const auto outcome = finished()) return outcome;
    if (const auto outcome = recall_win()) return outcome;

    // A vulnerable move is one that a single reply makes dead.
    Set vulnerable;
    if (arena_.connects[other])
      for (Cell cell : filled_.empty)
        if (filler_.killers(other, cell).any()) vulnerable.add(cell);
    node.threats = {filled_.empty, vulnerable};

    if (arena_.connects[other]) {
      if (const auto lemma = recall_threats(node)) return won_by(other, lemma);
      if (const auto lemma = find_threats(node, Care::quick)) return won_by(other, lemma);
    }
    return arena_.connects[mover] ? find_win() : std::nullopt;
  }

  // Whether the stones decide it: a player has connected, or the only one who wants to is cut off.
  std::optional<Proved<Words>> finished() const {
    for (Color color : {black, white}) {
      const Graph<Words>& graph = arena_.graph[color];
      if (filler_.won(color))
        return won_by(color,
                      provers_[color].touch(graph.end(0), graph.end(1), filled_.stones[color]));
      if (arena_.connects[color] && !arena_.connects[opponent(color)] &&
          !graph.connects(filled_.stones[color] | filled_.empty))
        return won_by(opponent(color), Lemma<Words>{});
    }
    return std::nullopt;
  }

  // The lemmas that hold here for a player: outright, or with a key, the one stone that they lack.
  const std::vector<Option<Words>>& look_up(Color color) {
    const std::shared_lock lock(knowledge_.index_mutex);
    return recall_.look_up(knowledge_.indexes[color], filler_.view(color));
  }

  static int size(const Option<Words>& option) {
    return option.lemma.carrier.count() + (option.key != no_cell);
  }

  // The mover can play a key, so any lemma wins. The smallest says most about other positions.
  std::optional<Proved<Words>> recall_win() {
    const Color mover = filled_.to_move;
    const auto& recalled = look_up(mover);
    if (recalled.empty()) return std::nullopt;
    return Proved<Words>{mover,
                         recall_.prove(std::ranges::min(recalled, {}, size), provers_[mover])};
  }

  // The opponent's lemma, if one holds outright or those with keys leave no move. Else they stay as
  // threats.
  std::optional<Lemma<Words>> recall_threats(Node<Words>& node) {
    const Color other = opponent(filled_.to_move);
    const auto& recalled = look_up(other);
    const Option<Words>* outright = nullptr;
    for (const Option<Words>& option : recalled)
      if (option.key == no_cell && (!outright || size(option) < size(*outright)))
        outright = &option;
    if (outright) return recall_.prove(*outright, provers_[other]).lemma;
    zones_.clear();
    for (const Option<Words>& option : recalled) zones_.push_back(option.zone());
    return threaten(node,
                    [&](int index) { return recall_.prove(recalled[index], provers_[other]); });
  }

  // Likewise from connections. Moves that are refuted already are `answerable`: once the semis
  // share no other cell, the search for more can stop.
  std::optional<Lemma<Words>> find_threats(Node<Words>& node, Care care) {
    const Color other = opponent(filled_.to_move);
    Connector<Words>& connector = connectors_[other];
    connector.prepare(filler_.view(other));
    const Set answerable = filled_.empty - node.threats.open();
    if (care == Care::thorough)
      connector.study(answerable);
    else
      connector.search(Until::full, care, answerable);
    if (const auto fulls = connector.winning_fulls(); !fulls.empty())
      return connector.prove_full(smallest(fulls));
    const std::vector<Connection> semis = connector.winning_semis();
    zones_.clear();
    for (const Connection& semi : semis) zones_.push_back(connector.cells(semi.carrier));
    return threaten(node, [&](int index) { return connector.prove_semi(semis[index]); });
  }

  // The mover needs only a semi: its key is the winning move.
  std::optional<Proved<Words>> find_win() {
    const Color mover = filled_.to_move;
    Connector<Words>& connector = connectors_[mover];
    connector.prepare(filler_.view(mover));
    connector.search(Until::semi, Care::quick);
    if (const auto fulls = connector.winning_fulls(); !fulls.empty())
      return won_by(mover, connector.prove_full(smallest(fulls)));
    if (const auto semis = connector.winning_semis(); !semis.empty())
      return Proved<Words>{mover, connector.prove_semi(smallest(semis))};
    return std::nullopt;
  }

  // Adds to the node's threats, greedily, those of `zones_` that narrow its must-play. Small zones
  // are preferred, since the node's own lemma will need their union. `prove(index)` is dear, and is
  // called only for those chosen.
  template <class Prove>
  std::optional<Lemma<Words>> threaten(Node<Words>& node, Prove prove) {
    const Color other = opponent(filled_.to_move);
    Threats<Words>& threats = node.threats;
    for (;;) {
      int best = -1, least = 0;
      for (int index = 0; index < std::ssize(zones_); ++index) {
        if (!threats.narrowed_by(zones_[index])) continue;
        const int cost = 2 * (zones_[index] & threats.open()).count() + zones_[index].count();
        if (best < 0 || cost < least) {
          least = cost;
          best = index;
        }
      }
      if (best < 0) return threats.conclude(filler_.view(other), provers_[other]);
      add_threat(node, prove(best));
    }
  }

  // In a symmetric position, every threat has a twin.
  void add_threat(Node<Words>& node, const Option<Words>& option) {
    node.threats.add(option);
    const Color other = opponent(node.state.to_move);
    if (arena_.symmetric(node.state)) node.threats.add(provers_[other].turn(option));
  }

  Knowledge<Words>& knowledge_;
  const Arena<Words>& arena_;
  Filler<Words> filler_;
  State<Words> filled_;
  View<Words> view_;
  std::array<Prover<Words>, 2> provers_;
  std::array<Connector<Words>, 2> connectors_;
  Ordering<Words> ordering_;
  Recall<Words> recall_;
  std::vector<Set> zones_;
};

}  // namespace maillon
