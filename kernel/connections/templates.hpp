// Connections to an edge that a quick search misses: the larger edge templates, ladders with their
// escapes, and the halves of lemmas. Each is kept with its proof, and handed to the quick searches
// that follow wherever it still holds.
#pragma once

#include <algorithm>
#include <vector>

#include "connections/scan.hpp"
#include "lemmas/prover.hpp"

namespace maillon {

// A template's end `a` is its outer stone, and `b` is on the edge's side.
template <int Words>
class Templates {
 public:
  using Set = Bits<Words>;

  // In place of the oldest.
  void add(const Lemma<Words>& lemma) {
    const std::size_t slot = added_++ % capacity;
    if (slot == lemmas_.size()) {
      lemmas_.emplace_back();
      for (auto* sets : {&needs_, &places_}) sets->resize(slot / 64 * 64 + 64);
    }
    lemmas_[slot] = lemma;
    needs_[slot] = lemma.stones.without(lemma.a);
    places_[slot] = lemma.stones | lemma.carrier;
  }

  // Those that hold, or would with one more stone at their outer end.
  void find(Set stones, Set empty, std::vector<Lemma<Words>>& found) const {
    found.clear();
    const Set not_stones = Set::below(Set::capacity) - stones;
    for (int base = 0; base < std::ssize(lemmas_); base += 64) {
      const int count = std::min(64, int(lemmas_.size()) - base);
      const std::uint64_t fitting = scan(count, Missing<Words>{&needs_[base], not_stones},
                                         Missing<Words>{&places_[base], not_stones - empty});
      for (int index : Bits<1>{{fitting}}) {
        Lemma<Words>& lemma = found.emplace_back(lemmas_[base + index]);
        lemma.stones |= lemma.carrier & stones;
        lemma.carrier -= stones;
      }
    }
  }

 private:
  static constexpr std::size_t capacity = 2048;

  std::size_t added_ = 0;
  std::vector<Lemma<Words>> lemmas_;
  std::vector<Set> needs_, places_;
};

}  // namespace maillon
