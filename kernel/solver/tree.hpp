// The positions that a search has reached, and how what is learnt of one passes to its parents.
#pragma once

#include <atomic>
#include <limits>
#include <memory>
#include <mutex>
#include <vector>

#include "core/brief_mutex.hpp"
#include "solver/analyst.hpp"
#include "solver/table.hpp"

namespace maillon {

// One lock guards the nodes. A thread lets go of it to analyse a new position, which is nearly all
// of its work.
template <int Words>
class Tree {
 public:
  using Set = Bits<Words>;
  using Child = typename Node<Words>::Child;
  static constexpr float unbounded = std::numeric_limits<float>::max();

  // A thread, which holds the lock between calls.
  struct Worker {
    Analyst<Words>& analyst;
    std::unique_lock<BriefMutex> lock;
    std::uint64_t nodes = 0;  // that it has analysed
  };

  Tree(const Problem& problem, std::size_t memory_bytes, const Aids& aids)
      : knowledge_(problem, aids, memory_bytes),
        table_bytes_(std::size_t(double(memory_bytes) * table_share)) {}

  Knowledge<Words>& knowledge() { return knowledge_; }
  std::uint64_t nodes() const { return nodes_; }
  void count(std::uint64_t nodes) { nodes_ += nodes; }

  // Making an analyst is not safe while a search runs.
  Analyst<Words>& analyst(int thread) {
    while (std::ssize(analysts_) <= thread)
      analysts_.push_back(std::make_unique<Analyst<Words>>(knowledge_));
    return *analysts_[thread];
  }
  Worker worker(int thread) { return {analyst(thread), std::unique_lock(mutex_)}; }

  // Makes a position the one being solved. Its node stays until the next call.
  Node<Words>& plant(const State<Words>& state) {
    Worker first = worker(0);
    if (root_) --root_->visitors;
    root_ = nullptr;
    root_ = &reach(first, root_state_ = state, no_cell);
    ++root_->visitors;
    open_moves_ = root_->threats.open();
    return *root_;
  }
  Node<Words>* root() const { return root_; }

  // The outcome of that position, if it is known.
  std::optional<Proved<Words>> outcome() {
    if (!root_->outcome) return std::nullopt;
    analyst(0).fill(root_state_);
    return analyst(0).unfill(*root_->outcome);
  }

  // Its moves that are not yet refuted.
  Set open_moves() {
    const std::lock_guard lock(mutex_);
    return open_moves_;
  }

  // The node after a move, which is analysed if it is new.
  Node<Words>& reach(Worker& worker, const Node<Words>& node, Cell move) {
    return reach(worker, node.after(move), node.shortcut ? node.last_move : move);
  }

  Node<Words>& reach(Worker& worker, const State<Words>& unfilled, Cell last_move) {
    worker.lock.unlock();
    const State<Words> state = worker.analyst.fill(unfilled);
    worker.lock.lock();
    if (Node<Words>* known = table_.find(state)) return *known;

    worker.lock.unlock();
    std::unique_ptr<Node<Words>> fresh = worker.analyst.expand(last_move);
    worker.lock.lock();
    fresh->refreshed = ++nodes_;
    ++worker.nodes;
    if (Node<Words>* known = table_.find(state)) return *known;
    if (table_.bytes() > table_bytes_) table_.shed();
    if (!fresh->outcome) appraise(*fresh);
    return *table_.insert(std::move(fresh));
  }

  // Gives a node an outcome that was found elsewhere.
  void settle(Worker& worker, Node<Words>& node, const Proved<Words>& outcome) {
    if (node.outcome) return;
    node.used[outcome.winner] = {};
    node.note_use(outcome.winner, outcome.option);
    advance(worker, node, [&] { return outcome; });
  }

  // Asks the index again, which has grown since the node was made.
  void refresh(Worker& worker, Node<Words>& node) {
    if (node.outcome || node.shortcut) return;
    node.refreshed = nodes_;
    advance(worker, node, [&] { return worker.analyst.refresh(node); });
  }

  // Takes in all that has come to be known of a node's children.
  void update(Worker& worker, Node<Words>& node) {
    absorb_solved_children(worker, node);
    if (node.outcome || node.examined || node.shortcut || node.work < worth_examining) return;
    examine(worker, node);
    absorb_solved_children(worker, node);
  }

  // The moves that the search attends to: the first eighth, and one more. The focus moves on as
  // they are refuted.
  static std::span<Child> focus(Node<Words>& node) {
    if (node.children.empty()) throw std::logic_error("the solver has no move and no result");
    const std::size_t moves = node.children.size();
    return std::span(node.children).first(std::min(moves, 1 + (moves + 7) / 8));
  }

  // Sets the node's efforts from the children in its focus.
  static void appraise(Node<Words>& node) {
    node.effort = {unbounded / 4, 0};
    for (Child& child : focus(node)) {
      if (child.node) child.effort = child.node->effort;
      node.effort.win = std::min(node.effort.win, child.effort.loss);
      node.effort.loss = std::min(node.effort.loss + child.effort.win, 1e30f);
    }
    // After a shortcut, the same player is still to move.
    if (node.shortcut) node.effort = node.children[0].effort;
  }

 private:
  // Of the memory. The rest is for the index, the log, and what the allocator cannot reuse.
  static constexpr double table_share = 0.4;
  // By now a node has cost many times what a thorough search for connections will.
  static constexpr std::uint64_t worth_examining = 32;

  void absorb_solved_children(Worker& worker, Node<Words>& node) {
    const auto solved = [](const Child& child) { return child.node && child.node->outcome; };
    for (auto child = node.children.begin();
         (child = std::ranges::find_if(node.children, solved)) != node.children.end();) {
      const Proved<Words>& outcome = *child->node->outcome;
      const bool won = outcome.winner == node.state.to_move;
      if (Journal* journal = knowledge_.journal)
        journal->tried(node.state.hash(), child->move, won, child->node->work);
      if (won && !node.shortcut) knowledge_.experience.learn(node, child->move);
      advance(worker, node, [&] { return worker.analyst.absorb(node, child->move, outcome); });
    }
  }

  // The work is done on a copy, since other threads may change the node meanwhile.
  void examine(Worker& worker, Node<Words>& node) {
    node.examined = true;
    Node<Words> copy;
    copy.state = node.state;
    copy.threats = node.threats;
    const std::size_t known = copy.threats.options().size();
    worker.lock.unlock();
    worker.analyst.examine(copy);
    worker.lock.lock();
    if (node.outcome) return;
    advance(worker, node, [&] {
      if (copy.outcome) return copy.outcome;
      for (const Option<Words>& threat : std::span(copy.threats.options()).subspan(known))
        node.threats.add(threat);
      return worker.analyst.conclude(node);
    });
  }

  // Runs `progress`, which adds threats to the node and returns its outcome if that settles it.
  template <class Progress>
  void advance(Worker& worker, Node<Words>& node, Progress progress) {
    table_.edit(node, [&] {
      node.outcome = progress();
      if (node.outcome) {
        node.children = std::vector<Child>{};
        node.priors = std::vector<float>{};
        node.threats = {};
      }
      const Set open = node.threats.open();
      std::erase_if(node.children, [&](const Child& child) { return !open.has(child.move); });
    });
    if (&node == root_ && !node.outcome) open_moves_ = node.threats.open();
    if (!node.outcome) return;
    const auto& [winner, option] = *node.outcome;
    if (Journal* journal = knowledge_.journal)
      journal->solved(node.state.hash(), winner == node.state.to_move, node.work);
    // A lemma with no key is filed by the parent that it wins for.
    if (option.key == no_cell || !knowledge_.arena.connects[winner]) return;
    knowledge_.remember({winner, option.lemma, node.work}, nodes_);
    if (node.work >= worth_keeping) worker.analyst.learn(*node.outcome);
  }

  Knowledge<Words> knowledge_;
  std::size_t table_bytes_;
  std::vector<std::unique_ptr<Analyst<Words>>> analysts_;
  BriefMutex mutex_;
  Table<Words> table_;
  Node<Words>* root_ = nullptr;
  State<Words> root_state_;  // before fill-in
  Set open_moves_;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace maillon
