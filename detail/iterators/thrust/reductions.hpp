// Thrust's algorithms that reduce a range to one value.
#pragma once

#include <thrand/detail/iterators/thrust/common.hpp>

namespace thrand::detail {

THRAND_DETAIL_ANY_SPACE
template <class Policy, class Source, class T, class Op, class... It>
THRAND_DETAIL_INLINE T reduce_from(Policy& policy, const Source& source, std::int64_t n,
                                   const T& init, const Op& op, const It&... inputs) {
  in_order order{policy};
  order.reads(inputs...);
  return detail::reduce_source(policy, source, n, init, op);
}

template <class Out>
struct write_result {
  Out out;

  THRAND_DETAIL_ANY_SPACE
  template <class T>
  THRAND_DETAIL_INLINE void operator()(const T& x) const {
    detail::write_at(out, 0, x);
  }
};

struct is_marked {
  template <class Mode, class T>
  THRAND_DETAIL_INLINE bool apply(const maybe<T>& x) {
    return x.count;
  }
};

}  // namespace thrand::detail

namespace thrand::detail::overloads {

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, tree_value T = value_of<It>,
          class Op = cuda::std::plus<T>>
  requires std::is_convertible_v<value_of<It>, T>
THRAND_HOST_DEVICE T reduce(P& policy, It first, It last, T init = T{}, Op op = Op{}) {
  const trace_range range{"reduce"};
  return detail::reduce_from(policy, detail::make_source(first), last - first, init, op, first);
}

// Of later CCCL releases. On a CPU, Thrust's own calls reduce.
THRAND_DETAIL_ANY_SPACE
template <gpu_policy P, packet_inputs It, class Out, tree_value T = value_of<It>,
          class Op = cuda::std::plus<T>>
  requires std::is_convertible_v<value_of<It>, T>
THRAND_HOST_DEVICE void reduce_into(P& policy, It first, It last, Out out, T init = T{},
                                    Op op = Op{}) {
  const trace_range range{"reduce_into"};
  in_order order{policy};
  order.reads(first);
  detail::reduce_source_then(policy, detail::make_source(first), last - first, init, op,
                             write_result<Out>{out});
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F, tree_value T, class Op>
THRAND_HOST_DEVICE T transform_reduce(P& policy, It first, It last, F f, T init, Op op) {
  const trace_range range{"transform_reduce"};
  return detail::reduce_from(policy, detail::transformed(f, first), last - first, init, op, first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class It2, tree_value T, class Op = cuda::std::plus<T>,
          class F = cuda::std::multiplies<T>>
  requires packet_inputs<It, It2>
THRAND_HOST_DEVICE T inner_product(P& policy, It first, It last, It2 second, T init, Op op = Op{},
                                   F f = F{}) {
  const trace_range range{"inner_product"};
  return detail::reduce_from(policy, detail::transformed(f, first, second), last - first, init, op,
                             first, second);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F>
THRAND_HOST_DEVICE difference_of<It> count_if(P& policy, It first, It last, F holds) {
  const trace_range range{"count"};
  return detail::reduce_from(policy, detail::tested(holds, first), last - first, std::int64_t{0},
                             cuda::std::plus<>{}, first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class T>
THRAND_HOST_DEVICE auto count(P& policy, It first, It last, const T& value) {
  return overloads::count_if(policy, first, last, equals<T>{value});
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class Equal = cuda::std::equal_to<value_of<It>>>
  requires neighbor_value<value_of<It>>
THRAND_HOST_DEVICE difference_of<It> unique_count(P& policy, It first, It last,
                                                  Equal equal = Equal{}) {
  const trace_range range{"unique_count"};
  const auto heads = detail::groups_of<P>(equal, first);
  return detail::reduce_from(policy, detail::map(is_marked{}, heads), last - first, std::int64_t{0},
                             cuda::std::plus<>{}, first);
}

}  // namespace thrand::detail::overloads
