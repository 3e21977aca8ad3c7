// A convolution over hexagonal cells, in 8-bit integers.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/position.hpp"

#if MAILLON_AVX2 && __linux__ && (__GNUC__ >= 11 || __clang_major__ >= 12)
#define MAILLON_AVX512 1
#define MAILLON_WIDE __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))
#else
#define MAILLON_WIDE
#endif

namespace maillon::network {

constexpr int max_channels = 128;

// A layer as it was trained. The weights are ordered by output, then input, then tap.
struct Layer {
  std::vector<float> weights, biases;
};

// Where the cells lie in a buffer of activations, which holds each cell's channels together. A
// border of zeros, shared between the end of a row and the start of the next, spares all tests
// for the edge.
struct Layout {
  static constexpr int batch = 4;  // Cells computed together.

  Layout() = default;
  Layout(int board_cols, int board_rows);
  int stride() const { return cols + 1; }
  int size() const { return (rows + 2) * stride() + 24; }  // A tile reads past the last cell.

  int cols = 0, rows = 0;
  std::vector<int> places;  // By cell. The last is repeated to fill a batch.
};

class Convolution {
 public:
  // One unit of activation, so that 127 of them make the cap of ReLU6.
  static constexpr float unit = 6.0f / 127;

  // With 7 taps, a cell and its neighbours in reading order; with 1, the cell alone. Channels
  // come in multiples of 16. An input of 1 stands for `input_unit`.
  Convolution(const Layer& layer, int inputs, int taps, float input_unit);

  // output = ReLU6(convolved input + bias + shift + residual). `shift`, by channel, and `residual`
  // may be null. The output is a buffer of its own.
  void apply(const Layout& layout, const std::uint8_t* input, const float* shift,
             const std::uint8_t* residual, std::uint8_t* output) const;

  // What `apply` does on a processor with neither AVX-512 nor matrix tiles.
  void apply_narrowly(const Layout& layout, const std::uint8_t* input, const float* shift,
                      const std::uint8_t* residual, std::uint8_t* output) const;

  // The plain loop that `apply` must equal, and is on processors for which there is no tuned one.
  void apply_plainly(const Layout& layout, const std::uint8_t* input, const float* shift,
                     const std::uint8_t* residual, std::uint8_t* output) const;

 private:
  // Knowing the number of inputs unrolls the innermost loop. With 0, it may be any.
  template <int Inputs>
  void apply_tuned(const Layout& layout, const std::uint8_t* input, const float* shift,
                   const std::uint8_t* residual, std::uint8_t* output) const;

  // Takes 16 outputs for each of `Vectors` at a time.
  template <int Vectors>
  MAILLON_WIDE void apply_wide(const Layout& layout, const std::uint8_t* input, const float* shift,
                               const std::uint8_t* residual, std::uint8_t* output) const;

  void lay_tiles();
  void apply_tiled(const Layout& layout, const std::uint8_t* input, const float* shift,
                   const std::uint8_t* residual, std::uint8_t* output) const;

  std::array<int, 7> tap_offsets(const Layout& layout) const;
  // The range of taps for a batch of cells: above the first row and below the last, all is zero.
  std::pair<int, int> taps_on_board(const Layout& layout, const int* batch) const;
  std::array<float, max_channels> shifted_biases(const float* shift) const;

  int inputs_, outputs_, taps_;
  std::vector<std::int16_t> weights_;  // By output, tap and input.
  struct alignas(32) Block {
    std::int8_t weights[8][4];  // Eight outputs by four inputs.
  };
  std::vector<Block> blocks_;  // In the order in which `apply` reads them.
  struct Strip {
    int tap, start;  // Where 64 inputs begin.
  };
  struct alignas(64) WeightTile {
    std::int8_t weights[16][16][4];  // Sixteen fours of inputs by sixteen outputs.
  };
  std::vector<Strip> strips_;
  std::vector<WeightTile> tiles_;  // By strip and outputs. Empty if the processor has no tiles.
  std::vector<float> scales_, biases_;
};

}  // namespace maillon::network
