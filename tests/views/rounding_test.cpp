#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace {

namespace views = thrand::views;
using thrand::bfloat16;

constexpr thrand::key key{17};

template <class T>
std::vector<T> rounded(const std::vector<float>& x, int64 first = 0) {
  const thrand::uvector<float> stored(x, exec());
  return thrand::to_uvector(exec(), stored | views::stochastic_round<T>(key, first)).to_host();
}

// As docs/bits.md defines it.
template <class T>
std::uint16_t defined(float x, int64 i) {
  if (std::isnan(x)) return 0x7fff;
  const T below = T::round_down(std::abs(x));
  const std::uint16_t sign = std::signbit(x) ? 0x8000 : 0;
  if (std::isinf(below)) return sign | below.bits();
  // After the greatest number comes the next power of two.
  const T next = T::from_bits(below.bits() + 1);
  const double above = std::isinf(next) ? std::ldexp(2., std::ilogb(below)) : double{next};
  const double p = std::min((std::abs(double{x}) - below) / (above - below), 1.);
  return sign | (make_random_iterator(key, thrand::bernoulli{p})[i] ? next : below).bits();
}

}  // namespace

TEST_CASE_TEMPLATE("a float rounds away from zero with the chance of its fraction", T, thrand::half,
                   bfloat16) {
  using limits = std::numeric_limits<float>;
  std::vector<float> x{0.f,
                       -0.f,
                       1,
                       65504,
                       65520,
                       65536,
                       limits::max(),
                       limits::denorm_min(),
                       limits::infinity(),
                       -limits::infinity(),
                       limits::quiet_NaN(),
                       0x1p-14f};
  const auto words = make_random_iterator(key.fold_in(1), thrand::bits<std::uint32_t>{});
  const auto own = make_random_iterator(key, thrand::bits<std::uint16_t>{}) + 5;
  while (x.size() < 100'000) {
    const auto i = static_cast<int64>(x.size());
    // A half's first 16 digits tie with the second kind.
    const float tie =
        std::ldexp(static_cast<float>(own[i]) + static_cast<float>(i % 256) / 256, -40);
    x.push_back(i % 3 == 0 ? tie : cuda::std::bit_cast<float>(words[i]));
  }
  const auto got = rounded<T>(x, 5);
  for (int64 i = 0; i < 100'000; ++i) {
    CAPTURE(x[i]);
    REQUIRE(got[i].bits() == defined<T>(x[i], i + 5));
  }
}

TEST_CASE_TEMPLATE("the mean is kept, where rounding to nearest loses it", T, thrand::half,
                   bfloat16) {
  constexpr int n = 1 << 18;
  for (const float x : {1.0001f, -1000.1f, 3e-6f}) {
    const auto m = thrand::moments(thrust::host, rounded<T>(std::vector<float>(n, x))).get();
    // Five deviations give a false alarm for one key in a million.
    CHECK(std::abs(m.mean() - x) < 5 * m.standard_error());
    CHECK(std::abs(T{x} - x) > 5 * m.standard_error());
  }
  CHECK_REFUSED("negative", views::stochastic_round<T>(key, -1));
}
