// A very small network that guesses which move is quickest to prove, and what each will cost.
// maillon/training/guide.py is the same network in PyTorch.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace maillon {

class Guide {
 public:
  static constexpr int inputs = 88, hidden = 64, outputs = 4;
  using Features = std::array<float, inputs>;

  // For one move. The costs are logarithms of one plus a count of nodes.
  struct Guess {
    float preference;  // log-odds among the moves
    float winning_cost, refuting_cost;
    float value;  // its mean over the moves is the log-odds that the position is won
  };

  // Three layers, each as weights by input and then biases; the second layer has its pooled inputs
  // after its own. Throws std::invalid_argument if there are too many or too few.
  explicit Guide(std::span<const float> weights);
  static const Guide& shipped();

  using Hidden = std::array<float, hidden>;
  void guess(std::span<const Features> moves, std::vector<Hidden>& scratch,
             std::vector<Guess>& guesses) const;

 private:
  std::vector<float> weights_;
};

}  // namespace maillon
