#pragma once

#include <thrand/detail/algorithms/result_place.hpp>
#include <thrand/detail/algorithms/with_input.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/views/leaves.hpp>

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
  template <class Policy, class Range, class T, class Op = cuda::std::plus<>>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range,
                                const T& init, Op op = {}) const {
    auto result = detail::new_scalar<T>(detail::policy_of(exec));
    (*this)(exec, std::forward<Range>(range), init, op, result);
    return result;
  }

  template <class Policy, class Range, class Op, class Out, class T = detail::result_of<Out&>>
  void operator()(const thrust::execution_policy<Policy>& any, Range&& range,
                  const std::type_identity_t<T>& init, Op op, Out&& out) const {
    Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"reduce"};
    const auto input = detail::view_under<Policy>(std::forward<Range>(range));
    const detail::result_place place{out, exec};
    if constexpr (!std::is_convertible_v<detail::element_for<Policy, Range>, T>) {
      static_assert(detail::never<T>, "thrand: reduce needs elements that convert to its result");
    } else if constexpr (!std::is_invocable_v<Op&, const T&, const T&>) {
      static_assert(detail::never<T>, "thrand: the operator of reduce must take two results");
    } else if constexpr (detail::drops_fractions<detail::element_for<Policy, Range>, T>) {
      static_assert(detail::never<T>, THRAND_DETAIL_DROPS_FRACTIONS);
    } else {
      detail::with_input(exec, input, [&](const auto& elements) {
        detail::reduce_view(exec, elements, place, init, op);
      });
    }
  }
};

/// reduce(exec, range, init, op = plus) is a scalar of the type of `init`.
/// reduce(exec, range, init, op, out) puts the result in a place of the caller's, in its type.
inline constexpr reduce_function reduce;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
