// The edges from one vertex, and how to search them and draw among them.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/keys/derive.hpp>

#include <cstdint>

namespace thrand::detail {

// Over all edges before a position. Without them, each edge has mass 1.
template <class Offset>
struct weight_sums {
  const std::uint64_t* mass = nullptr;  // modulo 2^64; that of a row is below 2^63
  const Offset* drawable = nullptr;     // edges whose weight is above zero
};

// Places count from `first`.
template <class Offset>
struct graph_row {
  static constexpr Offset no_edge = -1;

  Offset first, size;

  // The first place whose target is not below x, or with Past, is above it.
  template <bool Past = false, class Vertex>
  [[nodiscard]] THRAND_DETAIL_INLINE Offset find(const Vertex* targets, Vertex x,
                                                 Offset from = 0) const {
    const Vertex* const rest = targets + first + from;
    return from + partition_point<Offset>(
                      size - from, [&](Offset j) { return Past ? rest[j] <= x : rest[j] < x; });
  }

  template <class Vertex>
  [[nodiscard]] THRAND_DETAIL_INLINE bool has(const Vertex* targets, Vertex x) const {
    const Offset j = find(targets, x);
    return j != size && targets[first + j] == x;
  }

  // How much the edges before place j add to a running sum, which if null counts them.
  template <class Sum>
  [[nodiscard]] THRAND_DETAIL_INLINE Sum before(const Sum* sums, Offset j) const {
    return sums != nullptr ? sums[first + j] - sums[first] : static_cast<Sum>(j);
  }

  template <class Sum>
  [[nodiscard]] THRAND_DETAIL_INLINE Sum total(const Sum* sums) const {
    return before(sums, size);
  }

  // The place of the edge that adds one unit of that total.
  template <class Sum>
  [[nodiscard]] THRAND_DETAIL_INLINE Offset place_of(const Sum* sums, Sum unit) const {
    if (sums == nullptr) return static_cast<Offset>(unit);
    return partition_point<Offset>(size - 1, [&](Offset j) { return before(sums, j + 1) <= unit; });
  }

  // A place, in proportion to mass. As in uniform_int, a few words would favour some edges, and
  // give no_edge. Masses are rounded by more than that would matter.
  [[nodiscard]] THRAND_DETAIL_INLINE Offset draw(const std::uint64_t* mass,
                                                 std::uint64_t word) const {
    const std::uint64_t units = total(mass);
    const auto scaled = multiply_wide(word, units);
    if (mass == nullptr && scaled.low < units && is_surplus(scaled.low, units)) return no_edge;
    return place_of(mass, scaled.high);
  }

 private:
  THRAND_DETAIL_COLD static bool is_surplus(std::uint64_t low, std::uint64_t units) {
    return low < (0 - units) % units;
  }
};

// The two words of one attempt at the n-th draw of a walk or a vertex.
struct attempt {
  template <class Key>
  THRAND_DETAIL_INLINE attempt(const Key& k, std::uint32_t n, std::uint32_t number) {
    const block w = philox4x32{k.seed(), k.subsequence(), join(number, n)}.words();
    place = join(w[0], w[1]);
    chance = join(w[2], w[3]);
  }

  std::uint64_t place, chance;
};

}  // namespace thrand::detail
