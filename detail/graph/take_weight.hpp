// Converts the weights that a graph is given to the type that it keeps.
#pragma once

#include <thrand/detail/sampling/first_fault.hpp>

#include <cstdint>
#include <cuda/std/limits>
#include <type_traits>

namespace thrand::detail {

// Whether a weight above zero is stored exactly, or rounded to all the digits of its new type.
template <class Stored, class Given>
THRAND_DETAIL_INLINE bool keeps_digits(weight<Stored> stored, weight<Given> given) {
  constexpr int least_normal = std::is_same_v<Stored, half>
                                   ? -14
                                   : cuda::std::numeric_limits<widened<Stored>>::min_exponent - 1;
  if (!stored.can_be_drawn()) return false;
  const auto before = given.split();
  const auto after = stored.split();
  return before.exponent >= least_normal ||
         (before.exponent == after.exponent &&
          std::uint64_t{before.digits} << (64 - weight<Given>::width) ==
              std::uint64_t{after.digits} << (64 - weight<Stored>::width));
}

template <class Stored>
struct take_weight {
  first_fault* found;

  template <class Given>
  THRAND_DETAIL_INLINE Stored operator()(std::int64_t i, const Given& w) const {
    if constexpr (number<Given>) {
      const Stored stored = convert(w);
      const weight<Given> given{w};
      if (!given.can_be_drawn()) {
        found->note(given.fault(), i);
      } else if (!keeps_digits(weight<Stored>{stored}, given)) {
        found->note(input_fault::weight_does_not_fit, i);
      }
      return stored;
    } else if constexpr (std::is_floating_point_v<Given>) {
      // A long double, whose range may pass that of a double.
      const auto x = static_cast<double>(w);
      if (x != w && w > 0 && w < cuda::std::numeric_limits<double>::min())
        found->note(input_fault::weight_does_not_fit, i);
      if (w < 0) found->note(input_fault::negative_weight, i);
      return (*this)(i, x);
    } else {
      return (*this)(i, convert(w));
    }
  }

 private:
  template <class Given>
  THRAND_DETAIL_INLINE static Stored convert(const Given& w) {
    if constexpr (std::is_same_v<Given, Stored>) {
      return w;
    } else {
      return static_cast<Stored>(static_cast<widened<Stored>>(w));
    }
  }
};

}  // namespace thrand::detail
