// Writes the items of a source to an iterator, all of them or some.
#pragma once

#include <thrand/detail/iterators/in_order.hpp>
#include <thrand/detail/iterators/keeps_packets.hpp>
#include <thrand/detail/iterators/make_sink.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/kernels/dispatch.hpp>

#include <cstdint>

namespace thrand::detail {

THRAND_DETAIL_ANY_SPACE
template <class It>
THRAND_DETAIL_INLINE It advanced(const It& it, std::int64_t n) {
  return it + static_cast<difference_of<It>>(max_of(n, std::int64_t{0}));
}

// An output as a source of references. Its places may be random, as in a scatter.
THRAND_DETAIL_ANY_SPACE
template <class Out>
THRAND_DETAIL_INLINE auto places_of(const Out& out) {
  if constexpr (has_packets<Out>) {
    return detail::make_source(out);
  } else {
    return detail::opaque_source(out);
  }
}

// For a source whose functor does the writing.
struct effect_sink : sink_base {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Cursor>
  THRAND_DETAIL_INLINE void take(std::int64_t /*position*/, Cursor& values, int count) {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i < count) values[i];
    }
  }
};

struct assign {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Place, class X>
  THRAND_DETAIL_INLINE void apply(Place&& place, X&& x) {
    static_cast<Place&&>(place) = static_cast<X&&>(x);
  }
};

// Writes f(x...) where holds(x...).
template <class Holds, class F>
struct assign_if {
  Holds holds;
  F f;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Place, class... X>
  THRAND_DETAIL_INLINE void apply(Place&& place, X&&... x) {
    if (Mode::call(holds, thrust::raw_reference_cast(x)...)) {
      static_cast<Place&&>(place) = Mode::call(f, thrust::raw_reference_cast(x)...);
    }
  }
};

// Where the stencil is false, neither the item nor its place need exist.
struct assign_by_stencil {
  static constexpr bool is_lazy = true;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Stencil, class Places, class Values>
  THRAND_DETAIL_INLINE void apply(int i, Stencil& stencil, Places& places, Values& values) {
    if (stencil[i]) places[i] = values[i];
  }
};

THRAND_DETAIL_ANY_SPACE
template <class Policy, class Source, class Out>
THRAND_DETAIL_INLINE Out store(Policy& policy, const Source& source, std::int64_t n,
                               const Out& out) {
  if (n <= 0) return out;
  if constexpr (has_packets<Out>) {
    detail::consume(policy, detail::map(assign{}, detail::places_of(out), source), n,
                    effect_sink{});
  } else {
    detail::consume(policy, source, n, detail::make_sink(out));
  }
  return detail::advanced(out, n);
}

// The scope of an algorithm that computes output i from position i of some iterators, or from
// earlier ones in one pass. It refuses any other overlap, and orders the call with other streams.
class in_step : in_order {
 public:
  THRAND_DETAIL_ANY_SPACE
  template <class Policy, class Out, class... It>
  THRAND_HOST_DEVICE in_step(const Policy& policy, [[maybe_unused]] std::int64_t n, const Out& out,
                             const It&... inputs)
      : in_order{policy} {
#ifndef __CUDA_ARCH__
    (detail::require_apart_or_in_step(inputs, n, out), ...);
#endif
    reads(out, inputs...);
  }
};

THRAND_DETAIL_ANY_SPACE
template <class Policy, class Source, class Out, class... It>
THRAND_DETAIL_INLINE Out store_from(Policy& policy, const Source& source, std::int64_t n,
                                    const Out& out, const It&... inputs) {
  const in_step scope{policy, n, out, inputs...};
  return detail::store(policy, source, n, out);
}

// The same at the positions where a source of bools is true.
THRAND_DETAIL_ANY_SPACE
template <class Policy, class Stencil, class Source, class Out, class... It>
THRAND_DETAIL_INLINE Out store_where(Policy& policy, const Stencil& stencil, const Source& source,
                                     std::int64_t n, const Out& out, const It&... inputs) {
  const in_step scope{policy, n, out, inputs...};
  detail::consume(policy, detail::map(assign_by_stencil{}, stencil, detail::places_of(out), source),
                  n, effect_sink{});
  return detail::advanced(out, n);
}

}  // namespace thrand::detail
