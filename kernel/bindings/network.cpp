// The network, its features and self-play. Arrays cross as bytes, so that playing needs no NumPy.
#include "network/network.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>

#include <cstring>

#include "bindings/common.hpp"
#include "network/features.hpp"
#include "network/selfplay.hpp"

namespace maillon::bindings {
namespace {

using network::Network;

std::vector<float> to_floats(const nb::bytes& bytes) {
  std::vector<float> numbers(bytes.size() / sizeof(float));
  if (!numbers.empty()) std::memcpy(numbers.data(), bytes.c_str(), numbers.size() * sizeof(float));
  return numbers;
}

void make_network(Network* self,
                  const std::map<std::string, std::pair<nb::bytes, nb::bytes>>& given) {
  network::Layers layers;
  for (const auto& [name, layer] : given)
    layers[name] = {to_floats(layer.first), to_floats(layer.second)};
  new (self) Network(layers);
}

auto predict(const Network& self, const Position& position) {
  thread_local network::Workspace workspace;
  network::Prediction prediction;
  self.predict(position, workspace, prediction);
  return std::pair(
      prediction.value,
      std::vector<float>(prediction.logits.begin(), prediction.logits.begin() + position.cells()));
}

void check_size(int cols, int rows) {
  if (cols < 1 || rows < 1 || cols > max_side || rows > max_side)
    throw std::invalid_argument("the kernel's boards have 1 to 19 cells a side");
}

nb::bytes features(int cols, int rows, const nb::bytes& boards) {
  check_size(cols, rows);
  const std::size_t cells = std::size_t(cols) * rows;
  if (boards.size() % cells) throw std::invalid_argument("the last board is cut short");
  std::vector<std::uint8_t> planes(boards.size() * network::input_planes);
  for (std::size_t first = 0; first < boards.size(); first += cells) {
    Position view{cols, rows};
    for (Cell cell = 0; cell < view.cells(); ++cell)
      if (const char stone = boards.c_str()[first + cell]) view.stones[stone != 1].add(cell);
    network::write_features(view, &planes[first * network::input_planes],
                            cols * network::input_planes);
  }
  return nb::bytes(planes.data(), planes.size());
}

auto play_game(std::shared_ptr<Network> weights, int size, int simulations, bool play_out,
               std::uint64_t seed, nb::handle heartbeat) {
  check_size(size, size);
  const network::PlayedGame game = monitored({}, heartbeat, [&](Monitor& monitor) {
    return network::play_game(weights, {size, simulations, play_out, seed}, monitor);
  });
  return std::tuple(game.moves, game.opening, game.winner == white, game.values,
                    nb::bytes(game.policies.data(), game.policies.size() * sizeof(float)));
}

nb::object self_play_rules() {
  using namespace network::self_play;
  nb::object rules = nb::module_::import_("types").attr("SimpleNamespace")();
  rules.attr("considered") = considered;
  rules.attr("favourites") = favourites;
  rules.attr("logit_range") = logit_range;
  rules.attr("least_range") = least_range;
  rules.attr("least_logits_per_value") = least_logits_per_value;
  rules.attr("softness") = softness;
  rules.attr("exploration") = rule.exploration;
  rules.attr("untried_penalty") = rule.untried_penalty;
  rules.attr("hopeless") = hopeless;
  rules.attr("hopeless_plies") = hopeless_plies;
  return rules;
}

void bind(nb::module_& module) {
  using namespace nb::literals;
  module.attr("INPUT_PLANES") = int(network::input_planes);
  module.attr("PLAYER_PLANES") = int(network::player_planes);
  module.attr("ROUTE_PLANE") = int(network::on_route);
  module.attr("FULL_SCALE") = network::full_scale;
  module.attr("SELF_PLAY") = self_play_rules();
  nb::class_<Network>(module, "Network")
      .def("__init__", make_network, "layers"_a)
      .def("predict", predict, "position"_a);
  module.def("features", features, "cols"_a, "rows"_a, "boards"_a);
  module.def("play_game", play_game, "network"_a, "size"_a, "simulations"_a, "play_out"_a, "seed"_a,
             "heartbeat"_a.none());
}

const Submodule submodule("network", bind);

}  // namespace
}  // namespace maillon::bindings
