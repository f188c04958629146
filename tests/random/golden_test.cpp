// The values that tools/model/golden.py computes from docs/bits.md. This file is also built with
// other compiler flags, none of which may change a bit.
#include "support/golden.hpp"
#include "support/support.hpp"

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

#include <cstdlib>
#include <string>

namespace {

constexpr thrand::key key{0x0123456789abcdef, 0xfedcba9876543210};
constexpr int64 length = 5000;

void check_bits(const std::string& name, const std::vector<std::uint64_t>& values) {
  static const test::golden_file golden{"random/golden.txt", 4};
  golden.check(name, values);
}

template <class T>
void check(const std::string& name, const std::vector<T>& values) {
  check_bits(name, test::all_bits(values));
}

template <class Policy, class It, class T = typename It::value_type>
void check_sum(const std::string& name, const Policy& policy, It z) {
  if constexpr (std::is_floating_point_v<T>) {
    const T sum =
        thrust::transform_reduce(policy, z, z + length, test::square{}, T{0}, cuda::std::plus<>{});
    check_bits(name + " sum of squares", {test::bits_of(sum)});
  }
}

template <class Key = thrand::key, class Dist>
void check_distribution(const std::string& family, Dist dist) {
  using T = typename Dist::result_type;
  constexpr int64 packet = 16 / sizeof(typename Dist::word_type);
  for (const int64 start : {int64{0}, (packet << 32) - 2501}) {
    const std::string name = family + (start == 0 ? " first" : " far");
    const auto z = make_random_iterator(Key{key.seed(), key.subsequence()}, dist) + start;
    check(name, test::one_by_one(z, length));
    check(name, test::by_packets(z, length));
    check_sum(name, exec(), z);
    test::at_each_simd_level([&] {
      T values[length]{};
      thrust::copy_n(thrust::host, z, length, values);
      check(name, std::vector<T>(values, values + length));
      check_sum(name, thrust::host, z);
    });
  }
}

template <class T>
struct function {
  int which;

  THRAND_HOST_DEVICE T operator()(T x) const {
    namespace math = thrand::math;
    if (which < 2) return which == 0 ? math::log(x) : math::exp(math::sub(x, T{32}));
    return which == 2 ? math::sincospi(x).sin : math::sincospi(x).cos;
  }
};

template <class T>
struct of_cube {
  int which;

  THRAND_HOST_DEVICE T operator()(T u) const {
    namespace math = thrand::math;
    const T x = math::mul(math::mul(u, u), u);
    if (which < 2) return which == 0 ? math::expm1(x) : math::tanh(x);
    if (which < 4) return which == 2 ? math::erf(x) : math::normal_cdf(x);
    if (which == 4) return math::log1p(x < 0 ? math::div(x, 8) : x);
    return math::pow(std::fabs(x), math::mul(u, T{1.5}));
  }
};

template <class Function, class T>
void check_functions(const std::string& type, std::initializer_list<const char*> names,
                     thrand::uniform<T> arguments, int64 n) {
  int which = 0;
  for (const std::string name : names) {
    const auto y =
        thrust::make_transform_iterator(make_random_iterator(key, arguments), Function{which++});
    const std::string label = std::string{name}.append(" ").append(type);
    check(label, test::by_packets(y, n));
    check(label, test::one_by_one(y, n));
  }
}

template <class T>
void check_reals(const std::string& type) {
  check_distribution("unit " + type, thrand::uniform<T>{});
  check_distribution("uniform " + type, thrand::uniform<T>{T(-1.7), T(2.9)});
  check_distribution("narrow uniform " + type, thrand::uniform<T>{1000, 1001});
  check_distribution("standard normal " + type, thrand::normal<T>{});
  check_distribution("normal " + type, thrand::normal<T>{T(0.3), T(1.7)});

  check_functions<function<T>, T>(type, {"log", "exp", "sinpi", "cospi"}, {0, 64}, length);
  check_functions<of_cube<T>, T>(type, {"expm1", "tanh", "erf", "normal_cdf", "log1p", "pow"},
                                 {-2, 2}, 1000);
}

std::vector<std::uint64_t> words_of(std::initializer_list<thrand::key> keys) {
  std::vector<std::uint64_t> words;
  for (const thrand::key k : keys) words.insert(words.end(), {k.seed(), k.subsequence()});
  return words;
}

template <class Draw>
std::vector<std::uint64_t> first_values(int n, Draw draw) {
  std::vector<std::uint64_t> values(n);
  for (std::uint64_t& x : values) x = draw();
  return values;
}

}  // namespace

TEST_CASE("derived keys match the golden file") {
  check_bits("fold_in", words_of({key.fold_in(7), key.fold_in(-1, 1LL << 40)}));
  check_bits(
      "fold_in text",
      words_of({key.fold_in(""), key.fold_in("dropout"), key.fold_in("encoder."),
                key.fold_in("encoder.layers.11.größe"), key.fold_in(std::string{'a', '\0'})}));
  const auto [a, b, c] = key.split<3>();
  check_bits("split", words_of({a, b, c}));
  thrand::generator g{key};
  check_bits("next", words_of({g.next(), g.next(), g.next()}));
  check_bits("element_engine", first_values(9, thrand::element_engine{key, 1LL << 60}));
  const thrand::uniform_int<std::uint32_t> dist{0, 3'000'000'000};
  check_bits("draws", first_values(99, thrand::draws(key, dist, 1LL << 60)));
}

TEST_CASE("integers match the golden file") {
  check_distribution("bits 8", thrand::bits<std::uint8_t>{});
  check_distribution("bits 16", thrand::bits<std::int16_t>{});
  check_distribution("bits 32", thrand::bits<std::uint32_t>{});
  check_distribution("bits 64", thrand::bits<std::uint64_t>{});
  check_distribution("uniform_int 8", thrand::uniform_int<std::int8_t>{-100, 30});
  check_distribution("uniform_int 32", thrand::uniform_int<int>{-1'000'000'000, 2'000'000'000});
  constexpr std::int64_t big = 5'000'000'000'000'000'000;
  check_distribution("uniform_int 64", thrand::uniform_int<std::int64_t>{-big, big});
  check_distribution("uniform_index 64", thrand::uniform_index<std::int64_t>{1000003});
}

TEST_CASE("PCG keys match the golden file") {
  using thrand::pcg_key;
  check_distribution<pcg_key>("pcg unit float", thrand::uniform<float>{});
  const thrand::uniform_int<std::uint32_t> rejecting{0, 3'000'000'000};
  check_distribution<pcg_key>("pcg uniform_int 32", rejecting);
  const pcg_key k{key.seed(), key.subsequence()};
  check_bits("pcg draws", first_values(99, thrand::draws(k, rejecting, 1LL << 60)));
}

TEST_CASE("keys of eight rounds match the golden file") {
  using thrand::philox8_key;
  check_distribution<philox8_key>("philox8 standard normal float", thrand::normal<float>{});
  const thrand::uniform_int<std::uint32_t> rejecting{0, 3'000'000'000};
  check_distribution<philox8_key>("philox8 uniform_int 32", rejecting);
  const philox8_key k{key.seed(), key.subsequence()};
  check_bits("philox8 draws", first_values(99, thrand::draws(k, rejecting, 1LL << 60)));
  const auto first_word = [](philox8_key child) { return child.seek(0).words()[0]; };
  check_bits("philox8 derived keys", {first_word(k.fold_in(7)), first_word(k.split<2>()[1]),
                                      first_word(thrand::philox8_generator{k}.next())});
}

TEST_CASE("coin flips match the golden file") {
  check_distribution("bernoulli", thrand::bernoulli{0.3});
  const double first_word = *make_random_iterator(key, thrand::bits<std::uint16_t>{});
  check_distribution("bernoulli tied 1", thrand::bernoulli{(first_word + 0.125) / 65536});
  check_distribution("bernoulli tied 7", thrand::bernoulli{(first_word + 0.875) / 65536});
}

TEST_CASE("floats match the golden file") {
  check_distribution("uniform half", thrand::uniform<thrand::half>{-1, 3});
  check_distribution("uniform bfloat16", thrand::uniform<thrand::bfloat16>{-1, 3});
  check_reals<float>("float");
  check_reals<double>("double");
}

// The special values come from text, since -ffast-math allows no such constant.
TEST_CASE_TEMPLATE("NaN and infinity are refused, and pass through the functions", T, float,
                   double) {
  using namespace thrand;
  const auto nan = static_cast<T>(std::strtod("nan", nullptr));
  const auto infinite = static_cast<T>(std::strtod("inf", nullptr));
  for (const T bad : {nan, -infinite}) {
    CHECK_REFUSED("finite", uniform<T>{bad, 1});
    CHECK_REFUSED("finite", normal<T>{0, bad});
    CHECK_REFUSED("0 to 1", bernoulli{bad});
    CHECK_REFUSED("lambda", exponential<T>{bad});
    CHECK_REFUSED("location", laplace<T>{bad, 1});
    CHECK_REFUSED("scale", cauchy<T>{0, bad});
    CHECK_REFUSED("shape", thrand::gamma<T>{bad});
    CHECK_REFUSED("mode", triangular<T>{0, bad, 1});
    CHECK_REFUSED("below upper", truncated_normal<T>{0, 1, 0, bad});
    CHECK_REFUSED("mu", von_mises<T>{bad, 1});
    CHECK_REFUSED("mean", poisson<int>{bad});
    CHECK_REFUSED("p must", binomial<int>{5, bad});
    CHECK_REFUSED("p must", geometric<int>{bad});
    CHECK_REFUSED("p must", negative_binomial<int>{5, bad});
    CHECK_REFUSED("a must", zipf<int>{bad});
    CHECK_REFUSED("each probability", multinomial<int, 2>{5, {bad, 1}});
  }

  const auto is_nan = [](T x) { return std::to_string(x).ends_with("nan"); };
  CHECK((is_nan(math::log(nan)) && is_nan(math::log(T{-1})) && is_nan(math::exp(nan))));
  CHECK((is_nan(math::normal_quantile(nan)) && is_nan(math::normal_quantile(T{2}))));
  CHECK((is_nan(math::sincospi(infinite).cos) && is_nan(math::mul(infinite, 0))));
  CHECK((is_nan(math::log1p(nan)) && is_nan(math::log1p(T{-2})) && is_nan(math::expm1(nan))));
  CHECK((is_nan(math::tanh(nan)) && is_nan(math::erf(nan)) && is_nan(math::normal_cdf(nan))));
  CHECK((is_nan(math::pow(nan, 2)) && is_nan(math::pow(2, nan)) && is_nan(math::pow(-2, T{0.5}))));
  CHECK(std::to_string(math::pow(-infinite, 3)) == "-inf");
  CHECK(std::to_string(math::pow(2, infinite)) == "inf");
  CHECK(std::to_string(math::expm1(infinite)) == "inf");
  CHECK(std::to_string(math::log1p(T{-1})) == "-inf");
  CHECK((math::tanh(infinite) == 1 && math::erf(-infinite) == -1));
  CHECK((math::normal_cdf(-infinite) == 0 && math::expm1(-infinite) == -1));
  CHECK(std::to_string(math::log(T{0})) == "-inf");
  CHECK(std::to_string(math::normal_quantile(T{1})) == "inf");
}

TEST_CASE_TEMPLATE("a Brownian bridge keeps its bits", T, float, double) {
  thrand::draws normals{key, thrand::normal<T>{0.25, 2}, 9};
  normals.discard(3);
  std::vector<T> steps;
  thrand::brownian_bridge{normals, 100}.for_each(100, [&](T x) { steps.push_back(x); });
  check(sizeof(T) == 4 ? "bridge float" : "bridge double", steps);
}

TEST_CASE("each operation rounds once, in the order given") {
  namespace math = thrand::math;
  const auto x = test::one_by_one(make_random_iterator(key, thrand::uniform<float>{1, 2}), 1000);
  for (const float a : x) {
    // Rounding a double's quotient or root to float is the same as rounding once.
    const volatile double wide = a;
    const volatile auto quotient = math::div<double>(wide, 3);
    const volatile auto root = math::sqrt<double>(wide);
    REQUIRE(math::div(a, 3) == static_cast<float>(quotient));
    REQUIRE(math::sqrt(a) == static_cast<float>(root));
    REQUIRE(math::sub(math::add(a, 0x1p23f), 0x1p23f) == (a < 1.5f ? 1.f : 2.f));
  }
}

#ifdef __CUDACC__
// The build with other flags turns off CUDA's own conversions, as PyTorch's extensions do.
TEST_CASE("16-bit floats convert to and from CUDA's under any of its macros") {
  const auto check_type = []<class Theirs, class Ours>(Theirs, Ours) {
    const auto z = make_random_iterator(key, thrand::uniform<Ours>{-1, 1});
    thrand::uvector<Theirs> out(length, exec());
    thrust::copy_n(exec(), z, length, out.begin());
    CHECK(test::all_bits(out.to_host()) == test::all_bits(test::one_by_one(z, length)));
    CHECK(Ours{Theirs{*z}}.bits() == (*z).bits());
  };
  check_type(__half{}, thrand::half{});
  check_type(__nv_bfloat16{}, thrand::bfloat16{});
}
#endif
