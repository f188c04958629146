/// @file
/// Random iterators whose parameters differ from element to element.
#pragma once

#include <thrand/detail/iterators/for_each_leaf.hpp>
#include <thrand/distributions/bits.hpp>
#include <thrand/random/random_iterator.hpp>
#include <thrand/random/sampler_iterator.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/permutation_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <cstdint>
#include <cuda/std/tuple>

namespace thrand::detail {

// Like whole_block, these give each element its share untouched. Their packets are those of any
// other.
template <class Word>
struct pair_shares : distribution_base<pair_shares<Word>> {
  using result_type = cuda::std::array<Word, 2>;
  using word_type = Word;

  [[nodiscard]] THRAND_DETAIL_INLINE cuda::std::array<result_type, 2> from_words(Word a,
                                                                                 Word b) const {
    return {result_type{a, b}, result_type{a, b}};
  }
};

template <class Dist>
THRAND_DETAIL_INLINE auto shares_for() {
  if constexpr (samples<Dist>) {
    return whole_block{};
  } else if constexpr (pairs_words<Dist>) {
    return pair_shares<typename Dist::word_type>{};
  } else {
    return bits<typename Dist::word_type>{};
  }
}

template <class Dist, class Key>
struct draw_with_parameters {
  using result_type = typename Dist::result_type;

  Key key;

  template <template <class...> class Tuple, class Share, class... Parameter>
  THRAND_DETAIL_INLINE result_type
  operator()(const Tuple<Share, std::int64_t, Parameter...>& x) const {
    return draw(x, std::index_sequence_for<Parameter...>{});
  }

  template <class Tuple, std::size_t... I>
  [[nodiscard]] THRAND_DETAIL_INLINE result_type draw(const Tuple& x,
                                                      std::index_sequence<I...> /*each*/) const {
    using cuda::std::get;
    // The constructor would not know the index.
    if constexpr (requires { Dist::problem(get<I + 2>(x)...); }) {
      if (const char* const problem = Dist::problem(get<I + 2>(x)...)) [[unlikely]] {
        report_fault(problem, get<1>(x));
        return invalid_value<result_type>();
      }
    }
    return detail::value_of_bits(key, Dist(get<I + 2>(x)...), get<0>(x),
                                 static_cast<std::uint64_t>(get<1>(x)));
  }
};

// Looks for leaves that draw on the bits of a key.
template <class Key>
struct find_key {
  const Key& key;
  bool found = false;

  template <class Leaf>
  THRAND_DETAIL_INLINE void operator()(const Leaf& /*leaf*/, direction /*way*/) {}

  template <class Dist, class Engine>
  THRAND_DETAIL_INLINE void operator()(const random_iterator<Dist, Engine, Key>& leaf,
                                       direction /*way*/) {
    note(leaf.key());
  }

  template <class Sampler>
  THRAND_DETAIL_INLINE void operator()(const draw_with_sampler<Key, Sampler>& leaf,
                                       direction /*way*/) {
    note(leaf.key);
  }

  THRAND_DETAIL_INLINE void note(const Key& other) {
    if constexpr (deferred_key<Key>) {
      found |= is_same_key(key, other);
    } else {
      found |= key.seed() == other.seed() && key.subsequence() == other.subsequence();
    }
  }
};

using positions = thrust::counting_iterator<std::int64_t>;

template <class T>
struct always {
  T value;

  THRAND_DETAIL_INLINE T operator()(std::int64_t /*position*/) const { return value; }
};

THRAND_DETAIL_ANY_SPACE
template <class Parameter>
THRAND_DETAIL_INLINE auto as_iterator(const Parameter& p) {
  if constexpr (requires { *(p + 1); }) {
    return p;
  } else {
    // An element of a device vector is a reference, which must be read now.
    using value = std::remove_cvref_t<decltype(thrust::raw_reference_cast(p))>;
    return thrust::make_transform_iterator(positions{0}, always<value>{p});
  }
}

template <bool Row>
struct place_in_matrix {
  std::uint64_t columns;

  THRAND_DETAIL_INLINE std::int64_t operator()(std::int64_t position) const {
    const auto i = static_cast<std::uint64_t>(position);
    return static_cast<std::int64_t>(Row ? i / columns : i % columns);
  }
};

THRAND_DETAIL_ANY_SPACE
template <bool Row, class It>
THRAND_DETAIL_INLINE auto by_place(const It& values, std::int64_t columns) {
  require(columns > 0, "thrand: by_row and by_column need a positive number of columns");
  const place_in_matrix<Row> place{static_cast<std::uint64_t>(columns)};
  return thrust::make_permutation_iterator(values,
                                           thrust::make_transform_iterator(positions{0}, place));
}

}  // namespace thrand::detail

namespace thrand {

/// `make_random_iterator<poisson<int>>(key, means)`. Each parameter is an iterator or one value for
/// all, and element i is that of `make_random_iterator(key, Dist(parameters[i]...))`. A bad
/// parameter is a fault.
THRAND_DETAIL_ANY_SPACE
template <distribution Dist, detail::any_key Key, class... Parameter>
THRAND_DETAIL_INLINE auto make_random_iterator(const Key& k, Parameter... parameters) {
  static_assert(
      std::is_constructible_v<Dist, detail::value_of<decltype(detail::as_iterator(parameters))>...>,
      "thrand: each parameter must be a random-access iterator or a value, in the order and of the "
      "kind that the distribution's constructor takes");
  detail::find_key<Key> own{k};
  (detail::for_each_leaf(parameters, own), ...);
  detail::require(!own.found,
                  "thrand: a parameter is drawn with the key of the draw itself, and would "
                  "be correlated with it: split the key");
  return thrust::make_transform_iterator(
      thrust::make_zip_iterator(make_random_iterator(k, detail::shares_for<Dist>()),
                                detail::positions{0}, detail::as_iterator(parameters)...),
      detail::draw_with_parameters<Dist, Key>{k});
}

/// A value for each column, or each row, of a row-major matrix, as a parameter for each element.
template <class It>
THRAND_DETAIL_INLINE auto by_column(It values, std::int64_t columns) {
  return detail::by_place<false>(values, columns);
}

template <class It>
THRAND_DETAIL_INLINE auto by_row(It values, std::int64_t columns) {
  return detail::by_place<true>(values, columns);
}

}  // namespace thrand
