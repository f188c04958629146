// Samplers in the CPU's SIMD lanes, against the scalar definition. This file is also built with
// other compiler flags, and for NEON.
#include "support/support.hpp"

#include <thrust/execution_policy.h>

#include <algorithm>
#include <cfenv>
#include <cstdint>
#include <limits>
#include <vector>

namespace {

constexpr thrand::key key{2024, 7};

// Words that Philox would hardly ever give.
struct crafted_engine {
  // In this subsequence, a block's first 64 bits start with half its number and end with the rest.
  static constexpr std::uint64_t sweep = 1;

  THRAND_HOST_DEVICE static crafted_engine seek(std::uint64_t seed, std::uint64_t subsequence,
                                                std::uint64_t n) {
    return {seed, subsequence, n};
  }

  // Elsewhere, half the words are near 0, 2^31 or 2^32. So draws reach the ends of every table, and
  // are rejected many times in a row.
  [[nodiscard]] THRAND_HOST_DEVICE thrand::block words() const {
    if (subsequence == sweep)
      return {n % 2 == 0 ? 0U : ~0U, static_cast<std::uint32_t>(n / 2), 0, 0};
    thrand::block x = thrand::philox4x32{seed, subsequence, n}.words();
    const thrand::block choices = thrand::philox4x32{~seed, subsequence, n}.words();
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t choice = choices[i];
      if ((choice & 64) != 0) continue;
      x[i] = (choice & 32) != 0 ? 0 : x[i] >> choice % 32;
      if ((choice & 128) != 0) x[i] = ~x[i];
      if ((choice & 768) == 0) x[i] ^= 1U << 31;
    }
    return x;
  }
  THRAND_HOST_DEVICE void jump(std::uint64_t by) { n += by; }
  THRAND_HOST_DEVICE void step(std::uint32_t by) { n += by; }

  std::uint64_t seed, subsequence, n;
};

using crafted_key = thrand::basic_key<crafted_engine>;

template <class It>
auto in_bulk(It first, int64 n) {
  std::vector<typename It::value_type> values(n);
  thrust::copy_n(thrust::host, first, n, values.data());
  return values;
}

template <class Key, class Dist>
void compare(const Key& k, const Dist& dist, int64 first, int64 n) {
  const auto z = make_random_iterator(k, dist) + first;
  const auto expected = test::all_bits(test::one_by_one(z, n));
  test::at_each_simd_level([&] {
    const auto found = test::all_bits(in_bulk(z, n));
    const int64 equal =
        std::mismatch(found.begin(), found.end(), expected.begin()).first - found.begin();
    CHECK(equal == n);
  });
}

template <class Dist>
void compare(const Dist& dist) {
  compare(key, dist, 12345, 10007);
}

template <class Dist>
void compare_with_crafted(const Dist& dist) {
  compare(dist);
  compare(crafted_key{5}, dist, 3, 3001);
}

// Around each uniform at which a count that comes by inversion changes.
template <class Dist>
void compare_at_edges(const Dist& dist) {
  constexpr int64 end = int64{1} << 33;
  constexpr int64 reach = 2048;
  const crafted_key k{0, crafted_engine::sweep};
  const auto z = make_random_iterator(k, dist);
  compare(k, dist, 0, reach);
  compare(k, dist, end - reach, reach);
  for (int64 edge = 0; edge < end - reach;) {
    const auto before = z[edge];
    for (int64 step = end / 2; step != 0; step /= 2) {
      if (edge + step < end - reach && z[edge + step] == before) edge += step;
    }
    ++edge;
    compare(k, dist, std::max(edge - reach, int64{0}), 2 * reach);
  }
}

template <class T>
void compare_gammas() {
  const T least = thrand::detail::least_parameter<T>;
  const T most = thrand::detail::most_parameter<T>;
  const T infinite = thrand::detail::plus_infinity<T>();
  const T below_one = 1 - std::numeric_limits<T>::epsilon() / 2;
  for (const T shape : {least, T(0.01), T(0.5), below_one, T{1}, T(2.5), T(1e6), most}) {
    CAPTURE(shape);
    compare_with_crafted(thrand::gamma<T>{shape, T(0.7)});
    compare_with_crafted(thrand::beta<T>{shape, T(0.3)});
    compare_with_crafted(thrand::beta<T>{T{1}, shape});
    compare_with_crafted(thrand::student_t<T>{shape});
    compare(thrand::chi_squared<T>{shape});
    compare(thrand::fisher_f<T>{shape, 3});
    compare_with_crafted(thrand::maxwell<T>{shape});
  }
  compare(thrand::gamma<T>{0, 1});
  compare(thrand::gamma<T>{2, 0});
  compare(thrand::gamma<T>{T(0.01), most});
  compare(thrand::gamma<T>{1, least});
  compare(thrand::beta<T>{least, least});
  compare(thrand::student_t<T>{2});
  compare_with_crafted(thrand::student_t<T>{infinite});
  compare(thrand::fisher_f<T>{infinite, 1});
  compare(thrand::fisher_f<T>{1, infinite});
  compare(thrand::fisher_f<T>{infinite, infinite});
}

// With and without an exact product, a zero, and a width too small to take over the word's scale.
template <class T>
void compare_uniforms() {
  const T tiny = std::numeric_limits<T>::min();
  for (const T a : {T{0}, -T{0}, T{-1}, T(-0.3), -tiny}) {
    for (const T b : {T{0}, -T{0}, tiny, T(0.7), T{1}, T{3}}) {
      CAPTURE(a);
      CAPTURE(b);
      compare_with_crafted(thrand::uniform<T>{a, b});
    }
  }
}

// A count changes only if a logarithm's error crosses a bound, so this shows the logarithms.
struct log_weights : thrand::distribution_base<log_weights> {
  using result_type = double;
  using word_type = std::uint64_t;
  static constexpr bool on_lanes = true;

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE auto from_word(const Word& word) const {
    using namespace thrand::detail;
    using V = decltype(from_bits(word));
    const V k = floor_of(fma(open_unit(word), V{n - 32}, V{16.}));
    return binomial_law{n, 0.25, n / 4, 0}.log_weight(k);
  }

  double n = 0;
};

static_assert(log_weights::on_lanes, "nvcc's device pass would call it unused");

// Counts the elements that get the scalar definition.
template <class Dist>
struct watched : thrand::sampler_base<watched<Dist>, typename Dist::result_type> {
  template <class Generator>
  THRAND_HOST_DEVICE auto sample(Generator& generator) const {
    ++*calls;
    return dist.sample(generator);
  }

  template <class F>
  void with_try(const F& f) const {
    dist.with_try(f);
  }

  Dist dist;
  int64* calls = nullptr;
};

template <class Dist>
void check_stays_in_lanes(const Dist& dist) {
  constexpr int64 n = 1 << 16;
  test::at_each_simd_level([&] {
    int64 calls = 0;
    in_bulk(make_random_iterator(key, watched<Dist>{{}, dist, &calls}), n);
    CHECK((has_real_lanes(thrand::detail::current_simd_level()) ? calls < n / 200 : calls == n));
  });
}

}  // namespace

TEST_CASE("uniforms in lanes are the scalar ones") {
  compare_uniforms<float>();
  compare_uniforms<double>();
}

TEST_CASE("Poisson counts in lanes are the scalar ones") {
  for (const double mean : {0., 1e-300, 1e-3, 1., 10., 39.99999, 40., 61.5, 1000., 2e9}) {
    CAPTURE(mean);
    compare_with_crafted(thrand::poisson<int>{mean});
  }
  compare_with_crafted(thrand::poisson<int64>{1e14});
  // Crafted words pass the greatest result.
  compare_with_crafted(thrand::poisson<std::int8_t>{71.3});
}

TEST_CASE("binomial counts in lanes are the scalar ones") {
  for (const int trials : {0, 1, 2, 7, 79, 80, 100, 10000, std::numeric_limits<int>::max()}) {
    for (const double p : {0., 1e-9, 0.3, 0.5, 0.500001, 0.97, 1.}) {
      CAPTURE(trials);
      CAPTURE(p);
      compare_with_crafted(thrand::binomial<int>{trials, p});
    }
  }
  for (const double p : {1e-15, 0.5, 0.9}) {
    compare(thrand::binomial<std::uint64_t>{int64{1} << 53, p});
    compare(thrand::binomial<std::uint8_t>{255, p});
  }
}

TEST_CASE("lanes agree with the search on both sides of each count") {
  for (const double mean : {0., 0.01, 10., 39.99999}) compare_at_edges(thrand::poisson<int>{mean});
  for (const int trials : {1, 2, 3, 4, 79}) compare_at_edges(thrand::binomial<int>{trials, 0.5});
  compare_at_edges(thrand::binomial<int>{100, 0.7});
  compare_at_edges(thrand::binomial<int>{2000000000, 1e-8});
}

TEST_CASE("the logarithm of a probability has the same bits in lanes") {
  for (const double n : {80., 1e4, 1e15}) compare(log_weights{{}, n});
}

TEST_CASE("float gammas and their families in lanes are the scalar ones") {
  compare_gammas<float>();
}

TEST_CASE("double gammas and their families in lanes are the scalar ones") {
  compare_gammas<double>();
}

TEST_CASE("lanes take any start, length and engine") {
  // Where the low word of the subsequence of an element's further blocks wraps.
  const auto further = thrand::detail::derive_item(key, thrand::detail::purpose::element, 0);
  const int64 wrap = 0U - static_cast<std::uint32_t>(further.subsequence());
  const auto compare_ranges = [&](const auto& dist) {
    for (const int64 n : {1, 7, 8, 9, 63, 64, 65, 1023, 1024, 1025, 3001}) {
      for (const int64 first : {int64{0}, wrap - 500, (int64{1} << 32) - 1500, int64{1} << 62})
        compare(key, dist, first, n);
    }
    compare(thrand::philox8_key{3}, dist, 1, 5003);
    compare(thrand::pcg_key{3}, dist, 1, 5003);
  };
  compare_ranges(thrand::uniform<float>{});
  compare_ranges(thrand::poisson<int>{45});
  compare_ranges(thrand::beta<float>{0.5, 1});
}

TEST_CASE("few elements fall back on scalar code") {
  check_stays_in_lanes(thrand::gamma<float>{2.5});
  check_stays_in_lanes(thrand::beta<float>{2, 5});
  check_stays_in_lanes(thrand::student_t<float>{5});
  for (const double mean : {10, 1000}) check_stays_in_lanes(thrand::poisson<int>{mean});
  for (const int trials : {100, 10000}) check_stays_in_lanes(thrand::binomial<int>{trials, 0.3});
}

TEST_CASE("lanes that have stopped raise no floating-point exception") {
  test::at_each_simd_level([] {
    std::feclearexcept(FE_ALL_EXCEPT);
    in_bulk(make_random_iterator(key, thrand::student_t<float>{2}), 20011);
    in_bulk(make_random_iterator(key, thrand::binomial<int>{80, 0.5}), 20011);
    CHECK(std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) == 0);
  });
}
