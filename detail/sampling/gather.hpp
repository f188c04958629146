// Copies elements in the order of a permutation.
#pragma once

#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/random/shuffle_iterator.hpp>

#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

// What uninitialized scratch memory can hold.
template <class T>
constexpr void check_plain() {
  static_assert(
      std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>,
      "thrand: a shuffle in place runs no constructors or destructors: shuffle into a copy");
}

// The first `count` of n elements, once shuffled.
template <class Policy, class Key, class It, class Out>
Out gather_shuffled(Policy& policy, const Key& k, It first, std::int64_t n, Out out,
                    std::int64_t count) {
  if constexpr (gpu_policy<Policy>) check_on_device<It, Out>();
  if (count == 0) return out;
  in_order order{policy};
  order.reads(k, first);
  const element_of_index<thrust::try_unwrap_contiguous_iterator_t<It>> fetch{
      thrust::try_unwrap_contiguous_iterator(first)};
  return detail::store(policy, detail::map(fetch, detail::make_source(make_shuffle_iterator(k, n))),
                       count, out);
}

}  // namespace thrand::detail
