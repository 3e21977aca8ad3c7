// What the guide is told about each open move: only things that the solver has worked out anyway,
// the two players' circuits, and the stones nearby. Changing them means training the guide again.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "connections/connector.hpp"
#include "connections/fill.hpp"
#include "ordering/guide.hpp"
#include "ordering/resistance.hpp"
#include "solver/node.hpp"

namespace maillon {

template <int Words>
class Describer {
 public:
  using Set = Bits<Words>;
  // The logarithm of the current through the cell, both players' together: a good guess by itself.
  static constexpr int flow_feature = 0;

  // One row for each open move, in the order of the cells.
  const std::vector<Guide::Features>& describe(const Node<Words>& node, const Arena<Words>& arena,
                                               const Filler<Words>& filler,
                                               const std::array<Connector<Words>, 2>& connectors) {
    const Color mover = node.state.to_move;
    rows_.assign(node.threats.open().count(), {});
    for (Color color : {mover, opponent(mover)})
      if (arena.connects[color])
        describe_player(node, arena, filler, connectors[color], color,
                        shared_features + (color == mover ? 0 : player_features));
    describe_threats(node);
    describe_surroundings(node, arena);
    return rows_;
  }

 private:
  static constexpr int shared_features = 8, player_features = 24, local_features = 32;
  static_assert(shared_features + 2 * player_features + local_features == Guide::inputs);

  void describe_threats(const Node<Words>& node) {
    const auto& threats = node.threats.options();
    Set keys;
    int smallest = 0;
    for (const Option<Words>& threat : threats) {
      keys.add(threat.key);
      if (smallest == 0 || threat.zone().count() < smallest) smallest = threat.zone().count();
    }
    const auto flow = [](const Guide::Features& row) {
      return row[shared_features] + row[shared_features + player_features] + 0.01f;
    };
    float most = 0;
    for (const Guide::Features& row : rows_) most = std::max(most, flow(row));
    const float moves = std::log(float(rows_.size())) / 2;
    const float cells = std::log(float(node.state.empty.count()) / 40);
    auto row = rows_.begin();
    for (Cell cell : node.threats.open()) {
      const std::array<float, shared_features> shared{
          std::log(flow(*row)),
          flow(*row) / most,
          moves,
          cells,
          float(!threats.empty()),
          float(std::min<std::size_t>(threats.size(), 8)) / 4,
          float(smallest) / 16,
          float(keys.has(cell))};
      std::ranges::copy(shared, row++->begin());
    }
  }

  // The stones that touch a cell or are a bridge away, the edges and the last move. They are seen
  // with the mover's nearer edge at the top, so that one fight looks the same in every corner.
  void describe_surroundings(const Node<Words>& node, const Arena<Words>& arena) {
    static constexpr int steps[12][2] = {{1, 0},  {1, -1}, {0, -1},  {-1, 0}, {-1, 1}, {0, 1},
                                         {2, -1}, {1, -2}, {-1, -1}, {-2, 1}, {-1, 2}, {1, 1}};
    const Color mover = node.state.to_move;
    const bool upright = mover == black;
    const int width = upright ? arena.cols : arena.rows, depth = upright ? arena.rows : arena.cols;
    const auto seen = [&](Cell cell) {
      const int column = cell % arena.cols, row = cell / arena.cols;
      return upright ? std::pair(column, row) : std::pair(row, column);
    };
    // 1 for the mover's stones and edges, and 2 for the opponent's, with a border of two cells.
    std::array<std::array<std::uint8_t, max_side + 4>, max_side + 4> owners;
    for (int y = -2; y < depth + 2; ++y)
      for (int x = -2; x < width + 2; ++x)
        owners[y + 2][x + 2] = (y < 0 || y >= depth) + 2 * (x < 0 || x >= width);
    for (Color color : {black, white})
      for (Cell cell : node.state.stones[color] & Set::below(arena.cols * arena.rows))
        owners[seen(cell).second + 2][seen(cell).first + 2] = color == mover ? 1 : 2;

    const auto [last_x, last_y] = seen(std::max<Cell>(node.last_move, 0));
    const float moved = node.last_move != no_cell;
    auto row = rows_.begin();
    for (Cell cell : node.threats.open()) {
      const auto [x, y] = seen(cell);
      const int turn = 2 * y < depth ? 1 : -1;
      float* feature = &(*row++)[Guide::inputs - local_features];
      for (const auto& [right, down] : steps) {
        const int owner = owners[y + 2 + turn * down][x + 2 + turn * right];
        *feature++ = float(owner & 1), *feature++ = float(owner >> 1);
      }
      const int right = turn * (last_x - x), down = turn * (last_y - y);
      const int distance = std::max({std::abs(right), std::abs(down), std::abs(right + down), 1});
      const int left_edge = turn > 0 ? x : width - 1 - x;
      const std::array<float, local_features - 24> rest{
          2 / float(2 + left_edge),
          2 / float(1 + width - left_edge),
          2 / float(2 + std::min(y, depth - 1 - y)),
          moved * float(distance == 1),
          moved * float(distance == 2 && (right - down) % 3 == 0),
          moved * 2 / float(1 + distance),
          moved * float(right) / float(distance * distance),
          moved * float(down) / float(distance * distance)};
      std::ranges::copy(rest, feature);
    }
  }

  void describe_player(const Node<Words>& node, const Arena<Words>& arena,
                       const Filler<Words>& filler, const Connector<Words>& connector, Color color,
                       int offset) {
    const Skeleton& skeleton = connector.skeleton();
    const View<Words>& view = filler.view(color);
    circuit_.solve(skeleton, connector.found());
    connector.found().roles(roles_);
    const float resistance = std::min(3.0f, std::log(circuit_.resistance()) + 1.5f);
    const auto few = [](int count) { return float(std::min(count, 4)) / 2; };
    const auto closeness = [](int carrier) {
      return carrier < 0 ? 0 : 0.5f + 4 / float(4 + carrier);
    };

    auto row = rows_.begin();
    for (Cell cell : node.threats.open()) {
      const Vertex vertex = connector.vertex(cell);
      const Role& role = roles_[vertex];
      const float current = circuit_.current(vertex), voltage = circuit_.voltage(vertex);
      const int near = voltage < 0.5f, far = !near;  // the first end has the high voltage
      const Set around = view.graph().touching(cell);
      float nearby = 0;
      for (Cell other : around& view.empty()) nearby += circuit_.current(connector.vertex(other));
      const int line = color == black ? cell / arena.cols : cell % arena.cols;
      const int to_edge = std::min(line, (color == black ? arena.rows : arena.cols) - 1 - line);
      const std::array<float, player_features> own{
          current,
          std::sqrt(current),
          nearby,
          std::abs(2 * voltage - 1),
          resistance,
          closeness(role.carrier_to_end[near]),
          closeness(role.carrier_to_end[far]),
          float(role.semi_to_end[near]),
          float(role.semi_to_end[far]),
          few(role.linked_groups),
          few(role.needed[0]),
          few(role.needed[1]),
          few(role.cuts[0]),
          few(role.cuts[1]),
          few(role.keys[0]),
          few(role.keys[1]),
          role.threats_met,
          float(circuit_.degree(vertex)) / 16,
          float((view.joined(cell) & view.empty()).count()) / 8,
          few((around & view.stones()).count()),
          float((around & view.empty()).count()) / 4,
          few(view.captured_by(cell).count()),
          float(filler.killers(color, cell).any()),
          few(to_edge)};
      std::ranges::copy(own, row++->begin() + offset);
    }
  }

  Circuit circuit_;
  std::vector<Role> roles_;
  std::vector<Guide::Features> rows_;
};

}  // namespace maillon
