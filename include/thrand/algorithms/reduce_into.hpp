/// @file
/// Reductions that leave their result on the device. They do not wait, can be captured, and give
/// the bits of thrust::reduce and thrust::transform_reduce over a random range, for stored data
/// too.
#pragma once

#include <thrand/detail/algorithms/result_place.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/views/element_call.hpp>

#include <cuda/std/functional>
#include <type_traits>

namespace thrand::detail {

// What a functor gives, or void where only the device can tell.
template <class F, class It>
struct result_on_host : std::type_identity<void> {};
template <class F, class It>
  requires(!hides_result<F>) && requires { typename element_result<F, value_of<It>>; }
struct result_on_host<F, It> : std::type_identity<element_result<F, value_of<It>>> {};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct reduce_into_function {
  template <class Policy, detail::random_access It, class Out, class Op = cuda::std::plus<>>
  void operator()(const thrust::execution_policy<Policy>& any, It first, It last, Out&& out,
                  const detail::result_of<Out>& init = {}, Op op = {}) const {
    const Policy& exec = detail::policy_of(any);
    detail::check_in_reach<Policy, It>();
    const detail::trace_range range{"reduce_into"};
    detail::in_order order{exec};
    order.reads(first);
    detail::fold_to_place<detail::value_of<It>>(exec, detail::make_source(first), last - first,
                                                detail::result_place{out, exec}, init, op);
  }
};

struct transform_reduce_into_function {
  template <class Policy, detail::random_access It, class Out, class F,
            class Op = cuda::std::plus<>>
  void operator()(const thrust::execution_policy<Policy>& any, It first, It last, Out&& out, F f,
                  const detail::result_of<Out>& init = {}, Op op = {}) const {
    const Policy& exec = detail::policy_of(any);
    detail::check_in_reach<Policy, It>();
    const detail::trace_range range{"transform_reduce_into"};
    detail::in_order order{exec};
    order.reads(first);
    detail::fold_to_place<typename detail::result_on_host<F, It>::type>(
        exec, detail::transformed(f, first), last - first, detail::result_place{out, exec}, init,
        op);
  }
};

/// reduce_into(exec, first, last, out, init = {}, op = plus) accumulates in the type of `out`.
/// @see reduce_into.hpp
inline constexpr reduce_into_function reduce_into;

/// transform_reduce_into(exec, first, last, out, f, init = {}, op = plus)
/// @see reduce_into.hpp
inline constexpr transform_reduce_into_function transform_reduce_into;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
