// Depth-first proof-number search, focused on the most promising moves, with Pawlewicz and Lew's
// 1 + epsilon thresholds.
#pragma once

#include <array>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "core/monitor.hpp"
#include "solver/confinement.hpp"
#include "solver/tree.hpp"

namespace maillon {

template <int Words>
class Dfpn {
 public:
  // Searches until the position is solved, `max_nodes` more positions are analysed, or the monitor
  // says to stop. What one call learns serves the next.
  static std::optional<Proved<Words>> solve(Tree<Words>& tree, const State<Words>& state,
                                            std::uint64_t max_nodes, int threads,
                                            Monitor& monitor) {
    Dfpn search(tree, max_nodes, threads > 1);
    if (!tree.plant(state).outcome) search.run(threads, monitor);
    return tree.outcome();
  }

 private:
  using Child = typename Node<Words>::Child;
  static constexpr float unbounded = Tree<Words>::unbounded;

  // A child may become this much worse than the next best before the search leaves it.
  static constexpr float epsilon = 0.2f;
  // A node that was last seen this many nodes ago may find news in the index.
  static constexpr std::uint64_t stale_after = 300;

  // Confinements nest this deep, and those of one depth may have this multiple of the nodes of the
  // depth outside them, which bounds what wrong guesses can cost.
  static constexpr int deepest = 3;
  static constexpr std::uint64_t confined_share = 4, least_confined_nodes = 400, least_slice = 16;

  struct Worker : Tree<Words>::Worker {
    Monitor* monitor;  // only the calling thread has one
    std::uint64_t return_at = ~std::uint64_t{0};
    int depth = 0;  // of the confinements that it is in
    std::array<std::uint64_t, deepest + 1> nodes_at_depth{};
  };

  Dfpn(Tree<Words>& tree, std::uint64_t max_nodes, bool shared)
      : tree_(tree),
        last_node_(tree.nodes() + std::min(max_nodes, ~std::uint64_t{0} - tree.nodes())),
        shared_(shared) {}

  bool spent() const { return stopped_ || tree_.nodes() >= last_node_; }

  void run(int threads, Monitor& monitor) {
    tree_.analyst(threads - 1);
    std::exception_ptr failure;
    const auto work = [&](int index) {
      Worker worker{tree_.worker(index), index == 0 ? &monitor : nullptr};
      try {
        while (!tree_.root()->outcome && !spent()) {
          // With company, a thread comes back now and then to see what the others have found.
          if (shared_) worker.return_at = worker.nodes + 64;
          visit(worker, *tree_.root(), {unbounded, unbounded});
        }
      } catch (...) {
        if (!worker.lock) worker.lock.lock();
        failure = std::current_exception();
      }
      stopped_ = true;
    };
    std::vector<std::thread> helpers;
    for (int index = 1; index < threads; ++index) helpers.emplace_back(work, index);
    work(0);
    for (std::thread& helper : helpers) helper.join();
    if (failure) std::rethrow_exception(failure);
  }

  // Works below a node until it is solved or one of its efforts reaches the bound.
  void visit(Worker& worker, Node<Words>& node, Effort bound) {
    ++node.visitors;
    if (tree_.nodes() - node.refreshed > stale_after) tree_.refresh(worker, node);
    for (bool first = true;; first = false) {
      tree_.update(worker, node);
      if (node.outcome) break;
      Tree<Words>::appraise(node);
      if (!first && (node.effort.win >= bound.win || node.effort.loss >= bound.loss)) break;
      if (spent() || worker.nodes >= worker.return_at) break;

      if (const auto confinement = due_confinement(worker, node)) {
        confine(worker, node, *confinement);
        continue;
      }

      const auto [child, runner_up] = choose(node);
      const Cell move = child->move;
      const Effort child_bound{bound.loss - (node.effort.loss - child->effort.win),
                               std::min(bound.win, runner_up * (1 + epsilon) + 0.001f)};
      const std::uint64_t before = worker.nodes;
      ++child->visitors;
      Node<Words>* next = child->node;
      if (next) {
        visit(worker, *next, node.shortcut ? bound : child_bound);
      } else {
        poll(worker);
        next = &tree_.reach(worker, node, move);
        worker.nodes_at_depth[worker.depth] += worker.nodes - before;
      }
      for (Color color : {black, white}) node.used[color] |= next->used[color];
      node.work += worker.nodes - before;
      // Other threads may have refuted moves meanwhile.
      if (Child* same = node.child(move)) {
        same->node = next;
        --same->visitors;
      }
    }
    --node.visitors;
  }

  std::optional<Confinement<Words>> due_confinement(const Worker& worker, const Node<Words>& node) {
    if (node.work < node.confine_at || node.shortcut || worker.depth == deepest) return {};
    const std::uint64_t* nodes = &worker.nodes_at_depth[worker.depth];
    if (nodes[1] > confined_share * nodes[0]) return {};
    return Confinement<Words>::of(node, tree_.knowledge().arena);
  }

  // Tries to settle a node in a region, which widens until it wins or the nodes run out. Even a
  // failure leaves the winner's lemmas in the index.
  void confine(Worker& worker, Node<Words>& node, Confinement<Words> confinement) {
    const std::uint64_t start = worker.nodes, return_at = worker.return_at,
                        end = start + least_confined_nodes + confined_share * node.work;
    node.confine_at = confined_share * node.work;
    ++worker.depth;
    for (bool goes_on = true; goes_on && !node.outcome && !spent() && worker.nodes < end;) {
      const State<Words> state = confinement.state();
      poll(worker);
      Node<Words>& confined = tree_.reach(worker, state, node.last_move);
      pursue(worker, confined, confinement, end);
      if (!confined.outcome) {
        goes_on = confinement.widen(confined.used[confinement.loser()]);
        continue;
      }
      worker.analyst.fill(state);
      const Proved<Words> outcome = worker.analyst.unfill(*confined.outcome);
      if (confinement.carries_over(outcome)) tree_.settle(worker, node, outcome);
      goes_on = confinement.widen(outcome.option.lemma.stones);
    }
    --worker.depth;
    worker.return_at = return_at;
    node.work += worker.nodes - start;
    node.confine_at += worker.nodes - start;
    tree_.refresh(worker, node);
  }

  // A narrow loss is as hard to prove as a narrow win, so this gives up once one looks likely.
  void pursue(Worker& worker, Node<Words>& node, const Confinement<Words>& confinement,
              std::uint64_t end) {
    for (const std::uint64_t start = worker.nodes;
         !node.outcome && !spent() && worker.nodes < end;) {
      worker.return_at = worker.nodes + std::max(least_slice, (worker.nodes - start) / 3);
      node.used[confinement.loser()] = {};  // The latest fights tell best where room is lacking.
      visit(worker, node, {unbounded, unbounded});
      if (confinement.looks_lost(node)) break;
    }
  }

  // A heartbeat may take its time, and may ask the tree about itself.
  void poll(Worker& worker) {
    if (!worker.monitor) return;
    worker.lock.unlock();
    if (worker.monitor->should_stop()) stopped_ = true;
    worker.lock.lock();
  }

  struct Choice {
    Child* child = nullptr;
    float runner_up = unbounded / 4;
  };

  // The move that is likeliest to win soon, and less so for each thread that is in it.
  static Choice choose(Node<Words>& node) {
    Choice choice;
    float least = unbounded / 4;
    for (Child& child : Tree<Words>::focus(node)) {
      const float cost = child.effort.loss * (1 + child.visitors);
      if (cost < least) {
        choice = {&child, least};
        least = cost;
      } else {
        choice.runner_up = std::min(choice.runner_up, cost);
      }
    }
    return choice;
  }

  Tree<Words>& tree_;
  const std::uint64_t last_node_;
  const bool shared_;
  std::atomic<bool> stopped_ = false;
};

}  // namespace maillon
