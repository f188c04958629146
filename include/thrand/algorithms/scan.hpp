/// @file
/// Scans of a range into a range or an iterator. Numbers accumulate in the common type of the
/// elements and the output. After a filter a scan returns a scalar with the number of results,
/// which is a fault if it is more than the output holds.
#pragma once

#include <thrand/detail/algorithms/scan_view.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/memory/scalar.hpp>

#include <cstdint>
#include <cuda/std/functional>
#include <type_traits>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class Element, class Written>
struct scan_type : std::type_identity<widened<Element>> {};

template <number Element, number Written>
struct scan_type<Element, Written> : std::common_type<widened<Element>, widened<Written>> {};

template <class Policy, class Range, class Out>
using scanned =
    typename scan_type<element_for<Policy, Range>, typename decltype(detail::output_for<Policy>(
                                                       std::declval<Out>(), 0))::value_type>::type;

template <scan_kind Kind, class T, class Policy, class Range, class Out, class Op>
auto scan_range(const Policy& exec, Range&& range, Out&& out, const maybe<T, std::int64_t>& init,
                const Op& op) {
  const trace_range traced{"scan"};
  const auto input = detail::view_under<Policy>(std::forward<Range>(range));
  const auto output = detail::output_after<Policy>(input, std::forward<Out>(out));
  if constexpr (!std::is_invocable_v<Op&, const T&, const T&>) {
    static_assert(never<T>, "thrand: the operator of a scan must take two elements");
  } else if constexpr (is_filtered<view_for<Policy, Range>>) {
    auto results = detail::new_scalar<std::int64_t>(exec);
    detail::scan_view<Kind, T>(exec, input, output, init, op, results.data());
    return results;
  } else {
    detail::scan_view<Kind, T>(exec, input, output, init, op, nullptr);
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct inclusive_scan_function {
  template <class Policy, class Range, class Out, class Op = cuda::std::plus<>>
  auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range, Out&& out,
                  Op op = {}) const {
    return detail::scan_range<detail::scan_kind::inclusive, detail::scanned<Policy, Range, Out>>(
        detail::policy_of(exec), std::forward<Range>(range), std::forward<Out>(out), {}, op);
  }
};

struct exclusive_scan_function {
  template <class Policy, class Range, class Out, class Op = cuda::std::plus<>>
  auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range, Out&& out,
                  const detail::scanned<Policy, Range, Out>& init = {}, Op op = {}) const {
    return detail::scan_range<detail::scan_kind::exclusive, detail::scanned<Policy, Range, Out>>(
        detail::policy_of(exec), std::forward<Range>(range), std::forward<Out>(out), {init, 1}, op);
  }
};

/// inclusive_scan(exec, range, out, op = plus)
/// @see scan.hpp
inline constexpr inclusive_scan_function inclusive_scan;

/// exclusive_scan(exec, range, out, init = {}, op = plus)
/// @see scan.hpp
inline constexpr exclusive_scan_function exclusive_scan;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
