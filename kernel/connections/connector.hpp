// One player's virtual connections in one position, and the lemmas that prove them.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "connections/finder.hpp"
#include "connections/halves.hpp"
#include "connections/templates.hpp"
#include "core/view.hpp"
#include "lemmas/prover.hpp"

namespace maillon {

template <int Words>
class Connector {
 public:
  using Set = Bits<Words>;
  using Until = ConnectionFinder::Until;
  using Care = ConnectionFinder::Care;

  explicit Connector(Prover<Words>& prover) : prover_(prover) {}

  // Numbers the vertices. The view must outlive the questions below.
  void prepare(const View<Words>& view) {
    view_ = &view;
    skeleton_.cells = 0;
    for (Cell cell : view.empty()) {
      vertex_of_[cell] = skeleton_.cells;
      place_of_[skeleton_.cells++] = cell;
    }
    skeleton_.vertices = skeleton_.cells;
    for (int index = 0; index < view.group_count(); ++index) {
      const Vertex vertex = skeleton_.vertices++;
      place_of_[vertex] = view.group(index).first();
      for (Place stone : view.group(index)) vertex_of_[stone] = vertex;
    }
    // Cells along an end's group are joined through it, but a route that has got there is done.
    for (Vertex vertex = 0; vertex < skeleton_.cells; ++vertex) {
      const Cell cell = place_of_[vertex];
      reach_[vertex] = view.graph().touching(cell) & view.empty();
    }
    for (int index = 2; index < view.group_count(); ++index)
      for (Cell cell : view.liberties(index)) reach_[vertex_of_[cell]] |= view.liberties(index);
    for (Vertex vertex = 0; vertex < skeleton_.cells; ++vertex) {
      const Cell cell = place_of_[vertex];
      skeleton_.touching[vertex] = vertices(reach_[vertex].without(cell));
    }
    for (int index = 0; index < view.group_count(); ++index) {
      const Vertex vertex = skeleton_.cells + index;
      skeleton_.touching[vertex] = vertices(view.liberties(index));
      for (Cell cell : view.liberties(index)) skeleton_.touching[vertex_of_[cell]].add(vertex);
    }
    templates_.find(view.stones(), view.empty(), known_);
    skeleton_.known.clear();
    for (const Lemma<Words>& lemma : known_)
      skeleton_.known.push_back(
          {vertex_of_[lemma.a], vertex_of_[lemma.b], vertices(lemma.carrier)});
  }

  // The opponent's moves on `answerable` cells are known to be harmless.
  void search(Until until, Care care, Set answerable = {}) {
    for (Vertex cell = 0; cell < skeleton_.cells && care == Care::thorough; ++cell)
      skeleton_.captures[cell] = vertices(view_->captured_by(place_of_[cell]));
    skeleton_.answerable = vertices(answerable);
    auto& finder = finders_[(skeleton_.vertices - 1) / 64];
    if (!finder) finder = ConnectionFinder::make(64 * ((skeleton_.vertices + 63) / 64));
    finder_ = finder.get();
    finder_->search(skeleton_, until, care);
  }

  // A thorough search, whose connections to the ends are kept if a quick one misses them.
  void study(Set answerable) {
    search(Until::full, Care::quick, answerable);
    const Vertex first_end = skeleton_.cells;
    const std::array<CellSet, 2> before{finder_->linked(first_end), finder_->linked(first_end + 1)};
    search(Until::full, Care::thorough, answerable);
    for (int end : {0, 1})
      for (Vertex outer : finder_->linked(first_end + end) - before[end]) {
        if (outer == first_end + 1 - end) continue;
        templates_.add(prove(smallest(finder_->fulls(outer, first_end + end)), outer));
      }
  }

  // Keeps the halves of a win that a quick search misses. `view` is scratch space.
  void learn(const Graph<Words>& graph, const Option<Words>& win, View<Words>& view) {
    constexpr int least_cells = 8;  // It misses hardly any with fewer.
    Half<Words>::for_each(graph, win.lemma, [&](const Half<Words>& half) {
      if (half.carrier.count() < least_cells) return;
      view.look(graph, half.stones | graph.ends(), half.carrier);
      if (view.connected()) return;
      prepare(view);
      search(Until::full, Care::quick);
      const Place outer = half.group.has(win.key) ? win.key : half.group.first();
      if (!finder_->linked(vertex(outer)).has(vertex(half.end)))
        templates_.add(prover_.part(win.lemma, {half.stones, half.carrier, outer, half.end, {}}));
    });
  }

  const Skeleton& skeleton() const { return skeleton_; }
  const ConnectionFinder& found() const { return *finder_; }
  Vertex vertex(Place place) const { return vertex_of_[place]; }
  Place place(Vertex vertex) const { return place_of_[vertex]; }
  std::vector<Connection> winning_fulls() const {
    return finder_->fulls(skeleton_.cells, skeleton_.cells + 1);
  }
  std::vector<Connection> winning_semis() const {
    return finder_->semis(skeleton_.cells, skeleton_.cells + 1);
  }

  Set cells(const CellSet& carrier) const {
    Set result;
    for (Vertex vertex : carrier.resized<Words>()) result.add(place_of_[vertex]);
    return result;
  }

  // The proof of a full connection, of which `from` is one end.
  Lemma<Words> prove(const Connection& full, Vertex from) { return derive(full.derivation, from); }

  // Proofs of connections between the two ends.
  Lemma<Words> prove_full(const Connection& full) {
    return to_ends(derive(full.derivation, skeleton_.cells));
  }
  Option<Words> prove_semi(const Connection& semi) {
    Option<Words> option = derive_semi(semi.derivation, skeleton_.cells);
    option.lemma = to_ends(option.lemma);
    return option;
  }

 private:
  CellSet vertices(Set cells) const {
    Set result;
    for (Cell cell : cells) result.add(vertex_of_[cell]);
    return result.template resized<6>();
  }

  Lemma<Words> to_ends(const Lemma<Words>& lemma) const {
    return prover_.between(lemma, view_->graph().end(0), view_->graph().end(1), view_->stones());
  }

  // A group stands for whichever of its stones is touched.
  Lemma<Words> derive_touch(Vertex x, Vertex y) const {
    const auto nearest = [&](Vertex vertex, Vertex from) {
      if (vertex < skeleton_.cells) return place_of_[vertex];
      const Set touched =
          view_->group(vertex - skeleton_.cells) & view_->graph().touching(place_of_[from]);
      // An edge, numbered last, is nearer to the goal than any stone beside it.
      return touched.last();
    };
    return prover_.touch(nearest(x, y), nearest(y, x), view_->stones());
  }

  // The lemma of a connection, with its end `a` at the vertex `from`.
  Lemma<Words> derive(int index, Vertex from) {
    const Derivation& how = finder_->derivation(index);
    const Vertex to = how.x == from ? how.y : how.x;
    const Set stones = view_->stones();
    switch (how.kind) {
      case Derivation::touch:
        return derive_touch(from, to);
      case Derivation::bridge: {
        const auto through = [&](Vertex key) {
          return Option<Words>{place_of_[key], prover_.chain(derive_touch(from, key),
                                                             derive_touch(key, to), stones)};
        };
        return prover_.split(std::array{through(how.first), through(how.second)}, {}, stones);
      }
      case Derivation::known: {
        Lemma<Words> lemma = known_[how.first];
        if (from != how.x) std::swap(lemma.a, lemma.b);
        return lemma;
      }
      case Derivation::series: {
        const bool forwards = from == how.x;
        const Lemma<Words> near = derive(forwards ? how.first : how.second, from);
        const Lemma<Words> far = derive(forwards ? how.second : how.first, how.middle);
        return prover_.chain(near, far, stones, shared_answers(how, near.carrier & far.carrier));
      }
      case Derivation::parallel:
        break;
    }
    std::vector<Option<Words>> options;
    Set common = view_->empty();
    for (int member : finder_->members(how)) {
      options.push_back(derive_semi(member, from));
      common &= options.back().zone();
    }
    return prover_.split(options, shared_answers(how, common), stones);
  }

  // Answers for the `overlap`, from the captures that a derivation relies on.
  std::vector<Answer> shared_answers(const Derivation& how, Set overlap) const {
    std::vector<Answer> answers;
    Set answered;
    const std::array<Vertex, 3> holders{how.x, how.y, how.middle};
    for (int i = 0; i < 3; ++i) {
      if (!(how.sharing >> i & 1)) continue;
      view_->for_each_capture(place_of_[holders[i]], [&](Cell one, Cell other) {
        if (!(overlap - answered).meets(Set::single(one).with(other))) return;
        for (const Answer answer : {Answer{one, other}, Answer{other, one}}) {
          if (!answered.has(answer.cell)) answers.push_back(answer);
          answered.add(answer.cell);
        }
      });
    }
    return answers;
  }

  Option<Words> derive_semi(int index, Vertex from) {
    return {place_of_[finder_->derivation(index).middle], derive(index, from)};
  }

  Prover<Words>& prover_;
  const View<Words>* view_ = nullptr;
  Skeleton skeleton_;
  Templates<Words> templates_;
  std::vector<Lemma<Words>> known_;
  std::array<std::unique_ptr<ConnectionFinder>, Words> finders_;
  ConnectionFinder* finder_ = nullptr;
  std::array<Vertex, Set::capacity> vertex_of_;
  std::array<Place, Set::capacity> place_of_;
  std::array<Set, Set::capacity> reach_;
};

}  // namespace maillon
