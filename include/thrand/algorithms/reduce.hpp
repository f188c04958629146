#pragma once

#include <thrand/detail/result_place.hpp>
#include <thrand/detail/trace.hpp>
#include <thrand/detail/views/leaves.hpp>

#include <cuda/std/functional>
#include <new>
#include <type_traits>
#include <utility>

namespace thrand {
namespace detail {

template <class T>
struct take_value {
  const maybe<T>* from;
  T* to;

  THRAND_HOST_DEVICE void operator()() const { new (to) T(from->value); }
};

}  // namespace detail

inline namespace THRAND_BACKEND_NAMESPACE {

struct reduce_function {
  template <class Range, class T, class Op = cuda::std::plus<>>
  [[nodiscard]] scalar<T> operator()(const exec_policy& exec, Range&& range, const T& init,
                                     Op op = {}) const {
    scalar<T> result{exec};
    (*this)(exec, std::forward<Range>(range), init, op, result);
    return result;
  }

  template <class Range, class Op, class Out, class T = detail::result_of<Out&>>
  void operator()(exec_policy exec, Range&& range, const std::type_identity_t<T>& init, Op op,
                  Out&& out) const {
    const detail::trace_range traced{"reduce"};
    const auto input = detail::as_view(std::forward<Range>(range));
    const detail::result_place place{out, exec};
    if constexpr (!std::is_convertible_v<detail::element_of<Range>, T>) {
      static_assert(detail::never<T>, "thrand: reduce needs elements that convert to its result");
    } else if constexpr (!std::is_invocable_v<Op&, const T&, const T&>) {
      static_assert(detail::never<T>, "thrand: the operator of reduce must take two results");
    } else if constexpr (detail::is_filtered<detail::view_of<Range>>) {
      place.fill(exec, [&](T* to) {
        const detail::scratch<detail::maybe<T>, exec_policy> root{exec, 1};
        detail::reduce_source_into(exec, detail::leaves_of(input, detail::present<T>{}),
                                   detail::positions_of(input), detail::maybe<T>{init, true}, op,
                                   root.data());
        detail::run_once(exec, detail::take_value<T>{root.data(), to});
      });
    } else {
      detail::reduce_to_place(exec, detail::make_source(input.begin()), input.size(), place, init,
                              op);
    }
  }
};

// reduce(exec, range, init, op = plus) is a scalar of the type of `init`.
// reduce(exec, range, init, op, out) puts the result in a place of the caller's, in its type.
inline constexpr reduce_function reduce;

}  // namespace THRAND_BACKEND_NAMESPACE
}  // namespace thrand
