// A set of small numbers in a fixed number of machine words.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace maillon {

template <int Words>
struct Bits {
  static constexpr int capacity = 64 * Words;
  std::array<std::uint64_t, Words> word{};

  static constexpr Bits single(int index) {
    Bits result;
    for (int i = 0; i < Words; ++i)
      result.word[i] = std::uint64_t{Words == 1 || index >> 6 == i} << (index & 63);
    return result;
  }

  // The numbers from 0 up to, but without, `count`.
  static constexpr Bits below(int count) {
    Bits result;
    for (int i = 0; i < Words; ++i, count -= 64)
      result.word[i] = count >= 64 ? ~0ULL : count > 0 ? (1ULL << count) - 1 : 0;
    return result;
  }

  // In a small set, no word is picked by a computed index, which would force it out of registers.
  constexpr bool has(int index) const {
    return Words > 3 ? (word[index >> 6] >> (index & 63)) & 1 : meets(single(index));
  }
  constexpr void add(int index) {
    if (Words > 3)
      word[index >> 6] |= std::uint64_t{1} << (index & 63);
    else
      *this |= single(index);
  }
  constexpr void remove(int index) {
    if (Words > 3)
      word[index >> 6] &= ~(std::uint64_t{1} << (index & 63));
    else
      *this -= single(index);
  }
  constexpr Bits with(int index) const {
    Bits result = *this;
    result.add(index);
    return result;
  }
  constexpr Bits without(int index) const {
    Bits result = *this;
    result.remove(index);
    return result;
  }

  constexpr bool any() const {
    std::uint64_t all = 0;
    for (int i = 0; i < Words; ++i) all |= word[i];
    return all != 0;
  }
  constexpr bool none() const { return !any(); }
  constexpr bool meets(const Bits& other) const { return (*this & other).any(); }
  constexpr bool within(const Bits& other) const { return (*this - other).none(); }
  constexpr int count() const {
    int total = 0;
    for (int i = 0; i < Words; ++i) total += std::popcount(word[i]);
    return total;
  }

  // The least member of a set that is not empty.
  constexpr int first() const {
    int index = std::countr_zero(word[Words - 1]);
    for (int i = Words - 2; i >= 0; --i) index = std::countr_zero(word[i]) + (word[i] ? 0 : index);
    return index;
  }
  constexpr int last() const {
    int i = Words - 1;
    while (i > 0 && !word[i]) --i;
    return 64 * i + 63 - std::countl_zero(word[i]);
  }
  constexpr int pop_first() {
    const int index = first();
    std::uint64_t borrow = 1;
    for (int i = 0; i < Words; ++i) {
      const std::uint64_t before = word[i];
      word[i] &= before - borrow;
      borrow &= before == 0;
    }
    return index;
  }

  constexpr Bits& operator|=(const Bits& other) {
    for (int i = 0; i < Words; ++i) word[i] |= other.word[i];
    return *this;
  }
  constexpr Bits& operator&=(const Bits& other) {
    for (int i = 0; i < Words; ++i) word[i] &= other.word[i];
    return *this;
  }
  constexpr Bits& operator-=(const Bits& other) {
    for (int i = 0; i < Words; ++i) word[i] &= ~other.word[i];
    return *this;
  }
  friend constexpr Bits operator|(Bits a, const Bits& b) { return a |= b; }
  friend constexpr Bits operator&(Bits a, const Bits& b) { return a &= b; }
  friend constexpr Bits operator-(Bits a, const Bits& b) { return a -= b; }
  friend constexpr bool operator==(const Bits& a, const Bits& b) {
    std::uint64_t difference = 0;
    for (int i = 0; i < Words; ++i) difference |= a.word[i] ^ b.word[i];
    return difference == 0;
  }

  // Shifts by 1 to 63 places.
  constexpr Bits operator<<(int by) const {
    Bits result;
    result.word[0] = word[0] << by;
    for (int i = 1; i < Words; ++i) result.word[i] = word[i] << by | word[i - 1] >> (64 - by);
    return result;
  }
  constexpr Bits operator>>(int by) const {
    Bits result;
    for (int i = 0; i + 1 < Words; ++i) result.word[i] = word[i] >> by | word[i + 1] << (64 - by);
    result.word[Words - 1] = word[Words - 1] >> by;
    return result;
  }

  // Shifts by any number of places below the capacity.
  constexpr Bits raised(int by) const {
    Bits result;
    const int whole = by >> 6, part = by & 63;
    std::uint64_t carry = 0;
    for (int i = 0; i + whole < Words; ++i) {
      result.word[i + whole] = word[i] << part | carry;
      carry = word[i] >> 1 >> (63 - part);
    }
    return result;
  }

  constexpr std::uint64_t hash(std::uint64_t seed) const {
    for (int i = 0; i < Words; ++i) {
      seed = (seed + word[i] + 1) * 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio
      seed ^= seed >> 29;
      seed *= 0x9e3779b97f4a7c15;
      seed ^= seed >> 32;
    }
    return seed;
  }

  // The same set at another width, which must hold all its members.
  template <int Other>
  constexpr Bits<Other> resized() const {
    Bits<Other> result;
    for (int i = 0; i < Words && i < Other; ++i) result.word[i] = word[i];
    return result;
  }

  // Iteration visits the members in increasing order, and runs on a copy of the set.
  struct End {};
  struct Iterator;
  constexpr Iterator begin() const { return {*this}; }
  constexpr End end() const { return {}; }
};

template <int Words>
struct Bits<Words>::Iterator {
  Bits rest;
  constexpr int operator*() const { return rest.first(); }
  constexpr void operator++() { rest.pop_first(); }
  constexpr bool operator!=(End) const { return rest.any(); }
};

}  // namespace maillon
