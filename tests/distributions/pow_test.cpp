// thrand::math::pow against the C library's, in long double.
#include "support/support.hpp"
#include "support/ulp.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace {

namespace math = thrand::math;

template <class T>
struct arguments {
  T x;
  T y;
};

struct power_of {
  template <class T>
  THRAND_HOST_DEVICE T operator()(arguments<T> pair) const {
    return math::pow(pair.x, pair.y);
  }
};

template <class T>
bool is_same(T a, T b) {
  return (std::isnan(a) && std::isnan(b)) || test::bits_of(a) == test::bits_of(b);
}

// Also checks that the back end agrees with the host.
template <class T>
std::vector<T> powers(const std::vector<arguments<T>>& pairs) {
  const thrand::uvector<arguments<T>> stored(pairs, exec());
  thrand::uvector<T> out(pairs.size(), exec());
  thrust::transform(exec(), stored.begin(), stored.end(), out.begin(), power_of{});
  const std::vector<T> values = out.to_host();
  CHECK(std::ranges::equal(values, pairs, is_same<T>, {}, power_of{}));
  return values;
}

template <class T>
T any_positive(thrand::element_engine<>& engine) {
  using word = typename thrand::uniform<T>::word_type;
  const word greatest = cuda::std::bit_cast<word>(std::numeric_limits<T>::max());
  return cuda::std::bit_cast<T>(thrand::uniform_int<word>{1, greatest}(engine));
}

}  // namespace

TEST_CASE_TEMPLATE("pow is within 1 ulp, from underflow to overflow", T, float, double) {
  const double reach = 1.02 * std::log(double{std::numeric_limits<T>::denorm_min()});
  std::vector<arguments<T>> pairs;
  for (int i = 0; i < 200'000; ++i) {
    thrand::element_engine engine{thrand::key{1}, i};
    // The logarithm's error counts most around the square root of 2, and near 1.
    const T step = std::ldexp(thrand::uniform<T>{-1, 1}(engine), -(i % (6 * int{sizeof(T)})));
    for (const T x :
         {any_positive<T>(engine), thrand::uniform<T>{T(0.6), T(1.5)}(engine), 1 + step}) {
      const double exponent = thrand::uniform<double>{reach, -reach}(engine);
      pairs.push_back({x, static_cast<T>(exponent / std::log(double{x}))});
    }
    pairs.push_back({any_positive<T>(engine), (i % 2 == 0 ? 1 : -1) * any_positive<T>(engine)});
    pairs.push_back({thrand::uniform<T>{-9, 0}(engine), static_cast<T>(i % 99 - 49)});
  }
  const std::vector<T> values = powers(pairs);
  double worst = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    worst = std::max(worst, test::ulp_error(values[i], powl(pairs[i].x, pairs[i].y)));
  }
  CHECK(worst < 1);
}

TEST_CASE_TEMPLATE("first powers, and whole powers and roots that fit, are exact", T, float,
                   double) {
  std::vector<arguments<T>> pairs;
  std::vector<T> expected;
  const auto expect = [&](T x, T y, T power) {
    pairs.push_back({x, y});
    expected.push_back(power);
  };
  for (int i = 2; i < 4096; ++i) {
    const auto x = static_cast<T>(i);
    T power = x;
    int n = 1;
    while (power < 1 / std::numeric_limits<T>::epsilon()) {
      expect(x, static_cast<T>(n++), power);
      power *= x;
    }
    expect(x * x, T{0.5}, x);
    thrand::element_engine engine{thrand::key{2}, i};
    const T any = any_positive<T>(engine);
    expect(any, 1, any);
  }
  for (int n = -1100; n < 1100; ++n) expect(2, static_cast<T>(n), std::ldexp(T{1}, n));
  CHECK(powers(pairs) == expected);
}

TEST_CASE_TEMPLATE("pow has the special cases of the C library", T, float, double) {
  using limits = std::numeric_limits<T>;
  const T last_odd = 2 / limits::epsilon() - 1;
  std::vector<T> special{0,
                         limits::denorm_min(),
                         T{0.25},
                         1,
                         2,
                         last_odd,
                         last_odd + 1,
                         limits::max(),
                         limits::infinity(),
                         limits::quiet_NaN()};
  for (const T x : std::vector<T>{special}) special.push_back(-x);
  std::vector<arguments<T>> pairs;
  for (const T x : special) {
    for (const T y : special) pairs.push_back({x, y});
  }
  const std::vector<T> values = powers(pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const long double exact = powl(pairs[i].x, pairs[i].y);
    CAPTURE(pairs[i].x);
    CAPTURE(pairs[i].y);
    CHECK(test::ulp_error(values[i], exact) < 1);
    if (const auto nearest = static_cast<T>(exact); nearest == 0 || std::abs(nearest) == 1) {
      CHECK(is_same(values[i], nearest));
    }
  }
}

TEST_CASE("pow takes an integer for either argument") {
  static_assert(std::is_same_v<decltype(math::pow(2.f, 3)), float>);
  CHECK(math::pow(-2.f, 3) == -8);
  CHECK(math::pow(10, 2.0) == 100);
}
