// Thrust's algorithms that keep some elements, or part them from the others.
#pragma once

#include <thrand/detail/iterators/thrust/common.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>

namespace thrand::detail {

// An element with a mark: the answer about a second argument, if there is one.
template <class T, class F, bool Wanted>
struct mark_if {
  answer_of<F, Wanted> test;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Tested>
  THRAND_DETAIL_INLINE maybe<T> apply(const T& x, Tested&& tested) {
    return {x, test.template apply<Mode>(tested)};
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class X>
  THRAND_DETAIL_INLINE maybe<T> apply(X&& x) {
    return apply<Mode>(x, x);
  }
};

THRAND_DETAIL_ANY_SPACE
template <bool Wanted = true, class F, class It, class... Stencil>
THRAND_DETAIL_INLINE auto marked(const F& holds, const It& first, const Stencil&... stencil) {
  return detail::map(mark_if<value_of<It>, F, Wanted>{{holds}}, detail::make_source(first),
                     detail::make_source(stencil)...);
}

// Reads an element only if the stencil keeps it, since a functor may be safe for those alone.
template <class T>
struct fetch_if {
  static constexpr bool is_lazy = true;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Stencil, class Values>
  THRAND_DETAIL_INLINE maybe<T> apply(int i, Stencil& keeps, Values& values) {
    if (!keeps[i]) return {};
    return {as_value<T>{}.template apply<Mode>(values[i]), true};
  }
};

// Reading all of these does no harm, and saves a branch.
template <class It>
inline constexpr bool is_harmless =
    thrust::is_contiguous_iterator_v<It> || !source_for<It>::may_fault;
template <class... Argument>
inline constexpr bool is_harmless<thrust::counting_iterator<Argument...>> = true;

// The same as `marked`, for a call that needs only the marked elements.
THRAND_DETAIL_ANY_SPACE
template <bool Wanted, class F, class It, class... Stencil>
THRAND_DETAIL_INLINE auto kept_by(const F& holds, const It& first, const Stencil&... stencil) {
  if constexpr (sizeof...(Stencil) == 0 || is_harmless<It>) {
    return detail::marked<Wanted>(holds, first, stencil...);
  } else {
    return detail::map(fetch_if<value_of<It>>{}, detail::tested<Wanted>(holds, stencil...),
                       detail::make_source(first));
  }
}

template <class It, class... Other>
concept selects_from =
    packet_inputs<It, Other...> && tree_value<value_of<It>> && std::semiregular<value_of<It>>;

// No position is written before it has been read, so the output may start where an input does.
THRAND_DETAIL_ANY_SPACE
template <bool Wanted, class Policy, class Out, class F, class It, class... Stencil>
THRAND_DETAIL_INLINE Out select_from(Policy& policy, std::int64_t n, const Out& out, const F& holds,
                                     const It& first, const Stencil&... stencil) {
  if (n <= 0) return out;
  const trace_range range{"select"};
  in_order order{policy};
  order.reads(first, stencil...);
  return detail::advanced(out, detail::select_source<value_of<It>>(
                                   policy, detail::kept_by<Wanted>(holds, first, stencil...), n,
                                   thrust::try_unwrap_contiguous_iterator(out)));
}

// Returns the number of marks.
THRAND_DETAIL_ANY_SPACE
template <class T, class Policy, class Source, class Out, class Rest>
THRAND_DETAIL_INLINE std::int64_t set_apart(Policy& policy, const Source& source, std::int64_t n,
                                            const Out& out, const Rest& rest,
                                            bool in_one_pass = false) {
  using job = apart_job<T, thrust::try_unwrap_contiguous_iterator_t<Out>, Rest>;
  return detail::fold_source(
      policy, source, n, job{thrust::try_unwrap_contiguous_iterator(out), n, rest}, in_one_pass);
}

THRAND_DETAIL_ANY_SPACE
template <class Policy, class Out, class Rest, class F, class It, class... Stencil>
THRAND_DETAIL_INLINE cuda::std::pair<Out, Rest> partition_from(Policy& policy, std::int64_t n,
                                                               const Out& out, const Rest& rest,
                                                               const F& holds, const It& first,
                                                               const Stencil&... stencil) {
  const std::int64_t marks =
      detail::set_apart<value_of<It>>(policy, detail::marked(holds, first, stencil...), n, out,
                                      thrust::try_unwrap_contiguous_iterator(rest));
  return {detail::advanced(out, marks), detail::advanced(rest, n - marks)};
}

// A fold that counts the marked items, and swaps each with the first that is not.
template <class It>
struct swap_job {
  using item = maybe<value_of<It>>;
  using state = std::int64_t;

  It first;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE state take(std::int64_t position, state marks, Cursor& values, int count) {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i, ++position) {
      if (i >= count) break;
      auto&& x = values[i];
      // Without a branch, which a CPU could not predict.
      const std::int64_t place = position + (marks - position) * x.count;
      detail::write_at(first, position, detail::read_at(first, place));
      detail::write_at(first, place, x.value);
      marks += x.count;
    }
    return marks;
  }
};

template <class Key, class Value>
struct pair_with_key {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE maybe<cuda::std::tuple<Key, Value>> apply(const maybe<Key>& head,
                                                                 const Value& value) {
    return {{head.value, value}, head.count};
  }
};

}  // namespace thrand::detail

namespace thrand::detail::overloads {

THRAND_DETAIL_ANY_SPACE
template <known_policy P, selects_from It, random_access Out, class F>
THRAND_HOST_DEVICE Out copy_if(P& policy, It first, It last, Out out, F holds) {
  return detail::select_from<true>(policy, last - first, out, holds, first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Stencil, random_access Out, class F>
  requires selects_from<It, Stencil>
THRAND_HOST_DEVICE Out copy_if(P& policy, It first, It last, Stencil stencil, Out out, F holds) {
  return detail::select_from<true>(policy, last - first, out, holds, first, stencil);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, selects_from It, random_access Out, class F>
THRAND_HOST_DEVICE Out remove_copy_if(P& policy, It first, It last, Out out, F holds) {
  return detail::select_from<false>(policy, last - first, out, holds, first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Stencil, random_access Out, class F>
  requires selects_from<It, Stencil>
THRAND_HOST_DEVICE Out remove_copy_if(P& policy, It first, It last, Stencil stencil, Out out,
                                      F holds) {
  return detail::select_from<false>(policy, last - first, out, holds, first, stencil);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, selects_from It, random_access Out, class T>
THRAND_HOST_DEVICE Out remove_copy(P& policy, It first, It last, Out out, const T& value) {
  return detail::select_from<false>(policy, last - first, out, equals<T>{value}, first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, packet_inputs Stencil, class F>
  requires selects_from<It, Stencil> && (!is_random<It>)
THRAND_HOST_DEVICE It remove_if(P& policy, It first, It last, Stencil stencil, F holds) {
  return detail::select_from<false>(policy, last - first, first, holds, first, stencil);
}

// The rest are for the CPU, where Thrust's shorter forms and its partition_copy call them.

THRAND_DETAIL_ANY_SPACE
template <cpu_policy P, selects_from It, random_access Out, random_access Rest, class F>
THRAND_HOST_DEVICE cuda::std::pair<Out, Rest> stable_partition_copy(P& policy, It first, It last,
                                                                    Out out, Rest rest, F holds) {
  return detail::partition_from(policy, last - first, out, rest, holds, first);
}

THRAND_DETAIL_ANY_SPACE
template <cpu_policy P, class It, class Stencil, random_access Out, random_access Rest, class F>
  requires selects_from<It, Stencil>
THRAND_HOST_DEVICE cuda::std::pair<Out, Rest> stable_partition_copy(P& policy, It first, It last,
                                                                    Stencil stencil, Out out,
                                                                    Rest rest, F holds) {
  return detail::partition_from(policy, last - first, out, rest, holds, first, stencil);
}

// The elements that go to the back wait in scratch memory, as in Thrust's own.
THRAND_DETAIL_ANY_SPACE
template <cpu_policy P, class It, packet_inputs Stencil, class F>
  requires selects_from<It, Stencil> && (!is_random<It>)
THRAND_HOST_DEVICE It stable_partition(P& policy, It first, It last, Stencil stencil, F holds) {
#ifdef __CUDA_ARCH__
  using serial = thrust::system::detail::sequential::execution_policy<P>;
  return stable_partition(static_cast<serial&>(policy), first, last, stencil, holds);
#else
  if (first == last) return first;
  const scratch<value_of<It>, P> rest{policy, last - first};
  const It middle =
      detail::partition_from(policy, last - first, first, rest.data(), holds, first, stencil).first;
  detail::store(policy, detail::make_source(rest.data()), last - middle, middle);
  return middle;
#endif
}

// One thread swaps, as in Thrust's own.
THRAND_DETAIL_ANY_SPACE
template <cpu_policy P, class It, packet_inputs Stencil, class F>
  requires selects_from<It, Stencil> && (!is_random<It>)
THRAND_HOST_DEVICE It partition(P& policy, It first, It last, Stencil stencil, F holds) {
  using job = swap_job<thrust::try_unwrap_contiguous_iterator_t<It>>;
  return detail::advanced(
      first, detail::fold_source(policy, detail::marked(holds, first, stencil), last - first,
                                 job{thrust::try_unwrap_contiguous_iterator(first)}));
}

THRAND_DETAIL_ANY_SPACE
template <cpu_policy P, selects_from It, random_access Out, class Equal>
  requires neighbor_value<value_of<It>>
THRAND_HOST_DEVICE Out unique_copy(P& policy, It first, It last, Out out, Equal equal) {
  const std::int64_t n = last - first;
  return detail::advanced(
      out, detail::set_apart<value_of<It>>(policy, detail::groups_of<P>(equal, first), n, out,
                                           nothing{}, detail::needs_one_pass(first, n, out)));
}

THRAND_DETAIL_ANY_SPACE
template <cpu_policy P, class Keys, class It, random_access KeysOut, random_access Out, class Equal>
  requires selects_from<Keys, It> && neighbor_value<value_of<Keys>> &&
           std::semiregular<value_of<It>>
THRAND_HOST_DEVICE cuda::std::pair<KeysOut, Out> unique_by_key_copy(P& policy, Keys keys,
                                                                    Keys keys_last, It values,
                                                                    KeysOut keys_out, Out out,
                                                                    Equal equal) {
  using key = value_of<Keys>;
  using value = value_of<It>;
  const std::int64_t n = keys_last - keys;
  const auto pairs = detail::map(pair_with_key<key, value>{}, detail::groups_of<P>(equal, keys),
                                 detail::make_source(values));
  const std::int64_t heads = detail::set_apart<cuda::std::tuple<key, value>>(
      policy, pairs, n, thrust::make_zip_iterator(keys_out, out), nothing{},
      detail::needs_one_pass(keys, n, keys_out, out));
  return {detail::advanced(keys_out, heads), detail::advanced(out, heads)};
}

}  // namespace thrand::detail::overloads
