// The convolution on Intel's matrix tiles (AMX): 16,384 products an instruction. Only servers have
// them, so this path is for training. Only convolution.cpp includes it.
#pragma once

#include <cpuid.h>
#include <immintrin.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "network/convolution_avx512.hpp"

#define MAILLON_TILED \
  __attribute__((target("amx-tile,amx-int8,avx512f,avx512bw,avx512vl,avx512vnni")))

namespace maillon::network {

// Linux lends the tiles only to a process that asks.
static bool tiles_granted() {
  unsigned a = 0, b = 0, c = 0, d = 0;
  constexpr unsigned tiles_and_bytes = 3 << 24;
  constexpr int request_permission = 0x1023, tile_data = 18;
  return has_wide_dots() && __get_cpuid_count(7, 0, &a, &b, &c, &d) &&
         (d & tiles_and_bytes) == tiles_and_bytes &&
         syscall(SYS_arch_prctl, request_permission, tile_data) == 0;
}

// A row of a tile is 64 inputs that lie together in memory. The taps of one row of the board do,
// so each such run is cut into strips of 64, and the last strip's spare weights are zero.
void Convolution::lay_tiles() {
  static const bool granted = tiles_granted();
  if (!granted) return;
  using Runs = std::vector<std::pair<int, int>>;  // The first tap and the number of them.
  for (const auto& [tap, count] : taps_ == 1 ? Runs{{0, 1}} : Runs{{0, 2}, {2, 3}, {5, 2}})
    for (int start = 0; start < count * inputs_; start += 64) {
      strips_.push_back({tap, start});
      for (int output = 0; output < outputs_; ++output) {
        if (output % 16 == 0) tiles_.emplace_back();
        for (int i = 0; i < std::min(64, count * inputs_ - start); ++i)
          tiles_.back().weights[i / 4][output % 16][i % 4] =
              std::int8_t(weights_[(output * taps_ + tap) * inputs_ + start + i]);
      }
    }
}

// GCC 12 takes the undefined registers in its own header for ours (its bug 105593).
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

// Takes 32 consecutive places by 32 outputs at a time, border and all. Tiles 0 to 3 hold the sums,
// 4 and 5 the inputs, and 6 and 7 the weights.
MAILLON_TILED void Convolution::apply_tiled(const Layout& layout, const std::uint8_t* input,
                                            const float* shift, const std::uint8_t* residual,
                                            std::uint8_t* output) const {
  struct alignas(64) Shapes {
    std::uint8_t palette = 1, reserved[15] = {};
    std::uint16_t bytes[16] = {64, 64, 64, 64, 64, 64, 64, 64};
    std::uint8_t rows[16] = {16, 16, 16, 16, 16, 16, 16, 16};
  };
  static const Shapes shapes;
  _tile_loadconfig(&shapes);
  const auto offsets = tap_offsets(layout);
  const auto biases = shifted_biases(shift);
  const int inputs = inputs_, outputs = outputs_, cells = layout.cols * layout.rows;
  const int* places = layout.places.data();
  alignas(64) std::int32_t sums[32][32];

  for (int channel = 0; channel < outputs; channel += 32) {
    const bool wide = channel + 16 < outputs;
    for (int cell = 0; cell < cells;) {
      const int first = places[cell];
      const bool tall = first + 16 <= places[cells - 1];
      const WeightTile* weights = &tiles_[channel / 16];
      _tile_zero(0);
      _tile_zero(1);
      _tile_zero(2);
      _tile_zero(3);
      asm volatile("" ::: "memory");  // GCC does not know that loading a tile reads memory.
      for (const Strip& strip : strips_) {
        const std::uint8_t* rows = input + first * inputs + offsets[strip.tap] + strip.start;
        _tile_loadd(4, rows, inputs);
        _tile_loadd(6, weights, 64);
        _tile_dpbusd(0, 4, 6);
        if (wide) {
          _tile_loadd(7, weights + 1, 64);
          _tile_dpbusd(1, 4, 7);
        }
        if (tall) {
          _tile_loadd(5, rows + 16 * inputs, inputs);
          _tile_dpbusd(2, 5, 6);
          if (wide) _tile_dpbusd(3, 5, 7);
        }
        weights += outputs / 16;
      }
      _tile_stored(0, &sums[0][0], sizeof sums[0]);
      if (wide) _tile_stored(1, &sums[0][16], sizeof sums[0]);
      if (tall) _tile_stored(2, &sums[16][0], sizeof sums[0]);
      if (tall && wide) _tile_stored(3, &sums[16][16], sizeof sums[0]);

      int end = cell;
      for (int half = 0; half <= wide; ++half) {
        const int from = channel + 16 * half;
        const __m512 scale = _mm512_loadu_ps(&scales_[from]), bias = _mm512_loadu_ps(&biases[from]);
        for (end = cell; end < cells && places[end] < first + 32; ++end) {
          const __m512i sum = _mm512_load_si512(&sums[places[end] - first][16 * half]);
          store_levels(sum, scale, bias, residual, output, places[end] * outputs + from);
        }
      }
      cell = end;
    }
  }
  _tile_release();
}

#pragma GCC diagnostic pop

}  // namespace maillon::network
