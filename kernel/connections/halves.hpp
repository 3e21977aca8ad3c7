// The halves of a lemma. Where all its ways from end to end pass one group, each side of that group
// is a connection by itself, which holds beside whatever joins the group to the other end. Without
// them, two fights that never meet would cost their product.
#pragma once

#include "lemmas/prover.hpp"

namespace maillon {

template <int Words>
struct Half {
  using Set = Bits<Words>;

  Set group;  // the stones at its outer end
  Place end;
  Set stones, carrier;

  // Visits the halves of a lemma between the graph's ends.
  template <class Visit>
  static void for_each(const Graph<Words>& graph, const Lemma<Words>& whole, Visit visit) {
    for (int which : {0, 1}) {
      const Place end = graph.end(which), other = graph.end(1 - which);
      const Set inner = whole.stones.without(other);
      for (Set rest = (inner - graph.grow(Set::single(end), inner)) & Set::below(graph.cells());
           rest.any();) {
        const Set group = graph.grow(Set::single(rest.first()), inner);
        rest -= group;
        if (const auto half = cut(graph, whole, group, end, other)) visit(*half);
      }
    }
  }

 private:
  static std::optional<Half> cut(const Graph<Words>& graph, const Lemma<Words>& whole, Set group,
                                 Place end, Place other) {
    const Set places = whole.stones | whole.carrier, doors = graph.around(group) & whole.carrier;
    const Set side = graph.grow(Set::single(end), places - group - doors);
    if (side.has(other)) return std::nullopt;
    const Set used = doors & graph.around(side);
    if (used.none()) return std::nullopt;
    group = front(graph, group, used);
    const Set beyond = graph.grow(Set::single(other), places - side - used - group);
    if (!graph.around(beyond).meets(group)) return std::nullopt;
    return Half{group, end, (side & whole.stones) | group, (side & whole.carrier) | used};
  }

  // A part of a group that is still in one piece and touches all the doors.
  static Set front(const Graph<Words>& graph, Set group, Set doors) {
    for (Set before; before != group;) {
      before = group;
      for (Place stone : before) {
        const Set fewer = group.without(stone);
        if (doors.within(graph.around(fewer)) &&
            graph.grow(Set::single(fewer.first()), fewer) == fewer)
          group = fewer;
      }
    }
    return group;
  }
};

}  // namespace maillon
