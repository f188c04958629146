#include "support/support.hpp"

#include <cmath>

namespace {

// Around each 16-bit number: itself, and floats just below, at and just above the midpoint to the
// next.
template <class Half>
struct conversions_fail {
  static constexpr int fraction = std::is_same_v<Half, thrand::half> ? 10 : 7;
  static constexpr int bias = (1 << (14 - fraction)) - 1;
  static constexpr int infinity = (2 * bias + 1) << fraction;

  THRAND_HOST_DEVICE static double value(int bits) {
    const int exponent = bits >> fraction;
    const int digits = bits - (exponent << fraction) + (exponent == 0 ? 0 : 1 << fraction);
    return std::ldexp(static_cast<double>(digits),
                      (exponent == 0 ? 1 : exponent) - bias - fraction);
  }

  THRAND_HOST_DEVICE int operator()(int64 i) const {
    const auto bits = static_cast<int>(i);
    const auto exact = static_cast<float>(value(bits));
    const auto middle = static_cast<float>((value(bits) + value(bits + 1)) / 2);
    const bool holds = Half::from_bits(bits) == exact && Half::from_bits(bits | 0x8000) == -exact &&
                       Half{exact}.bits() == bits && Half{-exact}.bits() == (bits | 0x8000) &&
                       Half{nextafterf(middle, 0)}.bits() == bits &&
                       Half{middle}.bits() == bits + bits % 2 &&
                       Half{nextafterf(middle, INFINITY)}.bits() == bits + 1 &&
                       Half::round_down(nextafterf(middle, INFINITY)).bits() == bits &&
                       Half::round_down(-exact).bits() == (bits | 0x8000) &&
                       Half::round_down(nextafterf(-exact, -INFINITY)).bits() == bits + 0x8001;
    return holds ? 0 : 1;
  }
};

}  // namespace

TEST_CASE_TEMPLATE("every 16-bit float converts and rounds as IEEE 754 says", Half, thrand::half,
                   thrand::bfloat16) {
  const conversions_fail<Half> fails;
  const auto on_back_end = test::tabulated<int>(fails.infinity, fails).to_host();
  for (int bits = 0; bits < fails.infinity; ++bits) {
    CAPTURE(bits);
    REQUIRE(fails(bits) + on_back_end[bits] == 0);
  }
  CHECK(std::isnan(float{Half{NAN}}));
  CHECK(Half{-INFINITY} == -INFINITY);
  CHECK(Half::round_down(3.4e38f).bits() == fails.infinity - 1);
}
