// Thrust's algorithms that move elements as they are.
#pragma once

#include <thrand/detail/iterators/thrust/common.hpp>

namespace thrand::detail {

// Constructing such an element is the same as assigning to it.
template <class Out>
concept plain_output = std::is_trivially_copyable_v<value_of<Out>>;

}  // namespace thrand::detail

namespace thrand::detail::overloads {

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Size, class Out>
  requires packet_inputs<It, Out>
THRAND_HOST_DEVICE Out copy_n(P& policy, It first, Size n, Out out) {
  const trace_range range{"copy"};
  return detail::store_from(policy, detail::copied(first), static_cast<std::int64_t>(n), out,
                            first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Out>
  requires packet_inputs<It, Out>
THRAND_HOST_DEVICE Out copy(P& policy, It first, It last, Out out) {
  return overloads::copy_n(policy, first, last - first, out);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Size, class Out>
  requires packet_inputs<It, Out> && plain_output<Out> &&
           std::is_convertible_v<value_of<It>, value_of<Out>>
THRAND_HOST_DEVICE Out uninitialized_copy_n(P& policy, It first, Size n, Out out) {
  return overloads::copy_n(policy, first, n, out);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Out>
  requires packet_inputs<It, Out> && plain_output<Out> &&
           std::is_convertible_v<value_of<It>, value_of<Out>>
THRAND_HOST_DEVICE Out uninitialized_copy(P& policy, It first, It last, Out out) {
  return overloads::copy_n(policy, first, last - first, out);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Out>
  requires packet_inputs<It, Out>
THRAND_HOST_DEVICE Out reverse_copy(P& policy, It first, It last, Out out) {
  return overloads::copy_n(policy, cuda::std::reverse_iterator<It>{last}, last - first, out);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class Map, class It, class Out>
  requires packet_inputs<Map, It, Out>
THRAND_HOST_DEVICE Out gather(P& policy, Map map, Map map_last, It first, Out out) {
  return overloads::copy_n(policy, thrust::make_permutation_iterator(first, map), map_last - map,
                           out);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Map, class Out>
  requires packet_inputs<It, Map, Out>
THRAND_HOST_DEVICE void scatter(P& policy, It first, It last, Map map, Out out) {
  overloads::copy_n(policy, first, last - first, thrust::make_permutation_iterator(out, map));
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class Map, class Stencil, class It, class Out,
          class F = cuda::std::identity>
  requires packet_inputs<Map, Stencil, It, Out>
THRAND_HOST_DEVICE Out gather_if(P& policy, Map map, Map map_last, Stencil stencil, It first,
                                 Out out, F holds = F{}) {
  const trace_range range{"gather_if"};
  const auto elements = thrust::make_permutation_iterator(first, map);
  return detail::store_where(policy, detail::tested(holds, stencil), detail::copied(elements),
                             map_last - map, out, elements, stencil);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Map, class Stencil, class Out,
          class F = cuda::std::identity>
  requires packet_inputs<It, Map, Stencil, Out>
THRAND_HOST_DEVICE void scatter_if(P& policy, It first, It last, Map map, Stencil stencil, Out out,
                                   F holds = F{}) {
  const trace_range range{"scatter_if"};
  detail::store_where(policy, detail::tested(holds, stencil), detail::copied(first), last - first,
                      thrust::make_permutation_iterator(out, map), first, stencil);
}

}  // namespace thrand::detail::overloads
