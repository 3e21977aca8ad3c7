#include "solver/session.hpp"

#include <bit>
#include <stdexcept>

#include "solver/dfpn.hpp"
#include "solver/dispatcher.hpp"
#include "solver/parcel.hpp"

namespace maillon {
namespace {

// A job is the board's columns and rows, the size of the log or 0 with no log, a state, and wins.
// Its report is the nodes, a count of prospects and the prospects, a count of wins and the wins,
// and then the steps that they rest on.

template <int Words>
class SessionOf final : public Session {
 public:
  SessionOf(const Problem& problem, std::size_t memory_bytes, const Aids& aids)
      : tree_(problem, memory_bytes, aids),
        dispatcher_(tree_),
        knowledge_(tree_.knowledge()),
        cells_(problem.cells()),
        log_(aids.log) {}

  std::optional<Result> solve(const std::vector<Cell>& moves, std::uint64_t max_nodes, int threads,
                              Monitor& monitor) override {
    State<Words> state = knowledge_.arena.start;
    for (Cell move : moves) {
      if (move == no_cell) {
        state.to_move = opponent(state.to_move);
        continue;
      }
      if (move < 0 || move >= cells_ || !state.empty.has(move))
        throw std::invalid_argument("a move is not on an empty cell");
      state = state.after(move);
    }
    return result_of(Dfpn<Words>::solve(tree_, state, max_nodes, threads, monitor));
  }

  std::optional<Result> glance(const Position& position, CellSet& open_moves) override {
    Analyst<Words>& analyst = tree_.analyst(0);
    analyst.fill(Arena<Words>::start_of(Problem::of(position)));
    Bits<Words> open;
    const auto outcome = analyst.glance(open);
    open_moves = open.template resized<6>();
    return result_of(outcome);
  }

  Parcel take_lemmas() override {
    const std::unique_lock lock(knowledge_.index_mutex);
    Packer packer(cells_);
    for (const Win<Words>& win : std::exchange(knowledge_.to_keep, {})) packer.put(win);
    return std::move(packer.words);
  }

  void give_lemmas(std::span<const std::uint64_t> words) override {
    for (Unpacker unpacker(words, cells_); !unpacker.rest().empty();) {
      Win<Words> win = unpacker.win<Words>(steps_end(log_));
      win.lemma.a = knowledge_.arena.graph[win.winner].end(0);
      win.lemma.b = knowledge_.arena.graph[win.winner].end(1);
      knowledge_.file(win, 0);
    }
  }

  std::optional<Job> lease() override {
    const Arena<Words>& arena = knowledge_.arena;
    if (!arena.whole_board || !tree_.root())
      throw std::invalid_argument("there is no game to share");
    const auto leased = dispatcher_.lease();
    if (!leased) return std::nullopt;
    const auto& [number, state] = *leased;
    Packer packer(cells_);
    const StepId first_step = first_steps_[number] = log_ ? log_->size() : 0;
    packer.words = {std::uint64_t(arena.cols), std::uint64_t(arena.rows), first_step,
                    state.to_move};
    for (Bits<Words> set : {state.stones[black], state.stones[white], state.empty}) packer.put(set);
    for (Color color : {black, white}) {
      view_.look(arena.graph[color], state.stones[color], state.empty);
      const Bits<Words> usable = view_.stones() | view_.empty() | view_.idle();
      knowledge_.indexes[color].for_each_within(usable, [&](const auto& entry) {
        // The job is unlikely to reach a lemma that lacks many stones, unless it saves much work.
        if ((entry.lemma.stones & state.empty).count() <= 2 * int(std::bit_width(entry.work)))
          packer.put(Win<Words>{color, entry.lemma, entry.work});
      });
    }
    return Job{number, std::move(packer.words)};
  }

  bool moot(int job) const override { return dispatcher_.moot(job); }

  void finish(int job, std::span<const std::uint64_t> report) override {
    const StepId first_step = first_steps_.at(job);
    first_steps_.erase(job);
    if (report.empty()) return dispatcher_.finish(job, 0, {});
    Unpacker unpacker(report, cells_);
    const std::uint64_t nodes = unpacker.word();
    std::vector<Prospect> prospects(unpacker.word(cells_));
    for (Prospect& prospect : prospects)
      prospect = {Cell(unpacker.word(cells_)), std::bit_cast<Effort>(unpacker.word())};
    std::vector<Win<Words>> wins(unpacker.word(report.size()));
    for (Win<Words>& win : wins) win = unpacker.win<Words>(log_ ? ~StepId{0} : steps_end(log_));
    if (log_) {
      StepLog steps(cells_ + 2, 0, Spool(unpacker.rest()), first_step);
      adopt(*log_, steps, wins);
    }
    tree_.count(nodes);
    for (const Win<Words>& win : wins) knowledge_.remember(win, tree_.nodes());
    dispatcher_.finish(job, nodes, prospects);
  }

  Parcel work(std::span<const std::uint64_t> job, std::uint64_t max_nodes, Monitor& monitor) {
    Unpacker unpacker(job, cells_);
    State<Words> state;
    state.to_move = Color(unpacker.word(white));
    for (auto* set : {&state.stones[black], &state.stones[white], &state.empty})
      *set = unpacker.set<Words>();
    give_lemmas(unpacker.rest());
    // A worker's jobs are mostly of one search, and have its fights in common.
    thread_local typename Experience<Words>::Weights learnt;
    knowledge_.experience.take_over(std::move(learnt));
    const auto outcome = Dfpn<Words>::solve(tree_, state, max_nodes, 1, monitor);
    learnt = knowledge_.experience.hand_on();

    std::vector<Win<Words>>& wins = knowledge_.to_keep;
    std::erase_if(wins, [](const Win<Words>& win) { return win.work < worth_keeping; });
    // The root's win and its refuted moves' threats may have come cheaply. They are needed all the
    // same, so they claim the work that any index will keep.
    const Color other = opponent(state.to_move);
    for (const Option<Words>& threat : tree_.root()->threats.options())
      if (!threat.lemma.citation.turned) wins.push_back({other, threat.lemma, worth_keeping});
    if (outcome)
      wins.push_back(
          {outcome->winner, outcome->option.lemma, std::max(tree_.nodes(), worth_keeping)});
    StepLog steps(cells_ + 2, 0, Spool{}, log_ ? log_->first() : 0);
    if (log_) adopt(steps, *log_, wins);

    Packer packer(cells_);
    packer.words = {tree_.nodes(), tree_.root()->children.size()};
    for (const auto& child : tree_.root()->children) {
      packer.put(child.move);
      packer.put(std::bit_cast<std::uint64_t>(child.effort));
    }
    packer.put(wins.size());
    for (const Win<Words>& win : wins) packer.put(win);
    steps.copy_to(packer.words);
    return std::move(packer.words);
  }

  std::uint64_t nodes() const override { return tree_.nodes(); }
  CellSet open_moves() override { return tree_.open_moves().template resized<6>(); }

 private:
  static StepId steps_end(const StepLog* log) { return log ? log->size() : unwritten_step + 1; }

  static void adopt(StepLog& log, StepLog& source, std::vector<Win<Words>>& wins) {
    std::vector<StepId> steps;
    for (const Win<Words>& win : wins) steps.push_back(win.lemma.citation.step);
    log.adopt(source, steps);
    for (std::size_t i = 0; i < wins.size(); ++i) wins[i].lemma.citation.step = steps[i];
  }

  std::optional<Result> result_of(const std::optional<Proved<Words>>& outcome) {
    if (!outcome) return std::nullopt;
    const Arena<Words>& arena = knowledge_.arena;
    const auto& [winner, option] = *outcome;
    Result result{winner, option.key, option.lemma.carrier.template resized<6>(), {}};
    if (arena.connects[winner])
      result.citation = Prover<Words>(arena.graph[winner], winner, log_).cite(option.lemma);
    return result;
  }

  Tree<Words> tree_;
  Dispatcher<Words> dispatcher_;
  Knowledge<Words>& knowledge_;
  int cells_;
  StepLog* log_;
  std::map<int, StepId> first_steps_;  // of the jobs that are out
  View<Words> view_;
};

}  // namespace

std::unique_ptr<Session> Session::open(const Problem& problem, std::size_t memory_bytes,
                                       const Aids& aids) {
  return with_width(problem.cells() + 2, [&](auto words) -> std::unique_ptr<Session> {
    return std::make_unique<SessionOf<words>>(problem, memory_bytes, aids);
  });
}

std::vector<std::uint64_t> Session::work(std::span<const std::uint64_t> job,
                                         std::uint64_t max_nodes, std::size_t memory_bytes,
                                         Monitor& monitor) {
  Unpacker header(job, 0);
  const int cols = int(header.word(max_side)), rows = int(header.word(max_side));
  if (cols * rows == 0) throw std::invalid_argument("a job has no board");
  const StepId first_step = header.word();
  const Problem problem = Problem::of(Position{cols, rows, {}, black});
  StepLog log(problem.cells() + 2, memory_bytes / 16, Spool{}, first_step);
  const Aids aids{.log = first_step ? &log : nullptr, .keep_lemmas = true};
  return with_width(problem.cells() + 2, [&](auto words) {
    return std::make_unique<SessionOf<words>>(problem, memory_bytes, aids)
        ->work(header.rest(), max_nodes, monitor);
  });
}

}  // namespace maillon
