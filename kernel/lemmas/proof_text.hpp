// The steps that a result rests on, written in the proof format a piece at a time.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "lemmas/steps.hpp"

namespace maillon {

class ProofText {
 public:
  // All the roots must have one prover. The log must outlive this. `symmetry` is the problem's, as
  // a map of the proof format.
  ProofText(StepLog& log, std::vector<Citation> roots, std::string symmetry = "h");

  bool finished() const { return next_ == uses_.size(); }
  std::string next_piece(std::size_t most_steps);

  // The roots, as a claim in the last piece cites them. Empty until that piece is written.
  const std::vector<std::string>& citations() const { return citations_; }

 private:
  using Use = StepLog::Use;

  std::size_t index_of(StepId id) const;
  std::string cite(const Citation& citation);
  void write_step(const Step& step);

  StepLog& log_;
  std::vector<Citation> roots_;
  std::string symmetry_;
  std::vector<Use> uses_;
  std::vector<std::string> citations_;
  std::size_t next_ = 0;
  // The lemmas that later pieces will cite. Reading them again would mean fetching a block of the
  // log for each.
  std::unordered_map<std::size_t, std::string> kept_;

  // Of the piece being written: its first step, and the numbers of its own and its given steps.
  std::size_t piece_start_ = 0;
  std::string text_;
  std::uint64_t written_ = 0;
  std::vector<std::uint64_t> numbers_;
  std::unordered_map<std::size_t, std::uint64_t> given_;
};

}  // namespace maillon
