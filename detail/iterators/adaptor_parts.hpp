// The parts of CCCL's adaptors that have no accessor.
#pragma once

#include <thrand/detail/base/attributes.hpp>

#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/version.h>

#include <cuda/std/iterator>
#include <type_traits>

// Code that relies on CCCL's private names is only for the releases that it was checked with. Under
// a later one the results are the same, and some calls read one element at a time.
#define THRAND_DETAIL_KNOWN_CCCL(first) (THRUST_VERSION >= (first) && THRUST_VERSION < 300600)

#if THRAND_DETAIL_KNOWN_CCCL(300100)
#include <cuda/iterator>
#endif

namespace thrand::detail {
struct permutation_access;
}

THRUST_NAMESPACE_BEGIN
// All forms of a permutation are friends.
template <>
class permutation_iterator<::thrand::detail::permutation_access,
                           ::thrand::detail::permutation_access> {
 public:
  template <class It>
  THRAND_DETAIL_INLINE static const auto& elements_of(const It& it) {
    return it.m_element_iterator;
  }
};
THRUST_NAMESPACE_END

namespace thrand::detail {

// One template from CCCL 3.1 on.
template <template <class> class Reverse, class Base>
concept reverse_template = std::is_same_v<Reverse<Base>, thrust::reverse_iterator<Base>> ||
                           std::is_same_v<Reverse<Base>, cuda::std::reverse_iterator<Base>>;

// `elements(it)` and `indices(it)`, for the permutation iterators alone.
template <class It>
struct permutation_parts {};

template <class It>
concept permuting = requires { typename permutation_parts<It>::indices_type; };

template <class Elements, class Indices>
struct permutation_parts<thrust::permutation_iterator<Elements, Indices>> {
  using iterator = thrust::permutation_iterator<Elements, Indices>;
  using elements_type = Elements;
  using indices_type = Indices;

  THRAND_DETAIL_INLINE static const Elements& elements(const iterator& it) {
    return thrust::permutation_iterator<permutation_access, permutation_access>::elements_of(it);
  }
  THRAND_DETAIL_INLINE static const Indices& indices(const iterator& it) { return it.base(); }
};

#if THRAND_DETAIL_KNOWN_CCCL(300100)

template <class Elements, class Indices>
struct permutation_parts<cuda::permutation_iterator<Elements, Indices>> {
  using iterator = cuda::permutation_iterator<Elements, Indices>;
  using elements_type = Elements;
  using indices_type = Indices;

  THRAND_DETAIL_INLINE static const Elements& elements(const iterator& it) { return it.base(); }
  THRAND_DETAIL_INLINE static const Indices& indices(const iterator& it) { return it.__index(); }
};

// The iterator's one member holds its base and its functor.
template <class F, class Base>
THRAND_DETAIL_INLINE const F& functor_of(const cuda::transform_iterator<F, Base>& it) {
  using member = cuda::std::__compressed_movable_box<Base, F>;
  static_assert(sizeof it == sizeof(member));
  return reinterpret_cast<const member&>(it).template __get<1>();
}

#endif

}  // namespace thrand::detail
