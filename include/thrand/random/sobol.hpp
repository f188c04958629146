/// @file
/// Sobol's low-discrepancy points. thrand.hpp leaves this header out, for the size of its table.
#pragma once

#include <thrand/detail/base/require.hpp>
#include <thrand/detail/iterators/index_iterator.hpp>
#include <thrand/detail/iterators/sobol/source.hpp>
#include <thrand/random/key.hpp>

#include <thrust/iterator/iterator_traits.h>

#include <cstdint>

namespace thrand {

inline constexpr int sobol_dimensions = detail::sobol_seeds;
inline constexpr std::int64_t sobol_points = std::int64_t{1} << 32;

/// One coordinate of one point, between 0 and 1 and neither of them. It is an error to ask
/// past `sobol_points` or `sobol_dimensions`.
template <detail::real T = float>
THRAND_DETAIL_INLINE T sobol(std::int64_t point, std::int64_t dimension) {
  return detail::sobol_coordinate<T>(detail::unscrambled{}, static_cast<std::uint64_t>(point),
                                     static_cast<std::uint64_t>(dimension));
}

/// The same under Owen's scrambling. Each point is then uniform, and each key an independent trial.
template <detail::real T = float, detail::any_key Key>
THRAND_DETAIL_INLINE T sobol(const Key& k, std::int64_t point, std::int64_t dimension) {
  return detail::sobol_coordinate<T>(k, static_cast<std::uint64_t>(point),
                                     static_cast<std::uint64_t>(dimension));
}

/// A position among the points, as the rows of a matrix: element i is
/// `sobol(i / dimensions, i % dimensions)`.
///
/// It has the types and operators of a random-access iterator, and `index()` returns its position.
template <detail::real T = float, class Key = detail::unscrambled>
class sobol_iterator : public detail::index_iterator<sobol_iterator<T, Key>, T> {
 public:
  sobol_iterator() = default;

  THRAND_DETAIL_INLINE sobol_iterator(const Key& k, std::int64_t dimensions) : key_{k} {
    const bool is_known = dimensions >= 1 && dimensions <= sobol_dimensions;
    detail::require(is_known,
                    "thrand::make_sobol_iterator: the number of dimensions must be from 1 to 1111");
    // Device code cannot throw, and starts past the last point.
    if (is_known) {
      rows_ = {static_cast<std::uint64_t>(dimensions)};
    } else {
      *this += sobol_points;
    }
  }

  THRAND_DETAIL_INLINE T operator*() const {
    const auto place = rows_.divide(this->index());
    return detail::sobol_coordinate<T>(key_, place.quotient, place.remainder);
  }

 private:
  friend struct detail::source_traits<sobol_iterator>;

  Key key_{};
  detail::divisor rows_{1};
};

/// The first coordinate of the first point, in 1 to `sobol_dimensions` dimensions.
template <detail::real T = float>
THRAND_DETAIL_INLINE sobol_iterator<T> make_sobol_iterator(std::int64_t dimensions) {
  return {{}, dimensions};
}

/// The same under Owen's scrambling.
template <detail::real T = float, detail::any_key Key>
THRAND_DETAIL_INLINE sobol_iterator<T, Key> make_sobol_iterator(const Key& k,
                                                                std::int64_t dimensions) {
  return {k, dimensions};
}

template <class T, class Key>
struct detail::source_traits<sobol_iterator<T, Key>> {
  static constexpr bool is_random = true;

  THRAND_DETAIL_INLINE static auto make(const sobol_iterator<T, Key>& it) {
    using source = sobol_source<T, Key>;
    return source{typename source::keying{it.key_}, it.rows_, it.index()};
  }
};

}  // namespace thrand

THRUST_NAMESPACE_BEGIN

template <class T, class Key>
struct iterator_system<::thrand::sobol_iterator<T, Key>> : ::thrand::detail::system_of<Key> {};

THRUST_NAMESPACE_END
