// What all the Python bindings share: sets as lists, and searches that release the GIL.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <exception>
#include <optional>
#include <stdexcept>
#include <vector>

#include "core/monitor.hpp"
#include "core/position.hpp"

namespace maillon::bindings {

namespace nb = nanobind;

// Each file of bindings declares one of these, and so fills a submodule of its own.
struct Submodule {
  Submodule(const char* submodule_name, void (*binder)(nb::module_&))
      : name(submodule_name), bind(binder) {
    all().push_back(this);
  }
  static std::vector<const Submodule*>& all() {
    static std::vector<const Submodule*> submodules;
    return submodules;
  }
  const char* name;
  void (*bind)(nb::module_&);
};

inline CellSet to_set(const std::vector<int>& cells, int bound) {
  CellSet set;
  for (int cell : cells) {
    if (cell < 0 || cell >= bound) throw std::invalid_argument("a cell is off the board");
    set.add(cell);
  }
  return set;
}

// Runs `search(monitor)` without the GIL. The search stops after `seconds`, on Ctrl-C, or when
// `heartbeat` (a callable or None) returns false. An exception raised meanwhile, KeyboardInterrupt
// included, is raised again once the search has unwound.
template <class Search>
auto monitored(std::optional<double> seconds, nb::handle heartbeat, Search search) {
  std::exception_ptr raised;
  Monitor monitor(seconds.value_or(Monitor::forever), [&] {
    nb::gil_scoped_acquire gil;
    try {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      return heartbeat.is_none() || nb::cast<bool>(heartbeat());
    } catch (...) {
      raised = std::current_exception();
      return false;
    }
  });
  auto result = [&] {
    nb::gil_scoped_release released;
    return search(monitor);
  }();
  if (raised) std::rethrow_exception(raised);
  return result;
}

}  // namespace maillon::bindings
