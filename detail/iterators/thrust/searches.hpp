// Thrust's algorithms that look for a position.
#pragma once

#include <thrand/detail/iterators/thrust/reductions.hpp>

namespace thrand::detail {

// The first position at which a predicate gives the wanted answer, or n.
THRAND_DETAIL_ANY_SPACE
template <bool Wanted, class Policy, class F, class... It>
THRAND_DETAIL_INLINE std::int64_t first_where(Policy& policy, std::int64_t n, const F& holds,
                                              const It&... inputs) {
  const trace_range range{"find"};
  in_order order{policy};
  order.reads(inputs...);
  return detail::find_source(policy, detail::tested<Wanted>(holds, inputs...), n);
}

template <class T>
struct placed {
  T value;
  std::int64_t position;
};

// One such for each extreme that is wanted: false stands for the least, and true for the greatest.
template <class T, bool... Greatest>
struct extremes {
  placed<T> each[sizeof...(Greatest)];
};

template <class T, bool... Greatest>
struct locate {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE extremes<T, Greatest...> apply(const T& x, std::int64_t position) {
    return {{(static_cast<void>(Greatest), placed<T>{x, position})...}};
  }
};

// The tree keeps its operands in order, so the first of equal elements wins.
template <class Less>
struct more_extreme : wrapping_functor {
  static constexpr bool only_chooses = true;

  Less less;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class T, bool... Greatest>
  THRAND_DETAIL_INLINE extremes<T, Greatest...> apply(extremes<T, Greatest...> left,
                                                      const extremes<T, Greatest...>& right) {
    int i = 0;
    ((choose<Mode, Greatest>(left.each[i], right.each[i]), ++i), ...);
    return left;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, bool Greatest, class T>
  THRAND_DETAIL_INLINE void choose(placed<T>& left, const placed<T>& right) {
    if (Greatest ? Mode::call(less, left.value, right.value)
                 : Mode::call(less, right.value, left.value)) {
      keep_branch();
      left = right;
    }
  }

  // A CPU would wait for each conditional move, where it predicts a branch.
  THRAND_DETAIL_INLINE static void keep_branch() {
#ifndef __CUDA_ARCH__
    asm volatile("");
#endif
  }
};

template <class It>
concept has_extremes = packet_inputs<It> && tree_value<extremes<value_of<It>, false, true>>;

// An empty range gives position 0, which is its end.
THRAND_DETAIL_ANY_SPACE
template <bool... Greatest, class Policy, class It, class Less>
THRAND_DETAIL_INLINE auto extremes_of(Policy& policy, const It& first, std::int64_t n,
                                      const Less& less) {
  using value_type = value_of<It>;
  const trace_range range{"extrema"};
  const auto elements = detail::map(locate<value_type, Greatest...>{}, detail::make_source(first),
                                    position_source<std::int64_t>{});
  return detail::reduce_from(policy, elements, n, extremes<value_type, Greatest...>{},
                             more_extreme<Less>{{}, less}, first);
}

}  // namespace thrand::detail

namespace thrand::detail::overloads {

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F>
THRAND_HOST_DEVICE It find_if(P& policy, It first, It last, F holds) {
  return detail::advanced(first, detail::first_where<true>(policy, last - first, holds, first));
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F>
THRAND_HOST_DEVICE It find_if_not(P& policy, It first, It last, F holds) {
  return detail::advanced(first, detail::first_where<false>(policy, last - first, holds, first));
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class T>
THRAND_HOST_DEVICE It find(P& policy, It first, It last, const T& value) {
  return overloads::find_if(policy, first, last, equals<T>{value});
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F>
THRAND_HOST_DEVICE bool is_partitioned(P& policy, It first, It last, F holds) {
  const It rest = overloads::find_if_not(policy, first, last, holds);
  return overloads::find_if(policy, rest, last, holds) == last;
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class It2, class Equal = cuda::std::equal_to<>>
  requires packet_inputs<It, It2>
THRAND_HOST_DEVICE cuda::std::pair<It, It2> mismatch(P& policy, It first, It last, It2 second,
                                                     Equal equal = Equal{}) {
  const std::int64_t i = detail::first_where<false>(policy, last - first, equal, first, second);
  return {detail::advanced(first, i), detail::advanced(second, i)};
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class It2, class Equal = cuda::std::equal_to<>>
  requires packet_inputs<It, It2>
THRAND_HOST_DEVICE cuda::std::pair<It, It2> mismatch(P& policy, It first, It last, It2 second,
                                                     It2 second_last, Equal equal = Equal{}) {
  const auto n = min_of<std::int64_t>(last - first, second_last - second);
  return overloads::mismatch(policy, first, detail::advanced(first, n), second, equal);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class It2, class Equal = cuda::std::equal_to<>>
  requires packet_inputs<It, It2>
THRAND_HOST_DEVICE bool equal(P& policy, It first, It last, It2 second, Equal same = Equal{}) {
  return detail::first_where<false>(policy, last - first, same, first, second) == last - first;
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, has_extremes It, class Less = cuda::std::less<value_of<It>>>
THRAND_HOST_DEVICE It min_element(P& policy, It first, It last, Less less = Less{}) {
  const auto found = detail::extremes_of<false>(policy, first, last - first, less);
  return detail::advanced(first, found.each[0].position);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, has_extremes It, class Less = cuda::std::less<value_of<It>>>
THRAND_HOST_DEVICE It max_element(P& policy, It first, It last, Less less = Less{}) {
  const auto found = detail::extremes_of<true>(policy, first, last - first, less);
  return detail::advanced(first, found.each[0].position);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, has_extremes It, class Less = cuda::std::less<value_of<It>>>
THRAND_HOST_DEVICE cuda::std::pair<It, It> minmax_element(P& policy, It first, It last,
                                                          Less less = Less{}) {
  const auto found = detail::extremes_of<false, true>(policy, first, last - first, less);
  return {detail::advanced(first, found.each[0].position),
          detail::advanced(first, found.each[1].position)};
}

}  // namespace thrand::detail::overloads
