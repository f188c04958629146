// Thrust's scans, with the types of total that Thrust's own have.
#pragma once

#include <thrand/detail/iterators/thrust/runs.hpp>

namespace thrand::detail {

template <class T, class It>
concept scans_to = tree_value<T> && run_total<T, It>;

struct first_is_head {
  template <class Mode>
  THRAND_DETAIL_INLINE maybe<nothing> apply(std::int64_t position) {
    return {{}, position == 0};
  }
};

// `init` is a T or `nothing`.
THRAND_DETAIL_ANY_SPACE
template <scan_kind Kind, class T, class Policy, class It, class Out, class Init, class Op>
THRAND_DETAIL_INLINE Out scan_from(Policy& policy, const It& first, std::int64_t n, const Out& out,
                                   [[maybe_unused]] const Init& init, const Op& op) {
  if (n <= 0) return out;
  const trace_range range{"scan"};
  const in_step scope{policy, n, out, first};
  if constexpr (cpu_policy<Policy> && !plus_of<Op, T>) {
    // From left to right, as one run.
    const auto heads = detail::map(first_is_head{}, position_source<std::int64_t>{});
    return detail::scan_runs<Kind, T>(policy, heads, first, n, out, init, op, false);
  } else if constexpr (drops_fractions<value_of<It>, T>) {
    static_assert(!drops_fractions<value_of<It>, T>, THRAND_DETAIL_DROPS_FRACTIONS);
    return out;
  } else {
    using job = scan_job<Kind, false, T, Op, thrust::try_unwrap_contiguous_iterator_t<Out>>;
    typename job::prefix start{};  // NOLINT(misc-const-correctness): only some have an init
    if constexpr (!std::is_same_v<Init, nothing>) start = {init, 1};
    detail::scan_source(policy, detail::transformed(present<T>{}, first), n,
                        job{start, op, thrust::try_unwrap_contiguous_iterator(out), n, n, nullptr});
    return detail::advanced(out, n);
  }
}

template <class Op, class T, class It>
using total_from = std::decay_t<cuda::std::invoke_result_t<Op, T, value_of<It>>>;

template <class F, class It,
          class T = std::remove_cvref_t<cuda::std::invoke_result_t<F, value_of<It>>>>
using transformed_iterator = thrust::transform_iterator<F, It, T, T>;

}  // namespace thrand::detail

namespace thrand::detail::overloads {

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, random_access Out, class Op = cuda::std::plus<>>
  requires scans_to<value_of<It>, It>
THRAND_HOST_DEVICE Out inclusive_scan(P& policy, It first, It last, Out out, Op op = Op{}) {
  return detail::scan_from<scan_kind::inclusive, value_of<It>>(policy, first, last - first, out,
                                                               nothing{}, op);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, random_access Out, class Init, class Op>
  requires scans_to<total_from<Op, Init, It>, It>
THRAND_HOST_DEVICE Out inclusive_scan(P& policy, It first, It last, Out out, Init init, Op op) {
  using total = total_from<Op, Init, It>;
  return detail::scan_from<scan_kind::inclusive, total>(policy, first, last - first, out,
                                                        static_cast<total>(init), op);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, random_access Out, class T = value_of<It>,
          class Op = cuda::std::plus<>>
  requires scans_to<T, It>
THRAND_HOST_DEVICE Out exclusive_scan(P& policy, It first, It last, Out out, T init = T{},
                                      Op op = Op{}) {
  return detail::scan_from<scan_kind::exclusive, T>(policy, first, last - first, out, init, op);
}

// On a CPU, Thrust's own call the scans above.
THRAND_DETAIL_ANY_SPACE
template <gpu_policy P, packet_inputs It, random_access Out, class F, class... Rest>
THRAND_HOST_DEVICE Out transform_inclusive_scan(P& policy, It first, It last, Out out, F f,
                                                Rest... rest) {
  const transformed_iterator<F, It> values{first, f};
  return inclusive_scan(policy, values, values + (last - first), out, rest...);
}

THRAND_DETAIL_ANY_SPACE
template <gpu_policy P, packet_inputs It, random_access Out, class F, class T, class Op>
THRAND_HOST_DEVICE Out transform_exclusive_scan(P& policy, It first, It last, Out out, F f, T init,
                                                Op op) {
  const transformed_iterator<F, It, T> values{first, f};
  return exclusive_scan(policy, values, values + (last - first), out, init, op);
}

}  // namespace thrand::detail::overloads
