#pragma once

#include <thrand/distributions/distribution.hpp>

namespace thrand::detail {

// The base of a family that is fma(scale, x, location), where x is `Derived::standard(word)`.
template <class Derived, real T>
class located : public distribution_base<Derived> {
 public:
  using result_type = T;
  using word_type = word_for<T>;

  located() = default;

  THRAND_DETAIL_INLINE located(T location, T scale, const char* problem)
      : location_{location}, scale_{nan_if(problem, scale)} {}

  [[nodiscard]] THRAND_DETAIL_INLINE T location() const { return location_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T scale() const { return scale_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE auto from_word(const Word& word) const {
    using V = decltype(from_bits(word));
    return fma(V{scale_}, Derived::standard(word), V{location_});
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(unit_cell u) const {
    return from_word(u.word<word_type>());
  }

 private:
  T location_ = 0;
  T scale_ = 1;
};

}  // namespace thrand::detail
