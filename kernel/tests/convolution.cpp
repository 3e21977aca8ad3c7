// These need only convolution.cpp, and so also run on Arm under QEMU, and as WebAssembly.
#include <algorithm>

#include "tests/check.hpp"
#include "tests/layers.hpp"

namespace maillon::network {
namespace {

using search::Random;

bool paths_agree(const Convolution& convolution, int channels, bool saturated, Random& random) {
  const Layout layout(1 + random.below(19), 1 + random.below(6));
  std::vector<std::uint8_t> input(layout.size() * channels);
  for (int place : layout.places)
    for (int i = 0; i < channels; ++i)
      input[place * channels + i] = std::uint8_t(saturated ? 127 : random.below(128));
  const std::vector<float> shift(channels, -0.3f);
  const auto by = [&](auto path) {
    std::vector<std::uint8_t> output(input.size());
    (convolution.*path)(layout, input.data(), shift.data(), saturated ? nullptr : input.data(),
                        output.data());
    return output;
  };
  const auto plain = by(&Convolution::apply_plainly);
  return by(&Convolution::apply) == plain && by(&Convolution::apply_narrowly) == plain &&
         std::ranges::any_of(plain, [](int level) { return level % 127 != 0; });
}

TEST(network_convolution_equals_the_plain_loop) {
  Random random(1);
  for (int channels : {16, 32, 48, 64})
    for (int taps : {1, 7}) {
      const Layer layer = random_layer(channels, taps * channels, random);
      const Convolution convolution(layer, channels, taps, Convolution::unit);
      for (int board = 0; board < 5; ++board)
        CHECK(paths_agree(convolution, channels, false, random));
    }
}

// Rounded one by one, the small weights of every tap would all be lost.
TEST(network_convolution_keeps_the_total_of_an_inputs_taps) {
  constexpr int channels = 16;
  Layer layer{std::vector<float>(channels * channels * 7, 0.003f), std::vector<float>(channels)};
  for (int output = 0; output < channels; ++output) layer.weights[output * channels * 7] = 1;
  const Layout layout(3, 3);
  std::vector<std::uint8_t> input(layout.size() * channels), output(input.size());
  for (int place : layout.places) std::fill_n(&input[place * channels + 1], channels - 1, 100);
  Convolution(layer, channels, 7, Convolution::unit)
      .apply(layout, input.data(), nullptr, nullptr, output.data());
  const int exact = int(100 * 0.003 * 7 * (channels - 1));
  CHECK(std::abs(output[layout.places[4] * channels] - exact) <= exact / 5);
}

// Weights of one sign on inputs at their cap come closest to overflowing 16 bits.
TEST(network_convolution_cannot_overflow) {
  Random random(2);
  for (int channels : {16, 32, 48, 128}) {
    Layer layer = random_layer(channels, 7 * channels, random);
    for (float& weight : layer.weights) weight = (0.5f + weight) / float(7 * channels);
    CHECK(paths_agree(Convolution(layer, channels, 7, Convolution::unit), channels, true, random));
  }
}

}  // namespace
}  // namespace maillon::network
