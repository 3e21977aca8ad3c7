// The convolution with AVX-512's dot products (VNNI): 64 products an instruction, added up in 32
// bits at once. Only convolution.cpp includes it.
#pragma once

#include <immintrin.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "network/convolution.hpp"

namespace maillon::network {

// A path named in MAILLON_SIMD is kept to.
static bool has_wide_dots() {
  static const char* const named = std::getenv("MAILLON_SIMD");
  static const bool has = !(named && *named) && __builtin_cpu_supports("avx512vnni") &&
                          __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  return has;
}

// GCC 12 takes the undefined registers in its own header for ours (its bug 105593).
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

// Turns sixteen sums into the levels that start `at` that place in the output.
MAILLON_WIDE static inline void store_levels(__m512i sums, __m512 scales, __m512 biases,
                                             const std::uint8_t* residual, std::uint8_t* output,
                                             int at) {
  __m512 levels = _mm512_add_ps(_mm512_mul_ps(_mm512_cvtepi32_ps(sums), scales), biases);
  if (residual) {
    const __m128i bytes = _mm_loadu_epi8(residual + at);
    levels = _mm512_add_ps(levels, _mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(bytes)));
  }
  levels = _mm512_max_ps(_mm512_min_ps(levels, _mm512_set1_ps(127)), _mm512_setzero_ps());
  _mm_storeu_epi8(output + at, _mm512_cvtepi32_epi8(_mm512_cvttps_epi32(levels)));
}

template <int Vectors>
MAILLON_WIDE void Convolution::apply_wide(const Layout& layout, const std::uint8_t* input,
                                          const float* shift, const std::uint8_t* residual,
                                          std::uint8_t* output) const {
  constexpr int batch = Vectors == 4 ? 6 : 8;  // Its sums must fit in the 32 registers.
  const auto offsets = tap_offsets(layout);
  const auto biases = shifted_biases(shift);
  const int inputs = inputs_, outputs = outputs_, taps = taps_, cells = layout.cols * layout.rows;
  const std::ptrdiff_t each_vector = taps * inputs / 2;  // In blocks.

  for (int first = 0; first < cells; first += batch) {
    std::ptrdiff_t places[batch];
    for (int i = 0; i < batch; ++i) places[i] = layout.places[std::min(first + i, cells - 1)];

    for (int channel = 0; channel < outputs; channel += 16 * Vectors) {
      const Block* block = &blocks_[channel / 16 * each_vector];
      __m512i sums[batch][Vectors] = {};
      for (int tap = 0; tap < taps; ++tap) {
        const std::uint8_t* tapped = input + offsets[tap];
        for (int at = 0; at < inputs; at += 4, tapped += 4, block += 2) {
          __m512i weights[Vectors];
#pragma GCC unroll 4
          for (int v = 0; v < Vectors; ++v)
            weights[v] = _mm512_loadu_si512(block + v * each_vector);
#pragma GCC unroll 8
          for (int i = 0; i < batch; ++i) {
            std::int32_t four_inputs;
            std::memcpy(&four_inputs, tapped + places[i] * inputs, 4);
            const __m512i repeated = _mm512_set1_epi32(four_inputs);
#pragma GCC unroll 4
            for (int v = 0; v < Vectors; ++v)  // With the intrinsic, GCC 12 copies every sum.
              asm("vpdpbusd %2, %1, %0" : "+v"(sums[i][v]) : "v"(repeated), "v"(weights[v]));
          }
        }
      }
#pragma GCC unroll 4
      for (int v = 0; v < Vectors; ++v) {
        const int from = channel + 16 * v;
        const __m512 scale = _mm512_loadu_ps(&scales_[from]), bias = _mm512_loadu_ps(&biases[from]);
#pragma GCC unroll 8
        for (int i = 0; i < batch; ++i)
          store_levels(sums[i][v], scale, bias, residual, output, int(places[i]) * outputs + from);
      }
    }
  }
}

#pragma GCC diagnostic pop

}  // namespace maillon::network
