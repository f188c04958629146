// Thrust finds the implementation of an algorithm by argument-dependent lookup. These overloads are
// found through any iterator with a random leaf, and win because they take the policy's own type.
#pragma once

#include <thrand/detail/iterators/in_order.hpp>
#include <thrand/detail/iterators/make_sink.hpp>
#include <thrand/detail/iterators/make_source.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/kernels/dispatch.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <cstdint>
#include <cuda/std/functional>
#include <type_traits>

namespace thrand::detail {

template <class... It>
concept packet_inputs = (source_traits<It>::is_random || ...) && (random_access<It> && ...);

struct count_one {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class X>
  THRAND_DETAIL_INLINE bool apply(const X& holds) {
    return static_cast<bool>(holds);
  }
};

template <class T>
struct equals {
  T value;

  THRAND_DETAIL_ANY_SPACE
  template <class X>
  THRAND_DETAIL_INLINE bool operator()(const X& x) const {
    return x == value;
  }
};

THRAND_DETAIL_ANY_SPACE
template <class Policy, class Source, class Out>
THRAND_DETAIL_INLINE Out store(Policy& policy, const Source& source, std::int64_t n,
                               const Out& out) {
  if (n <= 0) return out;
  detail::consume(policy, source, n, detail::make_sink(out));
  return out + static_cast<difference_of<Out>>(n);
}

// The same for an algorithm that computes output i from position i of some iterators.
THRAND_DETAIL_ANY_SPACE
template <class Policy, class Source, class Out, class... It>
THRAND_DETAIL_INLINE Out store_from(Policy& policy, const Source& source, std::int64_t n,
                                    const Out& out, const It&... inputs) {
#ifndef __CUDA_ARCH__
  (detail::require_apart_or_in_step(inputs, n, out), ...);
#endif
  in_order order{policy};
  order.reads(inputs...);
  return detail::store(policy, source, n, out);
}

namespace overloads {

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class Size, random_access Out>
THRAND_HOST_DEVICE Out copy_n(P& policy, It first, Size n, Out out) {
  const trace_range range{"copy"};
  return detail::store_from(policy, detail::copied(first), static_cast<std::int64_t>(n), out,
                            first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, random_access Out>
THRAND_HOST_DEVICE Out copy(P& policy, It first, It last, Out out) {
  const trace_range range{"copy"};
  return detail::store_from(policy, detail::copied(first), last - first, out, first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, random_access Out, class F>
THRAND_HOST_DEVICE Out transform(P& policy, It first, It last, Out out, F f) {
  const trace_range range{"transform"};
  return detail::store_from(policy, detail::transformed(f, first), last - first, out, first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class It2, random_access Out, class F>
  requires packet_inputs<It, It2>
THRAND_HOST_DEVICE Out transform(P& policy, It first, It last, It2 second, Out out, F f) {
  const trace_range range{"transform"};
  return detail::store_from(policy, detail::transformed(f, first, second), last - first, out, first,
                            second);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class Size, class F>
THRAND_HOST_DEVICE It for_each_n(P& policy, It first, Size n, F f) {
  const trace_range range{"for_each"};
  in_order order{policy};
  order.reads(first);
  const auto count = max_of(static_cast<std::int64_t>(n), std::int64_t{0});
  detail::consume(policy, detail::make_source(first), count, call_sink<F>{{}, f});
  return first + count;
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F>
THRAND_HOST_DEVICE It for_each(P& policy, It first, It last, F f) {
  return overloads::for_each_n(policy, first, last - first, f);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, tree_value T = value_of<It>,
          class Op = cuda::std::plus<T>>
  requires std::is_convertible_v<value_of<It>, T>
THRAND_HOST_DEVICE T reduce(P& policy, It first, It last, T init = T{}, Op op = Op{}) {
  const trace_range range{"reduce"};
  in_order order{policy};
  order.reads(first);
  return detail::reduce_source(policy, detail::make_source(first), last - first, init, op);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F, tree_value T, class Op>
THRAND_HOST_DEVICE T transform_reduce(P& policy, It first, It last, F f, T init, Op op) {
  const trace_range range{"transform_reduce"};
  in_order order{policy};
  order.reads(first);
  return detail::reduce_source(policy, detail::transformed(f, first), last - first, init, op);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class It2, tree_value T, class Op = cuda::std::plus<T>,
          class F = cuda::std::multiplies<T>>
  requires packet_inputs<It, It2>
THRAND_HOST_DEVICE T inner_product(P& policy, It first, It last, It2 second, T init, Op op = Op{},
                                   F f = F{}) {
  const trace_range range{"inner_product"};
  in_order order{policy};
  order.reads(first, second);
  return detail::reduce_source(policy, detail::transformed(f, first, second), last - first, init,
                               op);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F>
THRAND_HOST_DEVICE difference_of<It> count_if(P& policy, It first, It last, F holds) {
  const trace_range range{"count"};
  in_order order{policy};
  order.reads(first);
  const auto source = detail::map(count_one{}, detail::transformed(holds, first));
  return detail::reduce_source(policy, source, last - first, std::int64_t{0}, cuda::std::plus<>{});
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class T>
THRAND_HOST_DEVICE auto count(P& policy, It first, It last, const T& value) {
  return overloads::count_if(policy, first, last, equals<T>{value});
}

}  // namespace overloads
}  // namespace thrand::detail
