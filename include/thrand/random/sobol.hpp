// Sobol's low-discrepancy points. thrand.hpp leaves this header out, for the size of its table.
#pragma once

#include <thrand/detail/by_index.hpp>
#include <thrand/detail/math/round_down.hpp>
#include <thrand/detail/sobol/digits.hpp>
#include <thrand/random/random_iterator.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace thrand {

inline constexpr int sobol_dimensions = std::extent_v<decltype(detail::joe_kuo)>;
inline constexpr std::int64_t sobol_points = std::int64_t{1} << 32;

namespace detail {

struct unscrambled {};

template <real T, class Key>
THRAND_INLINE T sobol_coordinate([[maybe_unused]] const Key& k, std::uint64_t point,
                                 std::uint64_t dimension) {
  if (point >= sobol_points || dimension >= sobol_dimensions) return invalid_value<T>();
  std::uint32_t digits =
      sobol_digits(static_cast<std::uint32_t>(point), static_cast<std::uint32_t>(dimension),
                   std::make_index_sequence<32>{});
  if constexpr (any_key<Key>) {
    const auto tree = derive_item(read_key(k), purpose::sobol, dimension);
    digits = owen_scramble(key{tree.seed(), tree.subsequence()}, digits);
  }
  if constexpr (sizeof(T) == 4) {
    return open_unit(digits);
  } else {
    return fma(static_cast<double>(digits), 0x1p-32, 0x1p-33);
  }
}

template <real T, class Key>
struct sobol_rows : drawing_functor {
  Key key;
  std::uint64_t dimensions;

  THRAND_INLINE T operator()(std::int64_t index) const {
    const auto i = static_cast<std::uint64_t>(index);
    return sobol_coordinate<T>(key, i / dimensions, i % dimensions);
  }
};

THRAND_ANY_SPACE
template <real T, class Key>
THRAND_INLINE auto sobol_iterator(const Key& k, std::int64_t dimensions) {
  require(dimensions >= 1 && dimensions <= sobol_dimensions,
          "thrand::make_sobol_iterator: the number of dimensions must be from 1 to 1111");
  return by_index<Key>(sobol_rows<T, Key>{{}, k, static_cast<std::uint64_t>(dimensions)});
}

}  // namespace detail

// One coordinate of one point, between 0 and 1 and neither of them. Past `sobol_points` or
// `sobol_dimensions` it is NaN.
template <detail::real T = float>
THRAND_INLINE T sobol(std::int64_t point, std::int64_t dimension) {
  return detail::sobol_coordinate<T>(detail::unscrambled{}, static_cast<std::uint64_t>(point),
                                     static_cast<std::uint64_t>(dimension));
}

// The same under Owen's scrambling. Each point is then uniform, and each key an independent trial.
template <detail::real T = float, detail::any_key Key>
THRAND_INLINE T sobol(const Key& k, std::int64_t point, std::int64_t dimension) {
  return detail::sobol_coordinate<T>(k, static_cast<std::uint64_t>(point),
                                     static_cast<std::uint64_t>(dimension));
}

// The points as the rows of a matrix: element i is `sobol(i / dimensions, i % dimensions)`.
template <detail::real T = float>
THRAND_INLINE auto make_sobol_iterator(std::int64_t dimensions) {
  return detail::sobol_iterator<T>(detail::unscrambled{}, dimensions);
}

template <detail::real T = float, detail::any_key Key>
THRAND_INLINE auto make_sobol_iterator(const Key& k, std::int64_t dimensions) {
  return detail::sobol_iterator<T>(k, dimensions);
}

}  // namespace thrand
