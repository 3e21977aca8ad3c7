// Lemmas, and the rules of proof that make new ones. Everything that the solver knows is built
// here, whether or not a proof was asked for, so proving changes nothing about the search.
#pragma once

#include <span>
#include <stdexcept>
#include <vector>

#include "core/graph.hpp"
#include "lemmas/steps.hpp"

namespace maillon {

// Holding `stones` and moving second, the prover joins `a` and `b` inside `carrier`. It names only
// the stones that it needs, so it is true of many positions. `citation` fits it; there is none
// while the ends are simply joined.
template <int Words>
struct Lemma {
  Bits<Words> stones, carrier;
  Place a = no_place, b = no_place;
  Citation citation;
};

// A way to win moving first: play the key, which `lemma` counts among its stones.
template <int Words>
struct Option {
  Cell key = no_cell;
  Lemma<Words> lemma;

  Bits<Words> zone() const { return lemma.carrier.with(key); }
  Bits<Words> needs() const { return lemma.stones.without(key); }
};

// `available` always means the stones that a lemma may help itself to.
template <int Words>
class Prover {
 public:
  using Set = Bits<Words>;
  using Fact = Lemma<Words>;

  // With no log, the steps are worked out and not written down.
  Prover(const Graph<Words>& graph, Color color, StepLog* log) : graph_(graph), log_(log) {
    step_.prover = color;
  }

  Fact touch(Place a, Place b, Set available) const {
    Fact fact{Set::single(a).with(b), {}, a, b, {}};
    join(fact.stones, a, b, available);
    return fact;
  }

  // The same lemma between places that are joined to its ends.
  Fact between(Fact fact, Place a, Place b, Set available) const {
    fact.stones |= Set::single(a).with(b);
    join(fact.stones, fact.a, a, available);
    join(fact.stones, fact.b, b, available);
    fact.a = a;
    fact.b = b;
    return fact;
  }

  // Two lemmas end to end. Their carriers may share only cells that `shared` captures.
  Fact chain(const Fact& first, const Fact& second, Set available,
             std::span<const Answer> shared = {}) {
    Set held;
    for (const Answer& answer : shared) held.add(answer.cell);
    Fact fact{first.stones | second.stones | held, (first.carrier | second.carrier) - held, first.a,
              second.b, first.citation.step ? first.citation : second.citation};
    require((first.carrier & second.carrier).within(held) && !fact.stones.meets(fact.carrier));
    join(fact.stones, first.b, second.a, available - fact.carrier);
    if (first.citation.step && second.citation.step) {
      begin(Rule::chain);
      step_.citations = {{first.a, first.citation}, {first.b, second.citation}};
      finish(fact);
    }
    return shared.empty() ? fact : capture(fact, shared, available);
  }

  // Gives back captured cells, which `fact` may count as stones, to the carrier.
  Fact capture(Fact fact, std::span<const Answer> answers, Set available) {
    const Citation inner = cite(fact);
    for (const Answer& answer : answers) {
      fact.stones.remove(answer.cell);
      fact.carrier.add(answer.cell);
    }
    support(fact, answers, available);
    begin(Rule::capture);
    step_.citations = {{no_cell, inner}};
    step_.answers.assign(answers.begin(), answers.end());
    finish(fact);
    return fact;
  }

  // The options' ends must be joined to the first one's, and every cell that lies in all of them
  // needs an answer.
  Fact split(std::span<const Option<Words>> options, std::span<const Answer> answers,
             Set available) {
    Fact fact{{}, {}, options[0].lemma.a, options[0].lemma.b, {}};
    Set unanswered = options[0].zone();
    cited_.clear();
    for (const Option<Words>& option : options) {
      fact.stones |= option.needs();
      fact.carrier |= option.zone();
      unanswered &= option.zone();
      cited_.push_back({option.key, cite(option.lemma)});
    }
    for (const Answer& answer : answers) {
      fact.carrier |= Set::single(answer.cell).with(answer.reply);
      unanswered.remove(answer.cell);
    }
    require(unanswered.none() && !fact.stones.meets(fact.carrier));
    for (const Option<Words>& option : options) {
      join(fact.stones, option.lemma.a, fact.a, available - fact.carrier);
      join(fact.stones, option.lemma.b, fact.b, available - fact.carrier);
    }
    support(fact, answers, available);
    begin(Rule::split);
    step_.citations = cited_;
    step_.answers.assign(answers.begin(), answers.end());
    finish(fact);
    return fact;
  }

  // Does without the stones that `fact` has in `region`, by joining the ends of `connection` inside
  // it instead. All that touches the region must be joined to one of those ends.
  Fact bypass(Fact fact, const Fact& connection, Set region, Set available) {
    const Set dead = fact.stones & region;
    const Citation inner = cite(fact);
    const Place u = connection.a, v = connection.b;
    require(!fact.carrier.meets(region) && connection.carrier.within(region));
    fact.stones = (fact.stones - region).with(u).with(v);
    available -= region;
    for (bool grew = true; grew;) {
      grew = false;
      for (Place place : graph_.around(dead) & (fact.stones | fact.carrier)) {
        const bool beside_u = graph_.path(place, u, available).has_value();
        grew |= join(fact.stones, place, beside_u ? u : v, available);
      }
    }
    begin(Rule::dead);
    step_.link = {u, v};
    step_.dead = dead.template resized<6>();
    step_.citations = {{no_cell, inner}};
    finish(fact);

    const Citation linked = fact.citation;
    fact.stones |= connection.stones;
    fact.carrier |= connection.carrier;
    begin(Rule::chain);
    step_.citations = {{u, connection.citation}, {v, linked}};
    finish(fact);
    return fact;
  }

  // Does without some stones that are dead on the whole board.
  Fact go_round(Fact fact, Set dead, Set available) {
    const Citation inner = cite(fact);
    fact.stones -= dead;
    for (bool grew = true; grew;) {
      grew = false;
      for (Set border = graph_.around(dead) & (fact.stones | fact.carrier); border.any();) {
        const Place place = border.pop_first();
        for (Place other : border - graph_.touching(place))
          grew |= join(fact.stones, place, other, available);
      }
    }
    begin(Rule::dead);
    step_.dead = dead.template resized<6>();
    step_.citations = {{no_cell, inner}};
    finish(fact);
    return fact;
  }

  // A part of `whole`, from a group at `fact.a` to an end that the two share. The rest may touch it
  // only in or beside that group, which makes the rest dead, and must lead there from the other
  // end.
  Fact part(const Fact& whole, Fact fact) {
    const Set places = fact.stones | fact.carrier, rest = (whole.stones | whole.carrier) - places;
    const Set group = graph_.grow(Set::single(fact.a), fact.stones);
    const Place other = fact.b == whole.a ? whole.b : whole.a;
    require((fact.b == whole.a || fact.b == whole.b) &&
            (whole.stones & places).within(fact.stones));
    require((graph_.around(rest) & places).within(group | graph_.around(group)));
    require(graph_.path(other, fact.a, rest | group).has_value());
    const Citation inner = cite(whole);
    begin(Rule::dead);
    step_.dead = rest.template resized<6>();
    step_.citations = {{no_cell, inner}};
    finish(fact);
    return fact;
  }

  // The same option under the graph's symmetry. Its ends must be the graph's.
  Option<Words> turn(Option<Words> option) {
    Fact& fact = option.lemma;
    require(!fact.citation.turned);
    fact.citation = cite(fact);
    fact.citation.turned = true;
    fact.stones = graph_.turned(fact.stones);
    fact.carrier = graph_.turned(fact.carrier);
    option.key = graph_.turned(option.key);
    return option;
  }

  Citation cite(Fact fact) {
    if (fact.citation.step) return fact.citation;
    begin(Rule::touch);
    finish(fact);
    return fact.citation;
  }

 private:
  // A slip in the search must end in an error, never in a result.
  static void require(bool holds) {
    if (!holds) throw std::logic_error("the solver broke one of its own rules of proof");
  }

  // Adds to `stones` what it takes to join two places, and tells whether that was anything.
  bool join(Set& stones, Place from, Place to, Set available) const {
    if (graph_.path(from, to, stones)) return false;
    const std::optional<Set> path = graph_.path(from, to, stones | available);
    require(path.has_value());
    stones |= *path;
    return true;
  }

  // Adds the stones that it takes for each answer to kill. A stone so added may itself touch a
  // killed cell, and must then be joined to the rest.
  void support(Fact& fact, std::span<const Answer> answers, Set available) const {
    available -= fact.carrier;
    for (bool grew = true; grew;) {
      grew = false;
      for (const auto& [cell, reply] : answers) {
        Set stones = fact.stones.with(reply);
        const Set neighbours = graph_.touching(cell) & (fact.stones | fact.carrier);
        if (neighbours.count() < 2) continue;
        for (Place neighbour : neighbours) grew |= join(stones, reply, neighbour, available);
        fact.stones = stones.without(reply);
      }
    }
  }

  void begin(Rule rule) {
    step_.rule = rule;
    step_.link = {};
    step_.citations.clear();
    step_.answers.clear();
  }

  void finish(Fact& fact) {
    fact.citation = {unwritten_step};
    if (!log_) return;
    step_.a = fact.a;
    step_.b = fact.b;
    step_.stones = fact.stones.template resized<6>();
    step_.carrier = fact.carrier.template resized<6>();
    fact.citation = {log_->add(step_)};
  }

  const Graph<Words>& graph_;
  StepLog* log_;
  Step step_;
  std::vector<CitedOption> cited_;
};

}  // namespace maillon
