#include "lemmas/steps.hpp"

#include <algorithm>
#include <bit>
#include <queue>
#include <stdexcept>

namespace maillon {
namespace {

using Word = std::uint64_t;

// A record is the ends with the link and the prover, the stones, the carrier, the rule with two
// counts, a word for each citation and each answer, and any dead set. Stores hold these records:
// changing them needs a migration. Small numbers go four to a word.
constexpr int step_shift = 17;  // past a citation's key, and its bit for the symmetry
Word pack(int a, int b, int c, int d) {
  const auto field = [](int value) { return Word{static_cast<std::uint16_t>(value)}; };
  return field(a) | field(b) << 16 | field(c) << 32 | field(d) << 48;
}
std::int16_t field(Word word, int index) { return static_cast<std::int16_t>(word >> 16 * index); }

}  // namespace

StepLog::StepLog(int places, std::size_t memory_bytes, Spool spool, StepId first)
    : words_((places + 63) / 64),
      first_(first),
      spool_(std::move(spool)),
      max_slots_(std::bit_floor(std::max<std::size_t>(1, memory_bytes / 8 / (2 + 2 * words_)))) {
  // No step stands at position 0.
  if (size() == 0) spool_.append(std::array<Word, 1>{});
}

StepId StepLog::add(const Step& step) {
  const std::lock_guard lock(mutex_);
  const std::size_t lemma_words = 1 + 2 * words_, slot_words = 1 + lemma_words;
  record_.assign({pack(std::min(step.a, step.b), std::max(step.a, step.b), step.link[0],
                       2 * step.link[1] + step.prover)});
  record_.insert(record_.end(), step.stones.word.begin(), step.stones.word.begin() + words_);
  record_.insert(record_.end(), step.carrier.word.begin(), step.carrier.word.begin() + words_);

  const auto slot_of = [&](const Word* lemma) {
    Word hash = 0;
    for (std::size_t i = 0; i < lemma_words; ++i) hash = Bits<1>{{lemma[i]}}.hash(hash);
    return &recent_[(hash & (slots_ - 1)) * slot_words];
  };
  if (slots_ < max_slots_ && 2 * added_ >= slots_) {
    slots_ = std::min(max_slots_, std::max<std::size_t>(1024, 2 * slots_));
    const auto old = std::exchange(recent_, std::vector<Word>(slots_ * slot_words));
    for (std::size_t at = 0; at < old.size(); at += slot_words)
      if (old[at] != no_step) std::copy_n(&old[at], slot_words, slot_of(&old[at + 1]));
  }
  Word* slot = slot_of(record_.data());
  if (slot[0] != no_step && std::equal(record_.begin(), record_.end(), slot + 1)) return slot[0];

  ++added_;
  slot[0] = size();
  std::copy(record_.begin(), record_.end(), slot + 1);
  record_.push_back(pack(int(step.rule), int(step.citations.size()), int(step.answers.size()), 0));
  for (const auto& [key, citation] : step.citations)
    record_.push_back(pack(key, citation.turned, 0, 0) | citation.step << step_shift);
  for (const Answer& answer : step.answers)
    record_.push_back(pack(answer.cell, answer.reply, 0, 0));
  if (step.rule == Rule::dead)
    record_.insert(record_.end(), step.dead.word.begin(), step.dead.word.begin() + words_);
  spool_.append(record_);
  return slot[0];
}

void StepLog::read(StepId id, Step& step) {
  const auto next = [&] { return spool_.at(id++ - first_); };
  const Word ends = next();
  step.a = field(ends, 0);
  step.b = field(ends, 1);
  step.link = {field(ends, 2), field(ends, 3) >> 1};
  step.prover = Color(field(ends, 3) & 1);
  for (CellSet* set : {&step.stones, &step.carrier})
    for (int i = 0; i < words_; ++i) set->word[i] = next();
  const Word counts = next();
  step.rule = Rule(field(counts, 0));
  step.citations.resize(field(counts, 1));
  step.answers.resize(field(counts, 2));
  for (CitedOption& part : step.citations) {
    const Word cited = next();
    part = {field(cited, 0), {cited >> step_shift, (field(cited, 1) & 1) != 0}};
  }
  for (Answer& answer : step.answers) {
    const Word cells = next();
    answer = {field(cells, 0), field(cells, 1)};
  }
  for (int i = 0; i < words_ && step.rule == Rule::dead; ++i) step.dead.word[i] = next();
}

std::uint64_t StepLog::shelve(bool tail_too) {
  const std::lock_guard lock(mutex_);
  spool_.shelve(tail_too);
  return size();
}

void StepLog::copy_to(std::vector<std::uint64_t>& words) {
  for (std::uint64_t at = 0; at < spool_.size(); ++at) words.push_back(spool_.at(at));
}

// Steps cite only earlier ones, so one pass from the end of the log finds all that are used, and
// meets each one's last citer first.
std::vector<StepLog::Use> StepLog::uses(std::span<const StepId> roots) {
  std::priority_queue<std::pair<StepId, StepId>> cited;
  for (StepId root : roots) cited.emplace(root, size());
  std::vector<Use> found;
  for (Step step; !cited.empty() && cited.top().first >= std::max<StepId>(first_, 1);) {
    const auto [id, citer] = cited.top();
    while (!cited.empty() && cited.top().first == id) cited.pop();
    found.push_back({id, citer});
    read(id, step);
    for (const CitedOption& part : step.citations) {
      if (part.citation.step >= id) throw std::invalid_argument("the log of steps is damaged");
      cited.emplace(part.citation.step, id);
    }
  }
  std::ranges::reverse(found);
  return found;
}

void StepLog::adopt(StepLog& source, std::span<StepId> roots) {
  const std::vector<Use> used = source.uses(roots);
  std::vector<StepId> adopted;
  const auto renumber = [&](StepId& id) {
    if (id >= source.first_ && id != no_step)
      id = adopted[std::ranges::lower_bound(used, id, {}, &Use::step) - used.begin()];
  };
  Step step;
  for (const Use& use : used) {
    source.read(use.step, step);
    for (CitedOption& part : step.citations) renumber(part.citation.step);
    adopted.push_back(add(step));
  }
  for (StepId& root : roots) renumber(root);
}

}  // namespace maillon
