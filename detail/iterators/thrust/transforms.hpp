// Thrust's algorithms that call a functor for each position.
#pragma once

#include <thrand/detail/iterators/thrust/common.hpp>

#include <thrust/detail/seq.h>

namespace thrand::detail {

template <class T>
struct give {
  T value;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class... X>
  THRAND_DETAIL_INLINE const T& apply(const X&... /*ignored*/) {
    return value;
  }
};

// The test is of a second argument, if there is one.
template <class F, class T, class Element>
struct replace_where {
  answer_of<F, true> test;
  T replacement;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Tested>
  THRAND_DETAIL_INLINE auto apply(const Element& x, const Tested& tested) {
    return test.template apply<Mode>(tested) ? replacement : x;
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE auto apply(const Element& x) {
    return apply<Mode>(x, x);
  }
};

template <class Op>
struct difference_by {
  Op op;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class T>
  THRAND_DETAIL_INLINE auto apply(bool /*is_first*/, const T& before, const T& x) {
    return Mode::call(op, x, before);
  }
};

}  // namespace thrand::detail

namespace thrand::detail::overloads {

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class Size, class F>
THRAND_HOST_DEVICE It for_each_n(P& policy, It first, Size n, F f) {
  const trace_range range{"for_each"};
  in_order order{policy};
  order.reads(first);
  detail::consume(policy, detail::make_source(first), static_cast<std::int64_t>(n),
                  call_sink<F>{{}, f});
  return detail::advanced(first, static_cast<std::int64_t>(n));
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, packet_inputs It, class F>
THRAND_HOST_DEVICE It for_each(P& policy, It first, It last, F f) {
  return overloads::for_each_n(policy, first, last - first, f);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Out, class F>
  requires packet_inputs<It, Out>
THRAND_HOST_DEVICE Out transform(P& policy, It first, It last, Out out, F f) {
  const trace_range range{"transform"};
  return detail::store_from(policy, detail::transformed(f, first), last - first, out, first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class It2, class Out, class F>
  requires packet_inputs<It, It2, Out>
THRAND_HOST_DEVICE Out transform(P& policy, It first, It last, It2 second, Out out, F f) {
  const trace_range range{"transform"};
  return detail::store_from(policy, detail::transformed(f, first, second), last - first, out, first,
                            second);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Out, class F, class Holds>
  requires packet_inputs<It, Out>
THRAND_HOST_DEVICE Out transform_if(P& policy, It first, It last, Out out, F f, Holds holds) {
  const trace_range range{"transform_if"};
  const in_step scope{policy, last - first, out, first};
  detail::consume(policy,
                  detail::map(assign_if<Holds, F>{holds, f}, detail::places_of(out),
                              detail::make_source(first)),
                  last - first, effect_sink{});
  return detail::advanced(out, last - first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Stencil, class Out, class F, class Holds>
  requires packet_inputs<It, Stencil, Out>
THRAND_HOST_DEVICE Out transform_if(P& policy, It first, It last, Stencil stencil, Out out, F f,
                                    Holds holds) {
  const trace_range range{"transform_if"};
  return detail::store_where(policy, detail::tested(holds, stencil), detail::transformed(f, first),
                             last - first, out, first, stencil);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class It2, class Stencil, class Out, class F, class Holds>
  requires packet_inputs<It, It2, Stencil, Out>
THRAND_HOST_DEVICE Out transform_if(P& policy, It first, It last, It2 second, Stencil stencil,
                                    Out out, F f, Holds holds) {
  const trace_range range{"transform_if"};
  return detail::store_where(policy, detail::tested(holds, stencil),
                             detail::transformed(f, first, second), last - first, out, first,
                             second, stencil);
}

// The counted forms of later CCCL releases.
THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class... Rest>
  requires(is_random<It> || ... || is_random<Rest>)
THRAND_HOST_DEVICE auto transform_n(P& policy, It first, difference_of<It> n, Rest... rest)
    -> decltype(overloads::transform(policy, first, first, rest...)) {
  return overloads::transform(policy, first, first + n, rest...);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class... Rest>
  requires(is_random<It> || ... || is_random<Rest>)
THRAND_HOST_DEVICE auto transform_if_n(P& policy, It first, difference_of<It> n, Rest... rest)
    -> decltype(overloads::transform_if(policy, first, first, rest...)) {
  return overloads::transform_if(policy, first, first + n, rest...);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Stencil, class F, class T>
  requires packet_inputs<It, Stencil>
THRAND_HOST_DEVICE void replace_if(P& policy, It first, It last, Stencil stencil, F holds,
                                   const T& replacement) {
  const trace_range range{"replace_if"};
  detail::store_where(policy, detail::tested(holds, stencil),
                      detail::map(give<T>{replacement}, position_source<int>{}), last - first,
                      first, stencil);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Out, class F, class T>
  requires packet_inputs<It, Out>
THRAND_HOST_DEVICE Out replace_copy_if(P& policy, It first, It last, Out out, F holds,
                                       const T& replacement) {
  const trace_range range{"replace_copy"};
  const replace_where<F, T, value_of<It>> how{{holds}, replacement};
  return detail::store_from(policy, detail::map(how, detail::make_source(first)), last - first, out,
                            first);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Stencil, class Out, class F, class T>
  requires packet_inputs<It, Stencil, Out>
THRAND_HOST_DEVICE Out replace_copy_if(P& policy, It first, It last, Stencil stencil, Out out,
                                       F holds, const T& replacement) {
  const trace_range range{"replace_copy"};
  const replace_where<F, T, value_of<It>> how{{holds}, replacement};
  return detail::store_from(
      policy, detail::map(how, detail::make_source(first), detail::make_source(stencil)),
      last - first, out, first, stencil);
}

THRAND_DETAIL_ANY_SPACE
template <known_policy P, class It, class Out, class T>
  requires packet_inputs<It, Out>
THRAND_HOST_DEVICE Out replace_copy(P& policy, It first, It last, Out out, const T& old,
                                    const T& replacement) {
  return overloads::replace_copy_if(policy, first, last, out, equals<T>{old}, replacement);
}

THRAND_DETAIL_ANY_SPACE
template <cpu_policy P, packet_inputs It, random_access Out,
          class Op = cuda::std::minus<value_of<It>>>
  requires neighbor_value<value_of<It>>
THRAND_HOST_DEVICE Out adjacent_difference(P& policy, It first, It last, Out out, Op op = Op{}) {
  const std::int64_t n = last - first;
  if (n <= 0) return out;
  const auto all = detail::with_neighbors(difference_by<Op>{op}, first);
  const later_source<std::remove_const_t<decltype(all)>> differences{all, 1};
  if (detail::needs_one_pass(first, n, out)) {
    thrust::detail::seq_t alone;
    detail::store(alone, differences, n - 1, out + 1);
  } else {
    detail::store(policy, differences, n - 1, out + 1);
  }
  detail::write_at(out, 0, detail::read_at(first, 0));
  return detail::advanced(out, n);
}

}  // namespace thrand::detail::overloads
