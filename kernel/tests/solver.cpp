// The solver and its parts: the fast code against the obvious code.
#include "solver/solver.hpp"

#include <algorithm>
#include <random>

#include "lemmas/index.hpp"
#include "lemmas/proof_text.hpp"
#include "lemmas/sieve.hpp"
#include "solver/confinement.hpp"
#include "solver/inspect.hpp"
#include "solver/session.hpp"
#include "tests/check.hpp"

namespace maillon {
namespace {

Position scattered(int cols, int rows, int empty, std::mt19937& random) {
  std::vector<Cell> order(cols * rows);
  for (Cell cell = 0; cell < cols * rows; ++cell) order[cell] = cell;
  std::ranges::shuffle(order, random);
  Position position{cols, rows, {}, Color(random() % 2)};
  const Geometry<6> board(cols, rows);
  for (int i = empty; i < cols * rows; ++i) {
    const Color color = Color(i % 2);
    if (!board.connects(color, position.stones[color].with(order[i])))
      position.stones[color].add(order[i]);
  }
  return position;
}

Color minimax(const Position& position, const Geometry<6>& board) {
  const Color mover = position.to_move;
  if (!board.connects(mover, position.stones[mover] | position.empty())) return opponent(mover);
  if (board.connects(mover, position.stones[mover])) return mover;
  for (Cell move : position.empty())
    if (minimax(position.after(move), board) == mover) return mover;
  return opponent(mover);
}

TEST(solver_agrees_with_minimax) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Position position = scattered(2 + random() % 3, 2 + random() % 3, 5, random);
    const Geometry<6> board(position.cols, position.rows);
    Monitor monitor;
    const auto found = Session::open(Problem::of(position), 1 << 20)->solve({}, ~0ULL, 1, monitor);
    CHECK(found && found->winner == minimax(position, board));
    if (found->key != no_cell)
      CHECK(minimax(position.after(found->key), board) == position.to_move);
  }
}

TEST(solver_confinement_keeps_no_result_that_leans_on_a_gift) {
  const Arena<1> arena(Problem::of(Position{4, 4, {}, white}));
  const auto column = [](int c) { return Bits<1>{{0x1111ULL << c}}; };
  Node<1> node;
  node.state = arena.start;
  node.used[black] = column(0);
  CHECK(!Confinement<1>::of(node, arena));
  node.effort = {100, 1};
  auto guess = Confinement<1>::of(node, arena);
  CHECK(guess && guess->loser() == white && guess->state().empty == column(0));
  CHECK(column(3).within(guess->state().stones[white]));

  const Bits<1> row{{0xf}};
  CHECK(!guess->carries_over({white, {0, {row, {}, 0, 3, {}}}}));
  CHECK(guess->carries_over({black, {no_cell, {{}, column(0), 0, 12, {}}}}));
  CHECK(guess->widen(row) && guess->state().empty == column(0).with(1));
  CHECK(!guess->widen(column(0)));
}

TEST(solver_cuts_a_lemma_only_at_a_group_that_all_its_ways_pass) {
  const Arena<1> arena(Problem::of(Position{3, 3, {}, black}));
  const Graph<1>& graph = arena.graph[black];
  constexpr Cell b1 = 1, c1 = 2, a2 = 3, b2 = 4, a3 = 6, b3 = 7;
  const Bits<1> north = Bits<1>::single(b1).with(c1), south = Bits<1>::single(a3).with(b3);
  const auto halves = [&](Bits<1> carrier) {
    std::vector<Bits<1>> found;
    const Lemma<1> whole{graph.ends().with(b2), carrier, graph.end(0), graph.end(1), {}};
    Half<1>::for_each(graph, whole, [&](const Half<1>& half) { found.push_back(half.carrier); });
    return found;
  };
  CHECK(halves(north | south) == (std::vector{north, south}));
  CHECK(halves((north | south).with(a2)) == (std::vector{north, south}));

  Prover<1> prover(graph, black, nullptr);
  const Lemma<1> whole{graph.ends().with(b2), north | south, graph.end(0), graph.end(1), {}};
  const Bits<1> stones = Bits<1>::single(b2).with(graph.end(0));
  CHECK(prover.part(whole, {stones, north, b2, graph.end(0), {}}).carrier == north);
  bool refused = false;
  try {
    prover.part(whole, {stones, north.without(c1), b2, graph.end(0), {}});
  } catch (const std::logic_error&) {
    refused = true;
  }
  CHECK(refused);
}

TEST(solver_looks_at_every_size_of_board) {
  std::mt19937 random(3);
  for (int side = 1; side <= max_side; ++side) {
    const Position position = scattered(side, 1 + random() % max_side, side * side / 2, random);
    const Assessment found = assess(position);
    CHECK(found.winner.has_value() != found.candidates.any());
    CHECK((found.candidates | found.carrier).within(position.empty()));
    CHECK(!inferior_cells(position).dead.meets(found.candidates));
    const int edge = position.cells();
    for (const Survey::Link& link : Survey(position, black).between(edge, edge + 1))
      CHECK(link.carrier.within(position.empty()));
  }
  CHECK(assess(Position{max_side, max_side, {}, black}).candidates.count() > 300);
}

TEST(solver_threads_share_a_cramped_table_and_a_log) {
  const Problem problem = Problem::of(Position{6, 6, {}, black});
  StepLog log(problem.cells() + 2, 1 << 12, Spool{});
  const auto session = Session::open(problem, 1 << 16, {.log = &log, .keep_lemmas = true});
  Monitor monitor(Monitor::forever, [&] { return session->open_moves().any(); });
  constexpr Cell a2 = 6;  // loses, as the published map of the 6x6 openings has it
  const std::optional<Result> result = session->solve({a2}, ~0ULL, 3, monitor);
  CHECK(result && result->winner == white);

  ProofText text(log, {result->citation});
  CHECK(text.next_piece(1 << 20).find(" split ") != std::string::npos);
  CHECK(text.finished() && text.citations().size() == 1);

  const auto heir = Session::open(problem, 1 << 24, {.log = &log});
  heir->give_lemmas(session->take_lemmas());
  CHECK(heir->solve({a2}, 1, 1, monitor).has_value());
}

TEST(solver_jobs_come_back_in_any_order_or_not_at_all) {
  const Problem problem = Problem::of(Position{6, 6, {}, black});
  StepLog log(problem.cells() + 2, 1 << 12, Spool{});
  const auto session = Session::open(problem, 1 << 22, {.log = &log});
  std::mt19937 random(4);
  Monitor monitor;
  std::vector<Session::Job> out;
  constexpr Cell a2 = 6;
  std::optional<Result> result;
  int reports = 0;
  while (!(result = session->solve({a2}, 0, 1, monitor))) {
    for (std::optional<Session::Job> job; out.size() < 4 && (job = session->lease());)
      out.push_back(*job);
    if (out.empty()) continue;
    std::swap(out[random() % out.size()], out.back());
    const bool lost = random() % 4 == 0 || session->moot(out.back().number);
    reports += !lost;
    session->finish(out.back().number, lost ? std::vector<std::uint64_t>{}
                                            : Session::work(out.back().words, 8, 1 << 20, monitor));
    out.pop_back();
  }
  CHECK(result->winner == white && reports > 3);
  CHECK(log.uses(std::array{result->citation.step}).size() > 100);
}

TEST(solver_index_forgets_the_idle_lemmas_first) {
  using Set = Bits<1>;
  LemmaIndex<1> index(64, 3000);
  const auto holds = [&](Cell cell) {
    LemmaIndex<1>::Query query{Set::below(64).without(cell), {}, {}};
    for (Place place : query.barred) query.mesh.barred.push_back(std::int16_t(place));
    bool found = false;
    index.find(query, [&](const Lemma<1>&) { found = true; });
    return found;
  };
  for (Cell cell = 0; cell < 60; ++cell) {
    index.add({{Set::single(cell), {}, 0, 0, {}}, 2, std::uint64_t(cell)});
    CHECK(holds(0));
  }
  CHECK(!holds(1) && holds(59));
}

TEST(solver_sieve_equals_its_definition) {
  std::mt19937_64 random(5);
  const auto sparse = [&] { return Bits<1>{{random() & random() & random() & 0xffff}}; };
  Sieve sieve(16);
  std::vector<std::array<Bits<1>, 2>> lemmas;
  int passed = 0;
  while (std::ssize(lemmas) < Sieve::capacity) {
    const auto [stones, carrier] = lemmas.emplace_back(std::array{sparse(), sparse()});
    sieve.add(stones, carrier);
    const Sieve::Lemmas found = sieve.sift({{0, 5}, {1, 2, 3, 9, 15}, {{6, 7}}});
    CHECK(found.within(Sieve::Lemmas::below(int(lemmas.size()))));
    const Bits<1> used = stones | carrier;
    const bool passes = !used.has(0) && !used.has(5) && !(used.has(6) && used.has(7)) &&
                        (stones & Bits<1>{{0b1000'0010'0000'1110}}).count() <= 1;
    CHECK(found.has(int(lemmas.size()) - 1) == passes);
    CHECK(found.count() == (passed += passes));
  }
}

}  // namespace
}  // namespace maillon
