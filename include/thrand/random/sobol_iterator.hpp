#pragma once

#include <thrand/detail/iterators/index_iterator.hpp>
#include <thrand/detail/iterators/sobol/host/columns.hpp>
#include <thrand/detail/iterators/sobol/inversion.hpp>
#include <thrand/detail/iterators/sobol/source.hpp>
#include <thrand/random/key.hpp>

#ifdef __CUDACC__
#include <thrand/detail/iterators/sobol/cuda/columns.hpp>
#endif

#include <thrust/iterator/iterator_traits.h>
#include <thrust/iterator/transform_iterator.h>

#include <cstdint>

namespace thrand {

inline constexpr int sobol_dimensions = detail::known_dimensions;
inline constexpr std::int64_t sobol_points = std::int64_t{1} << 32;

/// In place of a key, it asks for a random linear scramble with a digital shift. An estimate has
/// the same variance as under the nested scramble, and the points are much quicker to make.
template <detail::any_key Key>
struct linear_scramble {
  Key key;

  template <class Visit>
  friend void for_each_part(const linear_scramble& self, const Visit& visit) {
    visit(self.key);
  }
};

template <class Key>
linear_scramble(Key) -> linear_scramble<Key>;

/// One coordinate of one point. A `float` or a `double` lies between 0 and 1, and is neither of
/// them. A `std::uint32_t` is the 32 binary digits. It is an error to ask past `sobol_points` or
/// `sobol_dimensions`.
template <detail::coordinate_type T = float>
THRAND_DETAIL_INLINE T sobol(std::int64_t point, std::int64_t dimension) {
  return detail::sobol_coordinate<T>(detail::unscrambled{}, static_cast<std::uint64_t>(point),
                                     static_cast<std::uint64_t>(dimension));
}

/// The same, scrambled. A key gives Owen's nested scramble, and a `linear_scramble` that one. Each
/// point is then uniform, and each key an independent trial.
template <detail::coordinate_type T = float, detail::any_scramble Scramble>
THRAND_DETAIL_INLINE T sobol(const Scramble& scramble, std::int64_t point, std::int64_t dimension) {
  return detail::sobol_coordinate<T>(scramble, static_cast<std::uint64_t>(point),
                                     static_cast<std::uint64_t>(dimension));
}

/// A position among the points, as the rows of a matrix: element i is
/// `sobol(i / dimensions, i % dimensions)`.
///
/// It has the types and operators of a random-access iterator, and `index()` returns its position.
template <detail::coordinate_type T = float, class Scramble = detail::unscrambled>
class sobol_iterator : public detail::index_iterator<sobol_iterator<T, Scramble>, T> {
 public:
  sobol_iterator() = default;

  THRAND_DETAIL_INLINE sobol_iterator(const Scramble& scramble, std::int64_t dimensions)
      : scramble_{scramble} {
    // Device code cannot throw, and starts past the last point.
    if (detail::accepts_dimensions(dimensions)) {
      rows_ = {static_cast<std::uint64_t>(dimensions)};
    } else {
      *this += sobol_points;
    }
  }

  THRAND_DETAIL_INLINE T operator*() const {
    const auto place = rows_.divide(this->index());
    return detail::sobol_coordinate<T>(scramble_, place.quotient, place.remainder);
  }

 private:
  friend struct detail::source_traits<sobol_iterator>;

  template <class Visit>
  friend void for_each_part(const sobol_iterator& self, const Visit& visit) {
    visit(self.scramble_);
  }

  Scramble scramble_{};
  detail::divisor rows_{1};
};

/// The first coordinate of the first point, in 1 to `sobol_dimensions` dimensions.
template <detail::coordinate_type T = float>
THRAND_DETAIL_INLINE sobol_iterator<T> make_sobol_iterator(std::int64_t dimensions) {
  return {{}, dimensions};
}

/// The same, with a key or a `linear_scramble`.
template <detail::coordinate_type T = float, detail::any_scramble Scramble>
THRAND_DETAIL_INLINE sobol_iterator<T, Scramble> make_sobol_iterator(const Scramble& scramble,
                                                                     std::int64_t dimensions) {
  return {scramble, dimensions};
}

/// The same, with each coordinate turned into a value of a distribution that is `invertible`.
template <detail::any_scramble Scramble, distribution Dist>
THRAND_DETAIL_INLINE auto make_sobol_iterator(const Scramble& scramble, const Dist& dist,
                                              std::int64_t dimensions) {
  const auto digits = thrand::make_sobol_iterator<std::uint32_t>(scramble, dimensions);
  if constexpr (detail::check_invertible<Dist>()) {
    detail::accepts_inverse(dist);
    return thrust::make_transform_iterator(digits, detail::value_of_digits<Dist>{dist});
  } else {
    return digits;
  }
}

template <class T, class Scramble>
struct detail::source_traits<sobol_iterator<T, Scramble>> {
  static constexpr bool is_random = true;

  THRAND_DETAIL_INLINE static auto make(const sobol_iterator<T, Scramble>& it) {
    return sobol_source<T, Scramble>{kept_scramble<Scramble>{it.scramble_}, it.rows_, it.index()};
  }
};

}  // namespace thrand

THRUST_NAMESPACE_BEGIN

template <class T, class Scramble>
struct iterator_system<::thrand::sobol_iterator<T, Scramble>>
    : ::thrand::detail::system_of<Scramble> {};

THRUST_NAMESPACE_END
