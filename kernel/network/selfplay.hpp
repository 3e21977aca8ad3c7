// Games of the network against itself, with what the search thought of each position.
#pragma once

#include "core/monitor.hpp"
#include "network/network.hpp"
#include "search/puct.hpp"

namespace maillon::network {

// Self-play on a GPU takes its numbers from here too.
namespace self_play {
constexpr int considered = 8;  // The moves that sequential halving starts from.
constexpr int favourites = considered / 2;
// Values shift logits, so that the best move tried gains `logit_range` on the worst. At a fixed
// rate, the close values of a large board's opening would leave its policy uniform.
constexpr float logit_range = 7, least_range = 0.04f, least_logits_per_value = 20;
// Targets are built on the prior. Unless it is flattened, it grows sharper with every generation.
constexpr float softness = 1.35f;
// Below the root a move has a handful of visits, which serve better in one line than in several.
constexpr search::Puct rule{.exploration = 0.5f};
constexpr float hopeless = 0.85f;  // A value that ends the game...
constexpr int hopeless_plies = 3;  // ...when it has held for this long.
}  // namespace self_play

struct SelfPlay {
  int size = 0;
  int simulations = 0;
  // Otherwise the game ends once it is proved, or once both players have long agreed who wins.
  bool play_out = false;
  std::uint64_t seed = 0;
};

// The first `opening` moves are random. `values` and `policies` have an entry for each position
// from there on, the last one included.
struct PlayedGame {
  std::vector<Cell> moves;
  int opening = 0;
  Color winner = black;
  std::vector<float> values;    // For the player to move, from -1 to 1.
  std::vector<float> policies;  // By position and cell. All zero where every move loses.
};

// A game that the monitor stops is cut short, and of no use.
PlayedGame play_game(std::shared_ptr<const Network> network, const SelfPlay& settings,
                     Monitor& monitor);

}  // namespace maillon::network
