// thrand::math against higher precision. A GPU tries every float. A CPU tries every 509th, or all
// of them if THRAND_EXHAUSTIVE is set, which is slow.
#include "support/support.hpp"
#include "support/ulp.hpp"

#include <thrust/iterator/counting_iterator.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numbers>

namespace {

namespace math = thrand::math;

enum class function : std::uint8_t { log, exp, sinpi, cospi, log1p, expm1, tanh, erf, normal_cdf };

constexpr std::pair<function, double> promised_ulp[] = {
    {function::log, 2},   {function::exp, 1.1}, {function::sinpi, 3},
    {function::cospi, 3}, {function::log1p, 3}, {function::expm1, 1.5},
    {function::tanh, 3},  {function::erf, 1.5}, {function::normal_cdf, 5}};

template <class T>
THRAND_HOST_DEVICE T ours(function f, T x) {
  if (f == function::log) return math::log(x);
  if (f == function::exp) return math::exp(x);
  if (f == function::log1p) return math::log1p(x);
  if (f == function::expm1) return math::expm1(x);
  if (f == function::tanh) return math::tanh(x);
  if (f == function::erf) return math::erf(x);
  if (f == function::normal_cdf) return math::normal_cdf(x);
  return f == function::sinpi ? math::sincospi(x).sin : math::sincospi(x).cos;
}

// The y from -1/2 to 1/2 whose sin(pi y) is the result. It is exact near the zeros.
THRAND_HOST_DEVICE double reduced_angle(function f, double x) {
  const double turn = x - 2 * std::rint(x / 2);
  const double zero = f == function::sinpi ? 0 : -0.5;
  const double half_turns = std::rint(turn - zero);
  const double y = turn - (half_turns + zero);
  return std::fmod(half_turns, 2.0) == 0 ? y : -y;
}

THRAND_HOST_DEVICE double wider(function f, float x) {
  if (f == function::log) return std::log(double{x});
  if (f == function::exp) return std::exp(double{x});
  if (f == function::log1p) return std::log1p(double{x});
  if (f == function::expm1) return std::expm1(double{x});
  if (f == function::tanh) return std::tanh(double{x});
  if (f == function::erf) return std::erf(double{x});
  if (f == function::normal_cdf) return std::erfc(-x / std::numbers::sqrt2) / 2;
  return std::sin(reduced_angle(f, x) * std::numbers::pi);
}

// Far in the tail, even a long double's rounding of z / sqrt(2) would show.
long double wider_normal_cdf(double z) {
  if (!(std::abs(z) < 40)) return erfcl(-z) / 2;
  const long double root = std::numbers::sqrt2_v<long double> / 2;
  const long double y = -z * root;
  const long double rest = fmal(-z, root, -y) - z * fmal(-root, root, 0.5L) / (2 * root);
  return erfcl(y) / 2 - rest * expl(-y * y) * std::numbers::inv_sqrtpi_v<long double>;
}

long double wider(function f, double x) {
  if (f == function::log) return logl(x);
  if (f == function::exp) return expl(x);
  if (f == function::log1p) return log1pl(x);
  if (f == function::expm1) return expm1l(x);
  if (f == function::tanh) return tanhl(x);
  if (f == function::erf) return erfl(x);
  if (f == function::normal_cdf) return wider_normal_cdf(x);
  // Near zero, adding one half to x is not exact.
  if (f == function::cospi && std::abs(x) < 0.25) return cosl(x * std::numbers::pi_v<long double>);
  return sinl(reduced_angle(f, x) * std::numbers::pi_v<long double>);
}

struct float_error {
  function f;
  std::uint32_t stride;

  THRAND_HOST_DEVICE double operator()(int64 i) const {
    const auto x = cuda::std::bit_cast<float>(static_cast<std::uint32_t>(i * stride));
    return test::ulp_error(ours(f, x), wider(f, x));
  }
};

template <class T>
struct evaluate {
  function f;
  THRAND_HOST_DEVICE T operator()(T x) const { return ours(f, x); }
};

// Any float or double, of every exponent.
template <class T>
struct from_pattern {
  template <class Word>
  THRAND_HOST_DEVICE T operator()(Word word) const {
    return cuda::std::bit_cast<T>(word);
  }
};

template <class T>
auto any_number() {
  using word = typename thrand::uniform<T>::word_type;
  return thrust::make_transform_iterator(make_random_iterator(thrand::key{1}, thrand::bits<word>{}),
                                         from_pattern<T>{});
}

// Also checks that the back end agrees with the host.
template <class It, class T = typename It::value_type>
std::vector<T> results(function f, It x, int n) {
  const auto y = thrust::make_transform_iterator(x, evaluate<T>{f});
  const auto values = test::by_packets(y, n);
  int differing = 0;
  for (int i = 0; i < n; ++i) {
    const bool both_nan = std::isnan(values[i]) && std::isnan(y[i]);
    differing += both_nan || test::bits_of(values[i]) == test::bits_of(y[i]) ? 0 : 1;
  }
  CHECK(differing == 0);
  return values;
}

template <class It>
double worst_double_error(function f, It x) {
  constexpr int n = 200'000;
  const auto values = results(f, x, n);
  double worst = 0;
  for (int i = 0; i < n; ++i) worst = std::max(worst, test::ulp_error(values[i], wider(f, x[i])));
  return worst;
}

struct quantile_of {
  template <class T>
  THRAND_HOST_DEVICE T operator()(T p) const {
    return math::normal_quantile(p);
  }
};

// In ulp, by one step of Newton's method on the C library's error function.
template <class T>
long double quantile_error(T p, T z) {
  const long double x = std::abs(z) / std::numbers::sqrt2_v<long double>;
  const long double tail = std::min<long double>(p, 1.0L - p);
  const long double excess = x < 0.5 ? (0.5L - tail) - erfl(x) / 2 : erfcl(x) / 2 - tail;
  const long double density = expl(-x * x) / sqrtl(2 * std::numbers::pi_v<long double>);
  if ((z < 0) != (p < 0.5)) return INFINITY;
  const int exponent = z == 0 ? 0 : std::ilogb(z) + 1 - std::numeric_limits<T>::digits;
  return std::abs(excess) / density / std::ldexp(1.0L, exponent);
}

}  // namespace

TEST_CASE("float functions keep their error bounds") {
  const bool all = test::goes_large() || std::getenv("THRAND_EXHAUSTIVE") != nullptr;
  const std::uint32_t stride = all ? 1 : 509;
  const thrust::counting_iterator<int64> first{0};
  for (const auto& promise : promised_ulp) {
    CAPTURE(promise.first);
    CHECK(thrust::transform_reduce(exec(), first, first + (1LL << 32) / stride,
                                   float_error{promise.first, stride}, 0.0,
                                   cuda::maximum<>{}) < promise.second);
    results(promise.first, any_number<float>(), 1'000'000);
  }
}

TEST_CASE("double functions keep their error bounds") {
  for (const auto& promise : promised_ulp) {
    CAPTURE(promise.first);
    CHECK(worst_double_error(promise.first, any_number<double>()) < promise.second);
    for (const thrand::uniform<double> range :
         {thrand::uniform<double>{-750, 750}, {-40, 40}, {-2, 2}, {0.98, 1.02}}) {
      const auto x = make_random_iterator(thrand::key{2}, range);
      CHECK(worst_double_error(promise.first, x) < promise.second);
    }
  }
}

TEST_CASE_TEMPLATE("special arguments give exact results", T, float, double) {
  constexpr T infinity = std::numeric_limits<T>::infinity();
  CHECK(math::log(T{1}) == 0);
  CHECK(math::log(T{0}) == -infinity);
  CHECK(math::log(infinity) == infinity);
  CHECK(math::exp(T{0}) == 1);
  CHECK(math::exp(infinity) == infinity);
  CHECK(math::exp(-infinity) == 0);
  CHECK(std::isnan(math::sincospi(infinity).sin));
  CHECK((math::log1p(T{-1}) == -infinity && math::log1p(infinity) == infinity));
  CHECK((math::expm1(-infinity) == -1 && math::expm1(infinity) == infinity));
  CHECK((math::tanh(-infinity) == -1 && math::tanh(infinity) == 1));
  CHECK((math::erf(-infinity) == -1 && math::erf(infinity) == 1));
  CHECK((math::normal_cdf(-infinity) == 0 && math::normal_cdf(infinity) == 1));
  CHECK(math::normal_cdf(T{0}) == T{0.5});
  for (const function f : {function::log1p, function::expm1, function::tanh, function::erf}) {
    for (const T x : {T{0}, -T{0}, std::numeric_limits<T>::denorm_min()}) {
      CHECK(test::bits_of(ours(f, x)) == test::bits_of(x));
    }
  }
  constexpr T sines[] = {0, 1, 0, -1};
  for (int k = -9; k < 9; ++k) {
    const auto [sin, cos] = math::sincospi(static_cast<T>(k) / 2);
    CHECK((sin == sines[k & 3] && cos == sines[(k + 1) & 3]));
  }
}

TEST_CASE_TEMPLATE("tanh, erf and the normal CDF never pass 1", T, float, double) {
  const auto x = make_random_iterator(thrand::key{4}, thrand::uniform<T>{0, 25});
  for (const function f : {function::tanh, function::erf, function::normal_cdf}) {
    CHECK(std::ranges::max(results(f, x, 100'000)) == 1);
  }
}

TEST_CASE_TEMPLATE("the normal quantile is within 5 ulp, from the least number to the last below 1",
                   T, float, double) {
  using limits = std::numeric_limits<T>;
  const auto check = [](auto p) {
    constexpr int n = 100'000;
    const auto z = test::by_packets(thrust::make_transform_iterator(p, quantile_of{}), n);
    long double worst = 0;
    for (int i = 0; i < n; ++i) {
      if (p[i] > 0 && p[i] < 1) {
        REQUIRE(z[i] == math::normal_quantile(p[i]));
        worst = std::max(worst, quantile_error(p[i], z[i]));
      } else if (p[i] != 0) {
        REQUIRE(std::isnan(z[i]));
      }
    }
    CHECK(worst < 5);
  };
  check(any_number<T>());
  for (const thrand::uniform<T> range : {thrand::uniform<T>{0, 1}, {T(0.999), 1}, {0, T(0.02)}}) {
    check(make_random_iterator(thrand::key{3}, range));
  }
  CHECK(quantile_error(limits::denorm_min(), math::normal_quantile(limits::denorm_min())) < 5);
  CHECK(math::normal_quantile(T{0.5}) == 0);
  CHECK(math::normal_quantile(T{0}) == -limits::infinity());
  CHECK(math::normal_quantile(T{1}) == limits::infinity());
}

#if defined(__x86_64__) && !defined(__FMA__) && !defined(__CUDACC__)
TEST_CASE("without the instruction, a float fma still rounds once") {
  const auto is_right = [](float a, float b, float c) {
    return test::bits_of(thrand::detail::fma_without_instruction(a, b, c)) ==
           test::bits_of(std::fma(a, b, c));
  };
  // In double, these sums round to halfway between two normal floats, and two subnormal ones.
  CHECK(is_right(1 + 0x1p-12f, 1 + 0x1p-12f, 0x1p-80f));
  CHECK(is_right(0x1.000002p-75f, 0x1.fffffcp-76f, 0x1.000004p-127f));
  CHECK(is_right(-0.f, 1, -0.f));
  CHECK(is_right(0x1p100f, 0x1p100f, 1));

  const auto z = make_random_iterator(thrand::key{3}, thrand::normal<float>{});
  int wrong = 0;
  for (int64 i = 0; i < 300000; i += 3) wrong += is_right(z[i], z[i + 1], z[i + 2]) ? 0 : 1;
  CHECK(wrong == 0);
}
#endif
