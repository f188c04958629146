#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand {

/// The engine's own output. Every width reads the same little-endian stream of bytes.
template <detail::integer T = std::uint32_t>
struct bits : distribution_base<bits<T>> {
  using result_type = T;
  using word_type = std::make_unsigned_t<T>;
  static constexpr bool on_lanes = true;

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    return static_cast<T>(word);
  }

  template <class Lanes>
    requires std::is_class_v<Lanes>
  [[nodiscard]] THRAND_DETAIL_NVRTC Lanes from_word(const Lanes& words) const {
    return words;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const
    requires std::is_unsigned_v<T>
  {
    return u.word<T>();
  }

  [[nodiscard]] THRAND_DETAIL_INLINE const char* unit_problem() const {
    return sizeof(T) <= 4 ? nullptr : THRAND_DETAIL_FEW_DIGITS "it cannot give 64 bits";
  }
};

}  // namespace thrand
