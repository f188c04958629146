#pragma once

#include <thrand/distributions/distribution.hpp>

namespace thrand {

/// -1 if the top bit of a word as wide as T is set, and otherwise 1.
template <class T = int>
struct rademacher : distribution_base<rademacher<T>> {
  static_assert(detail::real<T> || (detail::integer<T> && std::is_signed_v<T>),
                "thrand::rademacher is for signed integers, float and double");

  using result_type = T;
  using word_type = std::make_unsigned_t<
      std::conditional_t<std::is_integral_v<T>, T, detail::word_for<detail::real_for<T>>>>;

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    return word >> (8 * sizeof word - 1) != 0 ? T{-1} : T{1};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return u.digits >> 31 == 0 ? T{-1} : T{1};
  }
};

}  // namespace thrand
