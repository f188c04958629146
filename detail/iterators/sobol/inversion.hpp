// From the digits of a coordinate to a value of a distribution.
#pragma once

#include <thrand/distributions/distribution.hpp>

#include <cstdint>

namespace thrand::detail {

template <class Dist>
THRAND_HOST_DEVICE constexpr bool check_invertible() {
  constexpr bool has_inverse = invertible<Dist>;  // a concept would add a screen of notes
  static_assert(
      has_inverse,
      "thrand: Sobol points need a distribution with an inverse distribution function, "
      "from_unit(u) const: one that rejects draws or mixes several would undo their even spread");
  return has_inverse;
}

// Whether the digits are enough for these parameters.
template <class Dist>
THRAND_DETAIL_INLINE bool accepts_inverse(const Dist& dist) {
  if constexpr (requires { dist.unit_problem(); }) {
    return accepts(dist.unit_problem());
  } else {
    return true;
  }
}

template <class Dist>
struct value_of_digits {
  Dist dist;

  THRAND_DETAIL_INLINE typename Dist::result_type operator()(std::uint32_t digits) const {
    // Only device code can get here with such parameters, and has recorded the fault.
    if constexpr (requires { dist.unit_problem(); }) {
      if (dist.unit_problem() != nullptr) return invalid_value<typename Dist::result_type>();
    }
    return dist.from_unit(unit_cell{digits});
  }
};

}  // namespace thrand::detail
