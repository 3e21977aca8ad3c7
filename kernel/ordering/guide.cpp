#include "ordering/guide.hpp"

#include <algorithm>
#include <stdexcept>

namespace maillon {
namespace {

constexpr int first_size = (Guide::inputs + 1) * Guide::hidden;
constexpr int second_size = (2 * Guide::hidden + 1) * Guide::hidden;
constexpr int third_size = (Guide::hidden + 1) * Guide::outputs;

// Each sum has a fixed order, so that vector and scalar code agree to the last bit.
template <std::size_t Inputs, std::size_t Outputs>
std::array<float, Outputs> accumulate(std::array<float, Outputs> sums,
                                      const std::array<float, Inputs>& input,
                                      const float* weights) {
  for (float level : input) {
    // Left as a loop, it is vectorised across the outputs, which then stay in registers.
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Outputs; ++i) sums[i] += level * weights[i];
    weights += Outputs;
  }
  return sums;
}

template <std::size_t Count>
std::array<float, Count> copy_of(const float* numbers) {
  std::array<float, Count> copy;
  std::copy_n(numbers, Count, copy.begin());
  return copy;
}

Guide::Hidden rectified(Guide::Hidden levels) {
  for (float& level : levels) level = level > 0 ? level : 0;
  return levels;
}

}  // namespace

Guide::Guide(std::span<const float> weights) : weights_(weights.begin(), weights.end()) {
  if (weights.size() != first_size + second_size + third_size)
    throw std::invalid_argument("the guide has the wrong number of weights");
}

const Guide& Guide::shipped() {
  static constexpr float weights[first_size + second_size + third_size] = {
#include "ordering/guide_weights.inc"
  };
  static const Guide guide(weights);
  return guide;
}

void Guide::guess(std::span<const Features> moves, std::vector<Hidden>& scratch,
                  std::vector<Guess>& guesses) const {
  const float *first = weights_.data(), *second = first + first_size, *third = second + second_size;
  scratch.clear();
  guesses.clear();
  Hidden peaks{};
  for (const Features& features : moves) {
    scratch.push_back(rectified(accumulate(copy_of<hidden>(second - hidden), features, first)));
    for (int i = 0; i < hidden; ++i) peaks[i] = std::max(peaks[i], scratch.back()[i]);
  }
  const Hidden context =
      accumulate(copy_of<hidden>(third - hidden), peaks, second + hidden * hidden);
  for (const Hidden& levels : scratch) {
    const auto out = accumulate(copy_of<outputs>(third + hidden * outputs),
                                rectified(accumulate(context, levels, second)), third);
    guesses.push_back({out[0], out[1], out[2], out[3]});
  }
}

}  // namespace maillon
