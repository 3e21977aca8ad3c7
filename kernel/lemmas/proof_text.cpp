#include "lemmas/proof_text.hpp"

#include <algorithm>
#include <charconv>

namespace maillon {
namespace {

void append(std::string& text, std::uint64_t number, int base = 10, int width = 0) {
  char digits[20];
  const auto length = std::to_chars(digits, digits + sizeof digits, number, base).ptr - digits;
  if (length < width) text.append(width - length, '0');
  text.append(digits, length);
}

void append_set(std::string& text, const CellSet& set) {
  const int top = set.any() ? set.last() / 64 : 0;
  for (int i = top; i >= 0; --i) append(text, set.word[i], 16, i == top ? 0 : 16);
}

void append_lemma(std::string& text, const Step& step) {
  for (int end : {step.a, step.b}) append(text += ' ', end);
  for (const CellSet& set : {step.stones, step.carrier}) append_set(text += ' ', set);
  if (step.link[0] == step.link[1]) {
    text += " -";
    return;
  }
  append(text += ' ', step.link[0]);
  append(text += '-', step.link[1]);
}

}  // namespace

ProofText::ProofText(StepLog& log, std::vector<Citation> roots, std::string symmetry)
    : log_(log), roots_(std::move(roots)), symmetry_(std::move(symmetry)) {
  std::vector<StepId> steps;
  for (const Citation& root : roots_) steps.push_back(root.step);
  uses_ = log.uses(steps);
}

std::string ProofText::next_piece(std::size_t most_steps) {
  piece_start_ = next_;
  written_ = 0;
  numbers_.clear();
  given_.clear();
  std::erase_if(kept_, [&](const auto& kept) {
    return finished() || uses_[kept.first].last_citer < uses_[next_].step;
  });
  const std::size_t end = std::min(uses_.size(), piece_start_ + most_steps);
  for (Step step; next_ < end; ++next_) {
    log_.read(uses_[next_].step, step);
    write_step(step);
    if (end < uses_.size() && uses_[next_].last_citer >= uses_[end].step) {
      append_lemma(kept_[next_], step);
      append(text_ += "keep ", written_);
      text_ += '\n';
    }
  }
  if (finished())
    for (const Citation& root : std::exchange(roots_, {})) citations_.push_back(cite(root));
  return std::exchange(text_, {});
}

std::size_t ProofText::index_of(StepId id) const {
  return std::ranges::lower_bound(uses_, id, {}, &Use::step) - uses_.begin();
}

// A step of an earlier piece is first taken up in this one.
std::string ProofText::cite(const Citation& citation) {
  const std::size_t index = index_of(citation.step);
  std::string text;
  if (index >= piece_start_) {
    append(text, numbers_[index - piece_start_]);
  } else {
    const auto [entry, fresh] = given_.try_emplace(index, written_ + 1);
    if (fresh) {
      append(text_, ++written_);
      text_.append(" given").append(kept_.at(index)) += '\n';
    }
    append(text, entry->second);
  }
  if (citation.turned) text.append("@").append(symmetry_);
  return text;
}

void ProofText::write_step(const Step& step) {
  static constexpr const char* names[] = {"touch", "chain", "split", "capture", "dead"};
  std::string rest;
  if (step.rule == Rule::dead) append_set(rest += ' ', step.dead);
  if (step.rule == Rule::chain)
    for (const CitedOption& part : step.citations) append(rest += ' ', part.key);
  for (const CitedOption& part : step.citations) {
    rest += ' ';
    if (step.rule == Rule::split) {
      append(rest, part.key);
      rest += ':';
    }
    rest += cite(part.citation);
  }
  for (const Answer& answer : step.answers) {
    append(rest += ' ', answer.cell);
    append(rest += '>', answer.reply);
  }
  numbers_.push_back(++written_);
  append(text_, written_);
  append_lemma(text_.append(" ").append(names[static_cast<int>(step.rule)]), step);
  text_.append(rest) += '\n';
}

}  // namespace maillon
