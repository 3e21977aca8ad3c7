// The log of proof steps that a search leaves behind. Most of them end up in no proof.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "core/position.hpp"
#include "lemmas/spool.hpp"

namespace maillon {

// Where a step stands in the log. Steps cite only earlier ones.
using StepId = std::uint64_t;
constexpr StepId no_step = 0;
// Stands for any step when there is no log.
constexpr StepId unwritten_step = 1;

// A step, as it is or seen through the problem's symmetry.
struct Citation {
  StepId step = no_step;
  bool turned = false;
};

struct CitedOption {
  Cell key;
  Citation citation;
};

// The opponent's move at `cell` is met at `reply`, which kills it.
struct Answer {
  Cell cell, reply;
};

enum class Rule : std::uint8_t { touch, chain, split, capture, dead };

// The rules are those of docs/proof-format.md. A chain keeps u and v as the keys of its two
// citations; a capture or a dead step has one citation, whose key means nothing.
struct Step {
  Rule rule = Rule::touch;
  Color prover = black;
  int a = 0, b = 0;
  CellSet stones, carrier;
  // Only a dead step has these: two stones that are taken to touch, unless they are equal, and its
  // dead set.
  std::array<int, 2> link{};
  CellSet dead;
  std::vector<CitedOption> citations;
  std::vector<Answer> answers;
};

class StepLog {
 public:
  // `places` counts the cells and the two edges. A log that starts at `first` continues another,
  // whose steps it may cite but cannot read.
  StepLog(int places, std::size_t memory_bytes, Spool spool, StepId first = 0);

  // Appends a step, unless a recent one states the same lemma. Threads may call this at once.
  StepId add(const Step& step);

  // Moves the log out of memory, as far as it has a shelf to go to.
  // Returns its size.
  std::uint64_t shelve(bool tail_too);

  // The rest are for when no search is running.
  void read(StepId id, Step& step);
  StepId first() const { return first_; }
  std::uint64_t size() const { return first_ + spool_.size(); }
  void copy_to(std::vector<std::uint64_t>& words);

  struct Use {
    StepId step, last_citer;  // the log's size, for a root
  };
  // The steps of this log that the roots rest on, in order.
  std::vector<Use> uses(std::span<const StepId> roots);

  // Adds those steps of a log that continues this one, or the same one as this, which the roots
  // rest on. The roots get their new ids.
  void adopt(StepLog& source, std::span<StepId> roots);

 private:
  int words_;
  StepId first_;
  std::mutex mutex_;
  Spool spool_;
  std::vector<std::uint64_t> record_;
  // A direct-mapped cache of lemmas: each slot is a step's id, its ends, stones and carrier.
  std::vector<std::uint64_t> recent_;
  std::size_t slots_ = 0, max_slots_, added_ = 0;
};

}  // namespace maillon
