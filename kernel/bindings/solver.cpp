// The solver, for Python. Sets of cells are lists here, and a colour is whether it is White.
#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>

#include <cstring>

#include "bindings/common.hpp"
#include "lemmas/proof_text.hpp"
#include "ordering/journal.hpp"
#include "solver/inspect.hpp"
#include "solver/session.hpp"

namespace maillon::bindings {
namespace {

using namespace nb::literals;
using Cells = std::vector<int>;

std::optional<Cell> optional_cell(Cell cell) {
  return cell == no_cell ? std::nullopt : std::optional(cell);
}

nb::bytes to_bytes(const std::vector<std::uint64_t>& words) {
  return nb::bytes(words.data(), words.size() * sizeof(std::uint64_t));
}

std::vector<std::uint64_t> to_words(const nb::bytes& bytes) {
  std::vector<std::uint64_t> words(bytes.size() / sizeof(std::uint64_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(words[0]));
  return words;
}

// The position's stones of one colour are the prover's; those of the other are the cutter's.
// Given `sides`, the cutter must join those two sets of cells, which a `mirror` must exchange.
Problem connection_problem(const Position& position, bool white_proves, std::array<int, 2> ends,
                           const Cells& edges, const Cells& carrier,
                           const std::optional<std::array<Cells, 2>>& sides, const Cells& mirror) {
  const Color prover = Color(white_proves), cutter = opponent(prover);
  const int cells = position.cells();
  Problem problem = Problem::of(position);
  problem.whole_board = false;
  problem.empty = to_set(carrier, cells) & position.empty();
  problem.stones[prover] = position.stones[prover] | to_set(edges, cells + 2);
  if (!to_set({ends[0], ends[1]}, cells + 2).within(problem.stones[prover]))
    throw std::invalid_argument("an end is not among the prover's stones");
  problem.goals[prover]->ends = ends;
  if (sides)
    problem.goals[cutter]->along = {to_set((*sides)[0], cells), to_set((*sides)[1], cells)};
  else
    problem.goals[cutter].reset();
  if (!mirror.empty() &&
      (!sides || std::ssize(mirror) != cells || to_set(mirror, cells).count() != cells))
    throw std::invalid_argument("this is not a mirror of the board");
  problem.mirror = mirror;
  problem.cutter = cutter;
  return problem;
}

void bind_log(nb::module_& module) {
  nb::class_<StepLog>(module, "StepLog")
      .def(
          "__init__",
          [](StepLog* log, const Problem& problem, std::size_t memory_bytes, nb::object shelf,
             std::uint64_t size) {
            const Spool::Shelf callbacks{
                [shelf](std::size_t index, const Spool::Block& block) {
                  shelf.attr("put")(index, to_bytes(block));
                },
                [shelf](std::size_t index) {
                  return to_words(nb::cast<nb::bytes>(shelf.attr("get")(index)));
                }};
            new (log) StepLog(problem.cells() + 2, memory_bytes, Spool(callbacks, size));
          },
          "problem"_a, "memory_bytes"_a, "shelf"_a, "size"_a)
      .def("shelve", &StepLog::shelve, "tail_too"_a);

  nb::class_<ProofText>(module, "ProofText")
      .def(
          "__init__",
          [](ProofText* text, StepLog& log, const std::vector<Result>& results,
             std::string symmetry) {
            std::vector<Citation> roots;
            for (const Result& result : results) roots.push_back(result.citation);
            new (text) ProofText(log, std::move(roots), std::move(symmetry));
          },
          "log"_a, "results"_a, "symmetry"_a, nb::keep_alive<1, 2>())
      .def_prop_ro("finished", &ProofText::finished)
      .def_prop_ro("citations", &ProofText::citations)
      .def("next_piece", [](ProofText& text, std::size_t most_steps) {
        const std::string piece = text.next_piece(most_steps);
        return nb::bytes(piece.data(), piece.size());
      });
}

void bind_search(nb::module_& module) {
  nb::class_<Problem>(module, "Problem")
      .def_static("of", &Problem::of, "position"_a)
      .def_static("connection", connection_problem, "position"_a, "white_proves"_a, "ends"_a,
                  "edges"_a, "carrier"_a, "sides"_a.none(), "mirror"_a);

  nb::class_<Result>(module, "Result")
      .def_prop_ro("white_wins", [](const Result& result) { return result.winner == white; })
      .def_prop_ro("key", [](const Result& result) { return optional_cell(result.key); })
      .def_prop_ro("carrier", [](const Result& result) { return to_list(result.carrier); });

  nb::class_<Session>(module, "Session")
      .def_static(
          "open",
          [](const Problem& problem, std::size_t memory_bytes, StepLog* log, bool keep_lemmas) {
            return Session::open(problem, memory_bytes, {.log = log, .keep_lemmas = keep_lemmas});
          },
          "problem"_a, "memory_bytes"_a, "log"_a.none(), "keep_lemmas"_a, nb::keep_alive<0, 3>())
      .def(
          "solve",
          [](Session& session, const Cells& moves, std::optional<std::uint64_t> max_nodes,
             int threads, std::optional<double> seconds, nb::handle heartbeat) {
            return monitored(seconds, heartbeat, [&](Monitor& monitor) {
              return session.solve(moves, max_nodes.value_or(~std::uint64_t{0}),
                                   std::max(1, threads), monitor);
            });
          },
          "moves"_a, "max_nodes"_a.none(), "threads"_a, "seconds"_a.none(), "heartbeat"_a.none())
      .def("take_lemmas", [](Session& session) { return to_bytes(session.take_lemmas()); })
      .def("give_lemmas",
           [](Session& session, const nb::bytes& lemmas) { session.give_lemmas(to_words(lemmas)); })
      .def("lease",
           [](Session& session) -> std::optional<std::pair<int, nb::bytes>> {
             const std::optional<Session::Job> job = session.lease();
             if (!job) return std::nullopt;
             return std::pair(job->number, to_bytes(job->words));
           })
      .def_static(
          "work",
          [](const nb::bytes& job, std::uint64_t max_nodes, std::size_t memory_bytes,
             nb::handle heartbeat) {
            const std::vector<std::uint64_t> words = to_words(job);
            return to_bytes(monitored(std::nullopt, heartbeat, [&](Monitor& monitor) {
              return Session::work(words, max_nodes, memory_bytes, monitor);
            }));
          },
          "job"_a, "max_nodes"_a, "memory_bytes"_a, "heartbeat"_a.none())
      .def("moot", &Session::moot)
      .def("finish", [](Session& session, int job,
                        const nb::bytes& report) { session.finish(job, to_words(report)); })
      .def_prop_ro("nodes", &Session::nodes)
      .def("open_moves", [](Session& session) { return to_list(session.open_moves()); });
}

void bind_inspection(nb::module_& module) {
  module.def(
      "inferior_cells",
      [](const Position& position) {
        const InferiorCells found = inferior_cells(position);
        const auto listed = [](const std::vector<std::pair<Cell, CellSet>>& entries) {
          std::vector<std::pair<Cell, Cells>> result;
          for (const auto& [cell, others] : entries) result.emplace_back(cell, to_list(others));
          return result;
        };
        return std::tuple(to_list(found.dead), to_list(found.captured[black]),
                          to_list(found.captured[white]), listed(found.vulnerable),
                          listed(found.dominated));
      },
      "position"_a);

  nb::class_<Survey>(module, "Survey")
      .def(
          "__init__",
          [](Survey* survey, const Position& position, bool for_white) {
            const nb::gil_scoped_release released;
            new (survey) Survey(position, Color(for_white));
          },
          "position"_a, "for_white"_a)
      .def(
          "between",
          [](const Survey& survey, int one, int other) {
            static constexpr const char* rules[] = {"base", "or", "base", "and", "or"};
            std::vector<std::tuple<Cells, std::optional<Cell>, const char*>> links;
            for (const Survey::Link& link : survey.between(one, other))
              links.emplace_back(to_list(link.carrier), optional_cell(link.key), rules[link.kind]);
            return links;
          },
          "one"_a, "other"_a);
}

void bind_guide(nb::module_& module) {
  module.attr("GUIDE_INPUTS") = Guide::inputs;
  module.attr("GUIDE_HIDDEN") = Guide::hidden;
  module.def(
      "study",
      [](const Position& position, const std::vector<float>& weights, std::uint64_t max_nodes) {
        const Guide guide(weights);
        Journal journal;
        const auto session = Session::open(Problem::of(position), std::size_t{1} << 30,
                                           {.guide = &guide, .journal = &journal});
        const bool solved = monitored(std::nullopt, nb::none(), [&](Monitor& monitor) {
          return session->solve({}, max_nodes, 1, monitor).has_value();
        });
        return std::tuple(solved, session->nodes(),
                          nb::bytes(journal.rows.data(), journal.rows.size() * sizeof(float)));
      },
      "position"_a, "weights"_a, "max_nodes"_a);
}

const Submodule solver("solver", [](nb::module_& module) {
  bind_search(module);
  bind_log(module);
  bind_inspection(module);
  bind_guide(module);
});

}  // namespace
}  // namespace maillon::bindings
