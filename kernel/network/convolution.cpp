#include "network/convolution.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#if MAILLON_AVX2
#include "network/convolution_avx2.hpp"
#elif MAILLON_NEON
#include "network/convolution_neon.hpp"
#elif MAILLON_WASM
#include "network/convolution_wasm.hpp"
#endif
#if MAILLON_AVX512
#include "network/convolution_amx.hpp"
#include "network/convolution_avx512.hpp"
#endif

namespace maillon::network {
namespace {

using Whole = std::vector<int>;  // One output's weights, by input and then tap.

// An input's taps see much the same level, so it is their total that must come out right: the
// weights that rounding wronged most make up for the rest. That halves the error of a value.
Whole rounded(const float* weights, int inputs, int taps, float step) {
  Whole whole(std::size_t(inputs) * taps);
  for (int first = 0; first < inputs * taps; first += taps) {
    std::array<float, 7> errors{};
    float total = 0;
    for (int tap = 0; tap < taps; ++tap) {
      const float exact = weights[first + tap] / step;
      whole[first + tap] = int(exact + std::copysign(0.5f, exact));
      total += errors[tap] = exact - float(whole[first + tap]);
    }
    while (std::abs(total) > 0.5f) {
      const int sign = total > 0 ? 1 : -1;
      const auto worst = std::ranges::max_element(errors, {}, [&](float e) { return e * sign; });
      whole[first + (worst - errors.begin())] += sign;
      *worst -= float(sign), total -= float(sign);
    }
  }
  return whole;
}

// How full the narrowest number may get, as a share of its room. `vpmaddubsw` leaves two 16-bit
// sums for an output, each over half of the inputs, and they are widened only once a tap.
template <class Weight>
float fullness(const Weight* weights, int inputs, int taps) {
  float largest = 1e-12f, largest_sum = 0;
  for (int tap = 0; tap < taps; ++tap) {
    float sums[2][2] = {};  // By half, and by sign.
    for (int input = 0; input < inputs; ++input) {
      const float weight = float(weights[input * taps + tap]);
      float& sum = sums[input / 2 % 2][weight < 0];
      largest_sum = std::max(largest_sum, sum += std::abs(weight));
      largest = std::max(largest, std::abs(weight));
    }
  }
  return std::max(largest / 127, largest_sum / float(32767 / 127));
}

// About the finest step at which nothing can overflow, whatever the activations.
std::pair<Whole, float> quantised(const float* weights, int inputs, int taps) {
  for (float step = 1.01f * fullness(weights, inputs, taps);; step *= 1.02f) {
    Whole whole = rounded(weights, inputs, taps, step);
    if (fullness(whole.data(), inputs, taps) <= 1) return {std::move(whole), step};
  }
}

}  // namespace

Layout::Layout(int board_cols, int board_rows) : cols(board_cols), rows(board_rows) {
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < cols; ++column) places.push_back((row + 1) * stride() + column);
  while (places.size() % batch) places.push_back(places.back());
}

Convolution::Convolution(const Layer& layer, int inputs, int taps, float input_unit)
    : inputs_(inputs), outputs_(int(layer.biases.size())), taps_(taps) {
  if (outputs_ == 0 || outputs_ % 16 || outputs_ > max_channels ||
      layer.weights.size() != std::size_t(outputs_ * inputs * taps))
    throw std::invalid_argument("a convolution has the wrong number of weights");
  weights_.resize(layer.weights.size());
  blocks_.resize(weights_.size() / sizeof(Block));
  for (int output = 0; output < outputs_; ++output) {
    const auto [whole, step] = quantised(&layer.weights[output * inputs * taps], inputs, taps);
    scales_.push_back(step * input_unit / unit);
    // The added half turns the final truncation into rounding.
    biases_.push_back(layer.biases[output] / unit + 0.5f);
    for (int tap = 0; tap < taps; ++tap)
      for (int input = 0; input < inputs; ++input) {
        const auto weight = std::int8_t(whole[input * taps + tap]);
        weights_[(output * taps + tap) * inputs + input] = weight;
        const int pair = (output / 16 * taps + tap) * (inputs / 4) + input / 4;
        blocks_[2 * pair + output / 8 % 2].weights[output % 8][input % 4] = weight;
      }
  }
#if MAILLON_AVX512
  lay_tiles();
#endif
}

std::array<int, 7> Convolution::tap_offsets(const Layout& layout) const {
  if (taps_ == 1) return {};
  const int row = layout.stride() * inputs_, cell = inputs_;
  return {-row, cell - row, -cell, 0, cell, row - cell, row};
}

std::pair<int, int> Convolution::taps_on_board(const Layout& layout, const int* batch) const {
  if (taps_ == 1) return {0, 1};
  const bool in_first_row = batch[Layout::batch - 1] < 2 * layout.stride();
  const bool in_last_row = batch[0] >= layout.rows * layout.stride();
  return {in_first_row ? 2 : 0, in_last_row ? 5 : 7};
}

std::array<float, max_channels> Convolution::shifted_biases(const float* shift) const {
  std::array<float, max_channels> biases;
  for (int i = 0; i < outputs_; ++i) biases[i] = shift ? biases_[i] + shift[i] / unit : biases_[i];
  return biases;
}

void Convolution::apply_plainly(const Layout& layout, const std::uint8_t* input, const float* shift,
                                const std::uint8_t* residual, std::uint8_t* output) const {
  const auto offsets = tap_offsets(layout);
  const auto biases = shifted_biases(shift);
  const int length = taps_ * inputs_;
  std::array<std::int16_t, 7 * max_channels> patch;
  std::array<std::int32_t, max_channels> sums;
  for (int place : layout.places) {
    for (int tap = 0; tap < taps_; ++tap)
      std::copy_n(input + place * inputs_ + offsets[tap], inputs_, &patch[tap * inputs_]);
    // Four outputs at a time share each load of the patch.
    for (int first = 0; first < outputs_; first += 4) {
      const std::int16_t* weights = &weights_[first * length];
      std::int32_t four[4] = {};
      for (int i = 0; i < length; ++i)
        for (int k = 0; k < 4; ++k) four[k] += patch[i] * weights[k * length + i];
      std::copy_n(four, 4, &sums[first]);
    }
    for (int channel = 0, at = place * outputs_; channel < outputs_; ++channel, ++at) {
      float level = float(sums[channel]) * scales_[channel] + biases[channel];
      if (residual) level += float(residual[at]);
      output[at] = std::uint8_t(std::max(std::min(level, 127.0f), 0.0f));
    }
  }
}

void Convolution::apply(const Layout& layout, const std::uint8_t* input, const float* shift,
                        const std::uint8_t* residual, std::uint8_t* output) const {
#if MAILLON_AVX512
  if (!tiles_.empty()) return apply_tiled(layout, input, shift, residual, output);
  if (has_wide_dots()) {
    if (outputs_ % 64 == 0) return apply_wide<4>(layout, input, shift, residual, output);
    if (outputs_ % 48 == 0) return apply_wide<3>(layout, input, shift, residual, output);
    if (outputs_ % 32 == 0) return apply_wide<2>(layout, input, shift, residual, output);
  }
#endif
  apply_narrowly(layout, input, shift, residual, output);
}

void Convolution::apply_narrowly(const Layout& layout, const std::uint8_t* input,
                                 const float* shift, const std::uint8_t* residual,
                                 std::uint8_t* output) const {
#if MAILLON_AVX2 || MAILLON_NEON || MAILLON_WASM
  if (inputs_ == 32) return apply_tuned<32>(layout, input, shift, residual, output);
  if (inputs_ == 48) return apply_tuned<48>(layout, input, shift, residual, output);
  if (inputs_ == 64) return apply_tuned<64>(layout, input, shift, residual, output);
  apply_tuned<0>(layout, input, shift, residual, output);
#else
  apply_plainly(layout, input, shift, residual, output);
#endif
}

}  // namespace maillon::network
