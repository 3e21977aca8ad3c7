// A situation's groups, and the ways in which one known tactic can join two of them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tactics/library.hpp"

namespace maillon::tactics {

// The prover's groups are numbered once, from 0. When they merge, a group is a set of numbers.
using Groups = std::uint64_t;
constexpr int max_groups = 63;  // the last number is for the key of an option

struct Group {
  Groups members;
  CellSet reach;  // its stones, and the cells that it touches
};

// The prover, moving second, wants to join the groups a and b inside the carrier.
struct Situation {
  std::vector<Group> groups;
  Groups a = 0, b = 0;
  CellSet stones, carrier;

  Site site() const;
  Groups group_of(Groups member) const;
  // With the groups that meet `members` made one, which also gains `reach`.
  Situation merged(Groups members, CellSet reach = {}) const;
  // With a stone on the key, in a group that has the last number.
  Situation playing(const Geometry<6>& board, Cell key) const;
};

struct Link {
  Placement placement;
  Groups ends;   // the first two needs together, which turn most links away at a glance
  CellSet zone;  // without the cells that are stones already
  int size;
  int kind;                   // the same number for links with the same needs
  std::vector<Groups> needs;  // for each set of contacts, the groups that must be one to supply it
};

using Links = std::vector<const Link*>;

// Gathers the links that placements give in one situation, without those that others dominate.
class Linker {
 public:
  explicit Linker(const Situation& situation);
  void offer(const Placement& placement);
  std::vector<Link> links() &&;

 private:
  using Names = Bits<1>;  // a group is named after its first member
  static constexpr std::size_t most_covers = 4;

  // The links of one kind.
  struct Shelf {
    Groups one, other;          // the needs of the ends, the lesser first
    std::vector<Groups> inner;  // the others that are not single groups, in order
    std::vector<Link> links;

    bool needs_no_more(const Shelf& rival) const;
  };

  void keep(Link& link);
  bool is_hopeless(const Placement& placement) const;
  void find_suppliers(const Placement& placement, std::size_t which, std::vector<Groups>& found);
  void cover(Names chosen, Names barred, std::vector<Groups>& found) const;

  CellSet carrier_;
  std::array<Groups, Names::capacity> members_{};
  std::array<Names, max_cells> touching_{};
  std::vector<Shelf> shelves_;
  // Scratch space, kept to spare allocations.
  std::vector<Names> unmet_;
  std::vector<Groups> ones_, others_, inner_;
  Link link_{};
  Shelf label_{};
};

std::vector<Link> possible_links(const Situation& situation,
                                 const std::vector<Placement>& repertoire);

}  // namespace maillon::tactics
