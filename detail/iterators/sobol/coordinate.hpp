// The definition of a coordinate, under each scramble.
#pragma once

#include <thrand/detail/distributions/parameters.hpp>
#include <thrand/detail/distributions/unit_cell.hpp>
#include <thrand/detail/iterators/sobol/digits.hpp>
#include <thrand/detail/iterators/sobol/linear_scrambler.hpp>
#include <thrand/detail/iterators/sobol/nested_scrambler.hpp>
#include <thrand/detail/iterators/system_of.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace thrand::detail {

#define THRAND_DETAIL_NO_POINT "thrand::sobol: the point must be from 0 to 2^32 - 1"

// For what a user passes: nothing, a key, or a linear_scramble.
template <class Scramble>
struct scramble_traits;

template <>
struct scramble_traits<unscrambled> {
  using scrambler = unscrambled;
  static constexpr bool is_deferred = false;
};

template <any_key Key>
struct scramble_traits<Key> {
  using scrambler = nested_scrambler;
  static constexpr bool is_deferred = deferred_key<Key>;
};

template <class Key>
struct scramble_traits<linear_scramble<Key>> : scramble_traits<Key> {
  using scrambler = linear_scrambler;
};

template <class Key, class... Rest>
struct system_of<linear_scramble<Key>, Rest...> : system_of<Key, Rest...> {};

template <class Scramble>
concept any_scramble = requires { typename scramble_traits<Scramble>::scrambler; };

template <class Scramble>
using scrambler_for = typename scramble_traits<Scramble>::scrambler;

// The scrambler, set up once, unless its key is known only when a kernel runs.
template <class Scramble>
using kept_scramble =
    std::conditional_t<scramble_traits<Scramble>::is_deferred, Scramble, scrambler_for<Scramble>>;

template <class T>
concept coordinate_type = real<T> || std::same_as<T, std::uint32_t>;

template <coordinate_type T>
THRAND_DETAIL_INLINE T coordinate_of(std::uint32_t digits) {
  if constexpr (real<T>) {
    return unit_cell{digits};
  } else {
    return digits;
  }
}

THRAND_DETAIL_INLINE bool accepts_dimensions(std::int64_t count) {
  return accepts(count >= 1 && count <= known_dimensions
                     ? nullptr
                     : "thrand::sobol: the number of dimensions must be from 1 to 21201");
}

template <coordinate_type T, class Scramble>
THRAND_DETAIL_INLINE T sobol_coordinate(const Scramble& scramble, std::uint64_t point,
                                        std::uint64_t dimension) {
  if (point >> 32 != 0 || dimension >= known_dimensions) {
    require(point >> 32 == 0, THRAND_DETAIL_NO_POINT);
    require(dimension < known_dimensions, "thrand::sobol: the dimension must be from 0 to 21200");
    return invalid_value<T>();
  }
  const auto d = static_cast<std::uint32_t>(dimension);
  const std::uint32_t code = gray_code(static_cast<std::uint32_t>(point));
  return coordinate_of<T>(scrambler_for<Scramble>{scramble}(d, sobol_digits(code, d)));
}

}  // namespace thrand::detail
