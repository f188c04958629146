// The adaptors of <cuda/iterator>, taken apart as Thrust's are.
#pragma once

#include <thrand/detail/iterators/for_each_leaf.hpp>
#include <thrand/detail/iterators/make_source.hpp>

#include <cuda/std/functional>
#include <cuda/std/tuple>
#include <utility>

#if THRAND_DETAIL_KNOWN_CCCL(300100)

namespace thrand::detail {

// These pass on the very reference that a base gives, so a stored base keeps its own type.
THRAND_DETAIL_ANY_SPACE
template <class It>
THRAND_DETAIL_INLINE auto exact_source(const It& it) {
  if constexpr (is_random<It>) {
    return detail::make_source(it);
  } else {
    return data_source<It>{it};
  }
}

template <class F, class Reference>
struct invoke_as {
  F f;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class... X>
  THRAND_DETAIL_INLINE Reference apply(X&&... x) {
    if constexpr (std::is_member_pointer_v<F>) {
      return cuda::std::invoke(f, cuda::std::forward<X>(x)...);
    } else {
      return Mode::call(f, cuda::std::forward<X>(x)...);
    }
  }
};

template <class F, class Base>
  requires is_random<Base>
struct source_traits<cuda::transform_iterator<F, Base>> {
  using iterator = cuda::transform_iterator<F, Base>;
  static constexpr bool is_random = true;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE static auto make(const iterator& it) {
    return detail::map(invoke_as<F, typename iterator::reference>{detail::functor_of(it)},
                       detail::make_source(it.base()));
  }
};

template <class F, class Base>
struct adaptor_traits<cuda::transform_iterator<F, Base>> : over_base {};

template <class F, class Base>
struct adaptor_traits<cuda::transform_output_iterator<F, Base>> : over_base {};

template <class Base, class Stride>
struct adaptor_traits<cuda::strided_iterator<Base, Stride>> {
  THRAND_DETAIL_ANY_SPACE
  template <class It, class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction /*way*/, Visit& visit) {
    detail::for_each_leaf(it.base(), visit, direction::scattered);
  }
};

#if THRAND_DETAIL_KNOWN_CCCL(300200)

THRAND_DETAIL_ANY_SPACE
template <class How, class... It, std::size_t... I>
THRAND_DETAIL_INLINE auto map_parts(const How& how, const cuda::std::tuple<It...>& parts,
                                    std::index_sequence<I...> /*each*/) {
  return detail::map(how, detail::exact_source(cuda::std::get<I>(parts))...);
}

template <class Reference>
struct zip_as {
  THRAND_DETAIL_ANY_SPACE
  template <class Mode, class... X>
  THRAND_DETAIL_INLINE Reference apply(X&&... x) {
    return Reference{cuda::std::forward<X>(x)...};
  }
};

template <class... It>
  requires(is_random<It> || ...)
struct source_traits<cuda::zip_iterator<It...>> {
  using iterator = cuda::zip_iterator<It...>;
  static constexpr bool is_random = true;

  THRAND_DETAIL_INLINE static auto make(const iterator& it) {
    return detail::map_parts(zip_as<typename iterator::reference>{}, it.__iterators(),
                             std::index_sequence_for<It...>{});
  }
};

template <class F, class... It>
  requires(is_random<It> || ...)
struct source_traits<cuda::zip_transform_iterator<F, It...>> {
  using iterator = cuda::zip_transform_iterator<F, It...>;
  static constexpr bool is_random = true;

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE static auto make(const iterator& it) {
    return detail::map_parts(invoke_as<F, typename iterator::reference>{iterator{it}.__pred()},
                             iterator{it}.__base(), std::index_sequence_for<It...>{});
  }
};

template <class... Part>
struct adaptor_traits<cuda::zip_iterator<Part...>> {
  template <class It, class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction way, Visit& visit) {
    detail::open_each(it.__iterators(), way, visit, std::index_sequence_for<Part...>{});
  }
};

template <class F, class... Part>
struct adaptor_traits<cuda::zip_transform_iterator<F, Part...>> {
  THRAND_DETAIL_ANY_SPACE
  template <class It, class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction way, Visit& visit) {
    detail::open_each(It{it}.__base(), way, visit, std::index_sequence_for<Part...>{});
  }
};

template <class In, class Out, class Base>
struct adaptor_traits<cuda::transform_input_output_iterator<In, Out, Base>> : over_base {};

#endif

}  // namespace thrand::detail

#endif
