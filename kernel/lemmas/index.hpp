// The wins that a search has proved, filed so that any position can ask which of them apply to it.
// A lemma names only the stones and the cells that it needs, so it answers for many positions that
// a table of exact positions would have to search again.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include "lemmas/prover.hpp"
#include "lemmas/sieve.hpp"

namespace maillon {

// A lemma that took less work is soon proved again, and not worth another's room or a journey.
constexpr std::uint64_t worth_keeping = 2;

template <int Words>
class LemmaIndex {
 public:
  using Set = Bits<Words>;

  // A count of the search's nodes, which threads may set while they share the index.
  struct Date : std::atomic<std::uint64_t> {
    Date(std::uint64_t nodes = 0) : atomic(nodes) {}
    Date(const Date& other) : atomic(other.load(std::memory_order_relaxed)) {}
    Date& operator=(const Date& other) {
      store(other.load(std::memory_order_relaxed), std::memory_order_relaxed);
      return *this;
    }
  };

  struct Entry {
    Lemma<Words> lemma;
    std::uint64_t work;  // the nodes that it took to prove
    mutable Date date;   // when it was proved, or last fitted a position
  };

  // The places that a lemma may not use, and those on which it may lack one stone.
  struct Query {
    Set barred, empty;
    Sieve::Mesh mesh;
  };

  LemmaIndex(int places, std::size_t memory_bytes) : places_(places) {
    // Shelves are at least a third full on average, which also leaves room for a weeding.
    const std::size_t entry_bytes = 3 * (sizeof(Entry) + Sieve::bytes(places) / Sieve::capacity);
    capacity_ = std::clamp<std::size_t>(memory_bytes / entry_bytes, 2, most_entries);
  }

  bool empty() const { return tree_.empty(); }

  void add(const Entry& entry) {
    now_ = std::max<std::uint64_t>(now_, entry.date);
    if (crowded_ && entry.work < worth_keeping) return;
    if (size_ >= capacity_) weed();
    insert(entry);
  }

  template <class Visit>
  void find(const Query& query, Visit visit) const {
    if (!empty()) find_below(0, query, query.empty, true, visit);
  }

  // Visits the entries that use no other places.
  template <class Visit>
  void for_each_within(Set places, Visit visit, std::size_t at = 0) const {
    if (empty()) return;
    for (; tree_[at].test != leaf; at = tree_[at].without)
      if (places.has(tree_[at].test % Set::capacity))
        for_each_within(places, visit, tree_[at].without + 1);
    for (const Entry& entry : tree_[at].entries)
      if ((entry.lemma.stones | entry.lemma.carrier).within(places)) visit(entry);
  }

 private:
  static constexpr int leaf = -1;
  // Beyond this, a look-up costs more than the further lemmas save.
  static constexpr std::size_t most_entries = 30'000;

  // An inner branch sorts its entries by one feature: a stone that they need, or a place that they
  // use. A position that lacks the feature skips all that have it.
  struct Branch {
    int test = leaf;
    std::size_t without = 0;  // the child without the feature; the one with it comes next
    Sieve sieve{};
    std::vector<Entry> entries{};
  };

  Branch shelf() const { return {.sieve = Sieve(places_)}; }

  void insert(const Entry& entry) {
    if (empty()) tree_.push_back(shelf());
    ++size_;
    for (std::size_t at = 0;; at = tree_[at].without + has_feature(entry, tree_[at].test)) {
      if (tree_[at].test == leaf && tree_[at].entries.size() == Sieve::capacity) divide(at);
      if (tree_[at].test == leaf) return shelve(tree_[at], entry);
    }
  }

  static bool has_feature(const Entry& entry, int feature) {
    const Lemma<Words>& lemma = entry.lemma;
    return feature < Set::capacity ? lemma.stones.has(feature)
                                   : (lemma.stones | lemma.carrier).has(feature - Set::capacity);
  }

  static void shelve(Branch& branch, const Entry& entry) {
    branch.sieve.add(entry.lemma.stones, entry.lemma.carrier);
    branch.entries.push_back(entry);
  }

  void divide(std::size_t at) {
    // Positions lack most stones and few cells, so a stone makes the better test.
    int best = leaf, best_merit = 0;
    const auto consider = [&](int feature, int count, int weight) {
      const int merit = weight * std::min(count, Sieve::capacity - count);
      if (merit <= best_merit) return;
      best_merit = merit;
      best = feature;
    };
    for (Place place = 0; place < places_; ++place) {
      consider(place, tree_[at].sieve.stones_at(place), 3);
      consider(Set::capacity + place, tree_[at].sieve.uses_of(place), 1);
    }
    if (best == leaf) {  // They are all one lemma.
      size_ -= Sieve::capacity - 1;
      const Entry only = std::exchange(tree_[at], shelf()).entries.back();
      return shelve(tree_[at], only);
    }
    const std::size_t without = tree_.size();
    tree_.resize(without + 2, shelf());
    for (const Entry& entry : std::exchange(tree_[at], {best, without}).entries)
      shelve(tree_[without + has_feature(entry, best)], entry);
  }

  // Every lemma slows every look-up, and most are of use only soon after they are proved. So this
  // forgets half of them: those that have been idle longest for the work that they took.
  void weed() {
    crowded_ = true;
    std::vector<Entry> entries;
    entries.reserve(size_);
    for (Branch& branch : std::exchange(tree_, {}))
      for (const Entry& entry : std::exchange(branch, {}).entries) entries.push_back(entry);
    const auto staleness = [&](const Entry& entry) {
      return double(now_ - entry.date + 1) / double(entry.work);
    };
    // A stable sort, so that every system keeps the same ones.
    std::ranges::stable_sort(entries, {}, staleness);
    entries.resize(entries.size() / 2);
    size_ = 0;
    for (const Entry& entry : entries) insert(entry);
  }

  // With no `key` left, every stone of a lemma must be there already.
  template <class Visit>
  void find_below(std::size_t at, const Query& query, Set empty, bool key, Visit& visit) const {
    for (; tree_[at].test != leaf; at = tree_[at].without) {
      const int test = tree_[at].test, place = test % Set::capacity;
      if (query.barred.has(place)) continue;
      if (test >= Set::capacity || !empty.has(place))
        find_below(tree_[at].without + 1, query, empty, key, visit);
      else if (key)
        find_below(tree_[at].without + 1, query, empty.without(place), false, visit);
    }
    for (int index : tree_[at].sieve.sift(query.mesh)) {
      const Entry& entry = tree_[at].entries[index];
      entry.date.store(now_, std::memory_order_relaxed);
      visit(entry.lemma);
    }
  }

  int places_;
  std::size_t capacity_, size_ = 0;
  std::uint64_t now_ = 0;
  bool crowded_ = false;
  std::vector<Branch> tree_;
};

}  // namespace maillon
