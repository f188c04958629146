// Looks through the adaptors of an iterator, at what they read or write.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/iterators/make_source.hpp>

#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <cstddef>
#include <cstdint>
#include <cuda/std/tuple>
#include <type_traits>
#include <utility>

namespace thrand::detail {

// Position i of an iterator is at leaf[i], at leaf[-1 - i], or anywhere.
enum class direction : std::uint8_t { forward, backward, scattered };

template <class It>
struct adaptor_traits {
  using is_leaf = std::true_type;

  THRAND_DETAIL_ANY_SPACE
  template <class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction way, Visit& visit) {
    visit(it, way);
  }
};

template <class It>
concept is_adaptor = !requires { typename adaptor_traits<It>::is_leaf; };

// Calls visit(leaf, direction) for each iterator that is no adaptor, and for each drawing_functor.
THRAND_DETAIL_ANY_SPACE
template <class It, class Visit>
THRAND_DETAIL_INLINE void for_each_leaf(const It& it, Visit&& visit,
                                        direction way = direction::forward) {
  adaptor_traits<It>::open(it, way, visit);
}

template <class F, class... Rest>
struct adaptor_traits<thrust::transform_iterator<F, Rest...>> {
  THRAND_DETAIL_ANY_SPACE
  template <class It, class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction way, Visit& visit) {
    if constexpr (std::is_base_of_v<drawing_functor, F>) visit(it.functor(), way);
    detail::for_each_leaf(it.base(), visit, way);
  }
};

struct over_base {
  THRAND_DETAIL_ANY_SPACE
  template <class It, class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction way, Visit& visit) {
    detail::for_each_leaf(it.base(), visit, way);
  }
};

template <class... Argument>
struct adaptor_traits<thrust::transform_output_iterator<Argument...>> : over_base {};

template <class... Part, class Visit, std::size_t... I>
THRAND_DETAIL_INLINE void open_each(const cuda::std::tuple<Part...>& parts, direction way,
                                    Visit& visit, std::index_sequence<I...> /*each*/) {
  (detail::for_each_leaf(cuda::std::get<I>(parts), visit, way), ...);
}

template <class... Part>
struct adaptor_traits<thrust::zip_iterator<cuda::std::tuple<Part...>>> {
  template <class It, class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction way, Visit& visit) {
    detail::open_each(it.get_iterator_tuple(), way, visit, std::index_sequence_for<Part...>{});
  }
};

template <permuting It>
struct adaptor_traits<It> {
  THRAND_DETAIL_ANY_SPACE
  template <class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction way, Visit& visit) {
    detail::for_each_leaf(permutation_parts<It>::elements(it), visit, direction::scattered);
    // An output only reads its indices.
    if constexpr (!requires { requires Visit::of_output; }) {
      detail::for_each_leaf(permutation_parts<It>::indices(it), visit, way);
    }
  }
};

template <template <class> class Reverse, class Base>
  requires reverse_template<Reverse, Base>
struct adaptor_traits<Reverse<Base>> {
  THRAND_DETAIL_ANY_SPACE
  template <class It, class Visit>
  THRAND_DETAIL_INLINE static void open(const It& it, direction way, Visit& visit) {
    const direction turned = way == direction::forward ? direction::backward : direction::forward;
    detail::for_each_leaf(it.base(), visit, way == direction::scattered ? way : turned);
  }
};

}  // namespace thrand::detail
