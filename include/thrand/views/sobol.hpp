#pragma once

#include <thrand/detail/iterators/by_index.hpp>
#include <thrand/detail/iterators/thrust_overloads.hpp>
#include <thrand/random/sobol_draws.hpp>
#include <thrand/views/iota.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand {
namespace detail {

template <class Key, class Dist>
struct draws_of_point : drawing_functor {
  // The host derives the scramble's key, if it can.
  std::conditional_t<deferred_key<Key>, Key, linear_scrambler> scramble;
  Dist dist;
  std::int64_t dimensions;

  template <class Visit>
  friend void for_each_part(const draws_of_point& self, const Visit& visit) {
    visit(self.scramble);
    visit(self.dist);
  }

  THRAND_DETAIL_INLINE sobol_draws<Dist> operator()(std::int64_t point) const {
    return {linear_scrambler{scramble}, dist, point, dimensions};
  }
};

}  // namespace detail

namespace views {

/// Element i is `thrand::sobol_draws(key, dist, i, dimensions)`. It stands in for `views::draws`,
/// if a later stage takes no more than `dimensions` values from each element.
template <detail::any_key Key, distribution Dist>
[[nodiscard]] auto sobol(const Key& k, const Dist& dist, std::int64_t points,
                         std::int64_t dimensions) {
  if constexpr (detail::check_invertible<Dist>()) {
    detail::require(points >= 0 && points <= std::int64_t{1} << 32,
                    "thrand::views::sobol: the number of points must be from 0 to 2^32");
    detail::accepts_dimensions(dimensions);
    detail::accepts_inverse(dist);
    using draw = detail::draws_of_point<Key, Dist>;
    return view{
        detail::by_index<Key, Dist>(draw{{}, decltype(draw::scramble){k}, dist, dimensions}),
        points};
  } else {
    return iota(0);
  }
}

}  // namespace views
}  // namespace thrand
