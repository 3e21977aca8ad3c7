// Routes and surveys, for shrinking strategies. Here a set of cells is a Python integer.
#include "bindings/common.hpp"
#include "tactics/survey.hpp"

namespace maillon::bindings {
namespace {

using namespace tactics;
using Masks = std::vector<nb::int_>;

CellSet to_cells(nb::object mask) {
  CellSet cells;
  for (std::uint64_t& word : cells.word) {
    word = PyLong_AsUnsignedLongLongMask(mask.ptr());
    mask = mask >> nb::int_(64);
    if (PyObject_Not(mask.ptr())) break;
  }
  if (!PyObject_Not(mask.ptr()) || !cells.within(CellSet::below(max_cells)))
    throw std::invalid_argument("a cell is off the board");
  return cells;
}

std::vector<CellSet> to_cells(const Masks& masks) {
  std::vector<CellSet> sets;
  for (const nb::int_& mask : masks) sets.push_back(to_cells(mask));
  return sets;
}

nb::object to_mask(const CellSet& cells) {
  nb::object mask = nb::int_(0);
  for (int i = cells.any() ? cells.last() / 64 : -1; i >= 0; --i)
    mask = (mask << nb::int_(64)) | nb::int_(cells.word[i]);
  return mask;
}

nb::list to_links(const std::vector<Link>& links) {
  nb::list list;
  for (const auto& [placement, ends, zone, size, kind, needs] : links)
    list.append(nb::make_tuple(placement.tactic, placement.shape->number, placement.shift, needs));
  return list;
}

void add_shape(Placements& placements, nb::int_ zone, const Masks& contacts,
               const std::vector<int>& shifts) {
  const CellSet cells = to_cells(zone);
  const std::vector<CellSet> sets = to_cells(contacts);
  bool sound = cells.any() && sets.size() >= 2;
  for (const CellSet& set : sets) sound = sound && set.any() && set.within(cells);
  for (const int shift : shifts) sound = sound && shift >= 0 && shift < max_cells - cells.last();
  if (!sound) throw std::invalid_argument("this is not the shape of a tactic");
  placements.add(cells, sets, shifts);
}

void make_situation(Situation* self, const Masks& reaches, std::size_t a, std::size_t b,
                    nb::int_ stones, nb::int_ carrier) {
  if (reaches.size() > max_groups || a >= reaches.size() || b >= reaches.size())
    throw std::invalid_argument("a situation has at most 63 groups, its ends among them");
  Situation situation{{}, Groups{1} << a, Groups{1} << b, to_cells(stones), to_cells(carrier)};
  for (const CellSet& reach : to_cells(reaches))
    situation.groups.push_back({Groups{1} << situation.groups.size(), reach});
  new (self) Situation(std::move(situation));
}

nb::object route(const Situation& situation, const Library& repertoire) {
  const auto found = find_route(situation, repertoire);
  return found ? nb::object(to_links(found->links)) : nb::none();
}

nb::tuple run_survey(const Situation& situation, const Position& board, const Library& repertoire,
                     const Masks& known) {
  const std::vector<CellSet> spans = to_cells(known);
  const Survey found = [&] {
    nb::gil_scoped_release released;
    return survey({board.cols, board.rows}, situation, repertoire, spans);
  }();
  nb::list options;
  for (const Option& option : found.options)
    options.append(nb::make_tuple(option.key, to_links(option.route.links)));
  return nb::make_tuple(to_links(found.first), options, to_mask(found.holes));
}

void bind(nb::module_& module) {
  using namespace nb::literals;
  module.attr("MAX_GROUPS") = max_groups;
  nb::class_<Placements>(module, "Placements")
      .def(nb::init<>())
      .def("add", add_shape, "zone"_a, "contacts"_a, "shifts"_a);
  nb::class_<Situation>(module, "Situation")
      .def("__init__", make_situation, "reaches"_a, "a"_a, "b"_a, "stones"_a, "carrier"_a)
      .def("route", route, "repertoire"_a)
      .def("survey", run_survey, "board"_a, "repertoire"_a, "known"_a);
}

const Submodule submodule("tactics", bind);

}  // namespace
}  // namespace maillon::bindings
