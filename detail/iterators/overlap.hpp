// Whether an output shares memory with an input. That is known of arrays, under any of Thrust's
// adaptors, and not of what a functor reads.
#pragma once

#include <thrand/detail/base/require.hpp>
#include <thrand/detail/iterators/cuda_adaptors.hpp>
#include <thrand/detail/iterators/for_each_leaf.hpp>

#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cstddef>
#include <cstdint>

namespace thrand::detail {

// The bytes of an array that a range is sure to span.
struct extent_in_memory {
  std::uintptr_t first, last;
  std::size_t element;
  direction way;

  [[nodiscard]] bool meets(const extent_in_memory& other) const {
    return first < other.last && other.first < last;
  }

  // Each position is at the same bytes in both. Two scattered ranges may well be so.
  [[nodiscard]] bool is_in_step(const extent_in_memory& other) const {
    return way == other.way && element == other.element &&
           (way == direction::backward ? last == other.last : first == other.first);
  }
};

template <bool OfOutput, class Visit>
struct visit_extent {
  static constexpr bool of_output = OfOutput;

  std::int64_t n;
  const Visit& visit;

  template <class Leaf>
  void operator()([[maybe_unused]] const Leaf& leaf, [[maybe_unused]] direction way) const {
    if constexpr (thrust::is_contiguous_iterator_v<Leaf>) {
      const auto* const array = thrust::unwrap_contiguous_iterator(leaf);
      const std::size_t bytes =
          sizeof *array * static_cast<std::size_t>(way == direction::scattered ? 1 : n);
      const auto first =
          reinterpret_cast<std::uintptr_t>(array) - (way == direction::backward ? bytes : 0);
      visit(extent_in_memory{first, first + bytes, sizeof *array, way});
    }
  }
};

template <bool OfOutput, class It, class Visit>
void for_each_extent(const It& it, std::int64_t n, const Visit& visit) {
  if (n > 0) detail::for_each_leaf(it, visit_extent<OfOutput, Visit>{n, visit});
}

// With `in_step`, an output that is its input, position by position, does not count.
template <class It, class Out>
bool overlap(const It& first, std::int64_t inputs, const Out& out, std::int64_t outputs,
             bool in_step = false) {
  bool found = false;
  detail::for_each_extent<false>(first, inputs, [&](const extent_in_memory& read) {
    detail::for_each_extent<true>(out, outputs, [&](const extent_in_memory& written) {
      found |= read.meets(written) && !(in_step && read.is_in_step(written));
    });
  });
  return found;
}

// For a call that computes output i from input i, or from those before it in one pass.
template <class It, class Out>
void require_apart_or_in_step(const It& first, std::int64_t n, const Out& out) {
  require(!detail::overlap(first, n, out, n, true),
          "thrand: the output overlaps the input, and is not the same elements in the same order");
}

}  // namespace thrand::detail
