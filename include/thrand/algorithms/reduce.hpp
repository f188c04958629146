#pragma once

#include <thrand/detail/algorithms/result_place.hpp>
#include <thrand/detail/algorithms/row_results.hpp>
#include <thrand/detail/algorithms/with_input.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/views/leaves.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/std/functional>
#include <new>
#include <type_traits>
#include <utility>

namespace thrand::detail {

template <class T>
struct take_value {
  T* to;
  THRAND_HOST_DEVICE void operator()(const maybe<T>& root) const { new (to) T(root.value); }
};

// Says what is wrong with a call of `reduce`.
template <class Element, class T, class Op>
constexpr bool check_reduction() {
  if constexpr (!std::is_convertible_v<Element, T>) {
    static_assert(never<T>, "thrand: reduce needs elements that convert to its result");
  } else if constexpr (!std::is_invocable_v<Op&, const T&, const T&>) {
    static_assert(never<T>, "thrand: the operator of reduce must take two results");
  } else if constexpr (drops_fractions<Element, T>) {
    static_assert(never<T>, THRAND_DETAIL_DROPS_FRACTIONS);
  } else {
    return true;
  }
  return false;
}

}  // namespace thrand::detail

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class Policy, class View, class T, class Op>
void reduce_view(Policy& exec, const View& input, const result_place<T>& place, const T& init,
                 const Op& op) {
  using element = typename View::value_type;
  const std::int64_t n = positions_of(input);
  if constexpr (!is_filtered<View>) {
    detail::fold_to_place<element>(exec, detail::make_source(input.begin()), n, place, init, op);
  } else if constexpr (signed_sum<Op, T, element>) {
    detail::sum_to_place<__int128_t>(exec, detail::leaves_of(input, widen_integer{}), n, place,
                                     init);
  } else {
    place.fill(exec, [&](T* to) {
      detail::reduce_source_then(exec, detail::leaves_of(input, present<T>{}), n,
                                 maybe<T>{init, true}, op, take_value<T>{to});
    });
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct reduce_function {
  template <class Policy, detail::not_rows Range, class T, class Op = cuda::std::plus<>>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range,
                                const T& init, Op op = {}) const {
    auto result = detail::new_scalar<T>(detail::policy_of(exec));
    (*this)(exec, std::forward<Range>(range), init, op, result);
    return result;
  }

  template <class Policy, detail::not_rows Range, class Op, class Out,
            class T = detail::result_of<Out&>>
  void operator()(const thrust::execution_policy<Policy>& any, Range&& range,
                  const std::type_identity_t<T>& init, Op op, Out&& out) const {
    Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"reduce"};
    const auto input = detail::view_under<Policy>(std::forward<Range>(range));
    const detail::result_place place{out, exec};
    if constexpr (detail::check_reduction<detail::element_for<Policy, Range>, T, Op>()) {
      detail::with_input(exec, input, [&](const auto& elements) {
        detail::reduce_view(exec, elements, place, init, op);
      });
    }
  }

  template <class Policy, class View, class T, class Op = cuda::std::plus<>>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec,
                                const row_view<View>& rows, const T& init, Op op = {}) const {
    auto results =
        detail::new_array<T>(detail::policy_of(exec), static_cast<std::size_t>(rows.size()));
    (*this)(exec, rows, init, op, results);
    return results;
  }

  template <class Policy, class View, class Op, class Out,
            class T = detail::row_result<Policy, Out>>
  void operator()(const thrust::execution_policy<Policy>& any, const row_view<View>& rows,
                  const std::type_identity_t<T>& init, Op op, Out&& out) const {
    Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"reduce"};
    using element = typename View::value_type;
    if constexpr (detail::check_reduction<element, T, Op>()) {
      detail::with_row_results<T>(
          exec, rows, std::forward<Out>(out), [&](auto extent, const auto& place) {
            detail::fold_to_place<element>(exec, detail::make_source(rows.elements().begin()),
                                           extent, place, init, op);
          });
    }
  }
};

/// reduce(exec, range, init, op = plus) is a scalar of the type of `init`. For views::rows it is a
/// uvector, with a result for each row.
/// reduce(exec, range, init, op, out) puts the result in a place of the caller's, in its type.
inline constexpr reduce_function reduce;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
