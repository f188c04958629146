// What the overloads of Thrust's algorithms share.
#pragma once

#include <thrand/detail/fusion/neighbor_source.hpp>
#include <thrand/detail/iterators/store.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <cstdint>
#include <cuda/std/functional>
#include <cuda/std/utility>
#include <type_traits>

namespace thrand::detail {

// The iterators of a call that comes to thrand.
template <class... It>
concept packet_inputs = (is_random<It> || ...) && (random_access<It> && ...);

// A predicate's answer as a bool, or the opposite.
template <class F, bool Wanted>
struct answer_of {
  F holds;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class... X>
  THRAND_DETAIL_INLINE bool apply(X&&... x) {
    return static_cast<bool>(Mode::call(
               holds, thrust::raw_reference_cast(cuda::std::forward<X>(x))...)) == Wanted;
  }
};

// The source of those answers for the elements of several iterators.
THRAND_DETAIL_ANY_SPACE
template <bool Wanted = true, class F, class... It>
THRAND_DETAIL_INLINE auto tested(const F& holds, const It&... its) {
  return detail::map(answer_of<F, Wanted>{holds}, detail::make_source(its)...);
}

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
template <class How, class It>
THRAND_DETAIL_INLINE auto with_neighbors(const How& how, const It& first) {
  return neighbor_source<How, It, source_for<It>>{detail::make_source(first), how, first};
}

// An element, and whether it is the head of a run of equal ones.
template <class Equal>
struct mark_heads {
  Equal equal;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class T>
  THRAND_DETAIL_INLINE maybe<T> apply(bool is_first, const T& before, const T& x) {
    return {x, is_first || !Mode::call(equal, before, x)};
  }
};

// The same by comparing with the head of the run. Its items must be read in order, once each.
template <class Equal, class T>
struct mark_by_head {
  Equal equal;
  T head{};

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE maybe<T> apply(std::int64_t position, const T& x) {
    if (position != 0 && Mode::call(equal, head, x)) return {x, false};
    head = x;
    return {x, true};
  }
};

// The runs of unique_copy and reduce_by_key. On one thread Thrust compares with a run's head, which
// differs for a predicate such as "is near".
THRAND_DETAIL_ANY_SPACE
template <class Policy, class Equal, class It>
THRAND_DETAIL_INLINE auto groups_of(const Equal& equal, const It& first) {
  if constexpr (serial_policy<Policy>) {
    return detail::map(mark_by_head<Equal, value_of<It>>{equal}, position_source<std::int64_t>{},
                       detail::make_source(first));
  } else {
    return detail::with_neighbors(mark_heads<Equal>{equal}, first);
  }
}

// A thread reads the element before its own, which another may have overwritten by then.
THRAND_DETAIL_ANY_SPACE
template <class It, class... Out>
THRAND_DETAIL_INLINE bool needs_one_pass([[maybe_unused]] const It& first,
                                         [[maybe_unused]] std::int64_t n,
                                         [[maybe_unused]] const Out&... outs) {
#ifdef __CUDA_ARCH__
  return true;
#else
  return (detail::overlap(first, n, outs, n) || ...);
#endif
}

}  // namespace thrand::detail
