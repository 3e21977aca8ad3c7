// The root follows Danihelka, Guez, Schrittwieser and Silver's Gumbel search, which improves on
// the prior even with a handful of simulations.
#include "network/selfplay.hpp"

#include "network/evaluator.hpp"
#include "search/hex.hpp"
#include "search/search.hpp"

namespace maillon::network {
namespace {

using namespace self_play;
using search::Outcome;
using search::Random;
using Search = search::Search<search::Hex, Evaluator>;

constexpr int root_only = 1 << 30;  // No other node gets the visits to be examined.

bool evaluated(const Search::Edge& edge) { return edge.child && edge.child->visits > 0; }

// What the search has made of the root's moves, as logits.
class Improvement {
 public:
  explicit Improvement(const Search::Vertex& root) {
    float lowest = 1, highest = -1, sampled = 0, total = 0;
    for (int rank = 0; rank < root.reached; ++rank) {
      const Search::Edge& edge = root.edges[rank];
      if (!evaluated(edge)) continue;
      const float value = -edge.child->value;
      lowest = std::min(lowest, value), highest = std::max(highest, value);
      if (rank >= favourites) ++sampled, total += value;
    }
    // The moves that chance drew speak for those that it did not. Given the position's own value,
    // these would all pass for good ones.
    untried_ = sampled > 0 ? total / sampled : std::min(lowest, root.estimate);
    const float range = std::max(highest - lowest, 0.0f) + least_range;
    logits_per_value_ = std::max(logit_range / range, least_logits_per_value);
  }

  float logit(const Search::Edge& edge) const {
    const bool refuted = edge.child && edge.child->outcome == Outcome::win;
    const float value = evaluated(edge) ? -edge.child->value : untried_;
    return std::log(edge.prior) + logits_per_value_ * value - (refuted ? 30 : 0);
  }

 private:
  float untried_, logits_per_value_;
};

// Samples moves without replacement, and halves them by their value until one is left. When not
// `exploring`, chance only adds candidates to the favourites, and the best of all is played: the
// value that the network learns is then that of careful play.
Cell halve(Search& search, int simulations, bool exploring, Random& random) {
  struct Candidate {
    const Search::Edge* edge;
    float noise, score;
  };
  const Search::Vertex& root = search.root();
  std::vector<Candidate> candidates;
  for (const auto& edge : root.edges) {
    const float noise = random.gumbel();
    const bool favourite = !exploring && candidates.size() < favourites;
    const float score =
        favourite ? std::numeric_limits<float>::max() : std::log(edge.prior) + noise;
    candidates.push_back({&edge, exploring ? noise : 0, score});
  }
  const auto keep_best = [&](std::size_t count) {
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::score);
    candidates.resize(std::min(count, candidates.size()));
  };
  keep_best(considered);
  for (int rounds = std::bit_width(candidates.size() - 1); rounds > 0; --rounds) {
    const int each = std::max(1, simulations / rounds / int(candidates.size()));
    for (const Candidate& candidate : candidates)
      for (int i = 0; i < each; ++i, --simulations) search.visit(candidate.edge->move);
    const Improvement improved(root);
    for (Candidate& candidate : candidates)
      candidate.score = improved.logit(*candidate.edge) + candidate.noise;
    keep_best((candidates.size() + 1) / 2);
  }
  return candidates[0].edge->move;
}

// Writes the policy target, which the noise of `halve` does not enter, and returns its value
// over the moves that were tried.
float improve_policy(const Search::Vertex& root, float* policy) {
  if (root.proved()) {
    if (root.outcome == Outcome::win && root.best != no_cell) policy[root.best] = 1;
    return root.value;
  }
  const Improvement improved(root);
  float highest = improved.logit(root.edges[0]), total = 0, tried = 0, value = 0;
  for (const auto& edge : root.edges) highest = std::max(highest, improved.logit(edge));
  for (const auto& edge : root.edges)
    total += policy[edge.move] = std::exp(improved.logit(edge) - highest);
  for (const auto& edge : root.edges) {
    const float share = policy[edge.move] /= total;
    if (evaluated(edge)) tried += share, value -= share * edge.child->value;
  }
  return tried > 0 ? value / tried : root.estimate;
}

// One random stone in half of the games, and two or three in the others. The more even they look,
// the likelier they are to be kept.
std::vector<Cell> draw_opening(const Network& network, int size, Random& random) {
  Workspace workspace;
  Prediction prediction;
  const int stones = std::min(std::max(1, random.below(4)), size - 1);
  for (;;) {
    Position position{size, size};
    std::vector<Cell> moves;
    while (int(moves.size()) < stones) {
      const Cell cell = random.below(size * size);
      if (!position.empty().has(cell)) continue;
      moves.push_back(cell);
      position = position.after(cell);
    }
    network.predict(position, workspace, prediction);
    const double evenness = 1 - std::abs(prediction.value);
    if (random.uniform() < 0.05 + evenness * evenness) return moves;
  }
}

}  // namespace

PlayedGame play_game(std::shared_ptr<const Network> network, const SelfPlay& settings,
                     Monitor& monitor) {
  Random random(settings.seed);
  PlayedGame game;
  game.moves = draw_opening(*network, settings.size, random);
  game.opening = int(game.moves.size());
  Position position{settings.size, settings.size};
  for (Cell move : game.moves) position = position.after(move);

  Search search(search::Hex(settings.size, settings.size), Evaluator(network, softness),
                settings.play_out ? 0 : root_only, random.next(), rule);
  const std::size_t exploring_plies = 1 + random.below(settings.size);
  for (int agreed = 0; !monitor.should_stop();) {
    search.set_root(position);
    const Search::Vertex& root = search.root();
    const bool exploring = game.values.size() < exploring_plies;
    const Cell move =
        root.proved() ? no_cell : halve(search, settings.simulations, exploring, random);
    game.policies.resize(game.policies.size() + position.cells());
    const float value = improve_policy(root, &*(game.policies.end() - position.cells()));
    game.values.push_back(value);

    const Color leader = value > 0 ? position.to_move : opponent(position.to_move);
    agreed = std::abs(value) < hopeless ? 0 : leader == game.winner ? agreed + 1 : 1;
    game.winner = leader;
    if (root.proved() || (!settings.play_out && agreed >= hopeless_plies)) break;
    game.moves.push_back(move);
    position = position.after(move);
  }
  return game;
}

}  // namespace maillon::network
