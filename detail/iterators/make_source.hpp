// From iterators and functors to sources.
#pragma once

#include <thrand/detail/fusion/reversed_source.hpp>
#include <thrand/detail/fusion/source.hpp>
#include <thrand/detail/fusion/tree.hpp>
#include <thrand/detail/iterators/adaptor_parts.hpp>

#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/memory.h>
#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cuda/std/tuple>
#include <cuda/std/utility>

namespace thrand::detail {

namespace overloads {

// The base through which argument-dependent lookup finds thrust_overloads.hpp.
struct found_by_lookup {};

}  // namespace overloads

// The base of a functor that itself draws a value, for an index. A transform iterator with one is a
// random leaf, and a costly one.
struct drawing_functor : overloads::found_by_lookup {};

// `make(it)` is an iterator's source. `is_random` says whether it has a leaf with a source of its
// own, as a random sequence does. Only then does a call of Thrust's come to thrand's kernels.
template <class It>
struct source_traits;

template <class It>
concept is_random = source_traits<It>::is_random;

// An adaptor that thrand cannot see into still names its base among its template arguments.
template <class It>
inline constexpr bool names_random = false;
template <template <class...> class Adaptor, class... Argument>
inline constexpr bool names_random<Adaptor<Argument...>> = (is_random<Argument> || ...);

// The source that reads an iterator one element at a time.
THRAND_DETAIL_ANY_SPACE
template <class It>
THRAND_DETAIL_INLINE auto opaque_source(const It& it) {
  return data_source<thrust::try_unwrap_contiguous_iterator_t<It>>{
      thrust::try_unwrap_contiguous_iterator(it)};
}

template <class It>
struct source_traits {
  static constexpr bool is_random = names_random<It>;

  template <class Same>
  THRAND_DETAIL_INLINE static auto make(const Same& it) {
    return detail::opaque_source(it);
  }
};

template <class It>
THRAND_DETAIL_INLINE source auto make_source(const It& it) {
  return source_traits<It>::make(it);
}

template <class T>
struct as_value {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class X>
  THRAND_DETAIL_INLINE T apply(X&& x) {
    return cuda::std::forward<X>(x);
  }
};

template <class T>
inline constexpr bool is_tuple = false;
template <class... T>
inline constexpr bool is_tuple<cuda::std::tuple<T...>> = true;

// The source of a copy. A zip's tuple refers to its arrays, and the output may be one of those, so
// all parts are read before any is written.
template <class It>
THRAND_DETAIL_INLINE auto copied(const It& it) {
  if constexpr (is_tuple<value_of<It>>) {
    return detail::map(as_value<value_of<It>>{}, detail::make_source(it));
  } else {
    return detail::make_source(it);
  }
}

// Calls a functor as a Thrust algorithm does. The result is a value: its arguments are temporaries.
template <class F>
struct call_with {
  F f;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class... X>
  THRAND_DETAIL_INLINE auto apply(X&&... x) {
    return Mode::call(f, thrust::raw_reference_cast(cuda::std::forward<X>(x))...);
  }
};

// The source of f(x...) for the elements x of several iterators.
THRAND_DETAIL_ANY_SPACE
template <class F, class... It>
THRAND_DETAIL_INLINE auto transformed(const F& f, const It&... its) {
  return detail::map(call_with<F>{f}, detail::make_source(its)...);
}

template <class F, class Base, class Reference, class Value>
struct source_traits<thrust::transform_iterator<F, Base, Reference, Value>> {
  using iterator = thrust::transform_iterator<F, Base, Reference, Value>;
  static constexpr bool is_random =
      source_traits<Base>::is_random || std::is_base_of_v<drawing_functor, F>;

  // Makes the conversions that the iterator would, before and after the functor.
  struct how {
    static constexpr bool draws = std::is_base_of_v<drawing_functor, F>;

    F f;

    THRAND_DETAIL_ANY_SPACE
    template <class Mode, class X>
    THRAND_DETAIL_INLINE typename iterator::reference apply(X&& x) {
      const value_of<Base>& value = x;
      if constexpr (std::is_base_of_v<wrapping_functor, F>) {
        return f.template apply<Mode>(value);
      } else {
        return Mode::call(f, value);
      }
    }
  };

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE static auto make(const iterator& it) {
    return detail::map(how{it.functor()}, detail::make_source(it.base()));
  }
};

// Builds a zip iterator's kind of reference, holding computed elements and referring to stored
// ones.
template <class Reference>
struct gather_into;

template <template <class...> class Tuple, class... Parts>
struct gather_into<Tuple<Parts...>> {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class... X>
  THRAND_DETAIL_INLINE auto apply(X&&... x) {
    return Tuple<X...>{cuda::std::forward<X>(x)...};
  }
};

template <class... It>
struct source_traits<thrust::zip_iterator<cuda::std::tuple<It...>>> {
  using iterator = thrust::zip_iterator<cuda::std::tuple<It...>>;
  static constexpr bool is_random = (source_traits<It>::is_random || ...);

  THRAND_DETAIL_INLINE static auto make(const iterator& it) {
    return make(it.get_iterator_tuple(), std::index_sequence_for<It...>{});
  }

  template <std::size_t... I>
  THRAND_DETAIL_INLINE static auto make(const cuda::std::tuple<It...>& its,
                                        std::index_sequence<I...> /*each*/) {
    return detail::map(gather_into<typename iterator::reference>{},
                       detail::make_source(cuda::std::get<I>(its))...);
  }
};

template <class Elements>
struct element_of_index {
  Elements first;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class Index>
  THRAND_DETAIL_INLINE decltype(auto) apply(const Index& i) {
    return *(first + static_cast<difference_of<Elements>>(i));
  }
};

// Stored elements at random places.
template <permuting It>
  requires is_random<typename permutation_parts<It>::indices_type> &&
           (!is_random<typename permutation_parts<It>::elements_type>)
struct source_traits<It> {
  using parts = permutation_parts<It>;
  static constexpr bool is_random = true;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE static auto make(const It& it) {
    return detail::map(element_of_index<typename parts::elements_type>{parts::elements(it)},
                       detail::make_source(parts::indices(it)));
  }
};

template <template <class> class Reverse, class Base>
  requires reverse_template<Reverse, Base> && is_random<Base>
struct source_traits<Reverse<Base>> {
  static constexpr bool is_random = true;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE static auto make(const Reverse<Base>& it) {
    using forward = decltype(detail::make_source(it.base()));
    return reversed_source<forward>{detail::make_source(it.base())};
  }
};

}  // namespace thrand::detail

THRUST_NAMESPACE_BEGIN

// CCCL 3.0 would look only at the base's category, and take the iterator for one of the host's.
template <class F, ::thrand::detail::is_random Base, class Reference, class Value>
struct iterator_system<transform_iterator<F, Base, Reference, Value>> : iterator_system<Base> {};

THRUST_NAMESPACE_END
