// weighted_sample. Its probabilities are tested in segmented_test.cpp, many rows at a time.
#include "support/recorder.hpp"
#include "support/scores.hpp"
#include "support/top_k.hpp"

#include <thrust/iterator/transform_output_iterator.h>

#include <limits>

namespace {

constexpr thrand::key key{6};

template <class W>
std::vector<int64> drawn(const std::vector<W>& weights, int64 k) {
  const thrand::uvector<W> w(weights, exec());
  auto out = test::filled(k + 1, int64{-1});
  CHECK(thrand::weighted_sample(exec(), key, w.begin(), w.end(), out.begin(), k) == out.end() - 1);
  auto result = out.to_host();
  CHECK(result.back() == -1);
  result.pop_back();
  return result;
}

template <class W>
void check_against_sort(double low, double high) {
  for (const int64 n : {1, 3, 33, 511, 512, 513, 4096, 4097, 70'001}) {
    CAPTURE(n);
    const auto weights = test::spread_weights<W>(n, low, high);
    const auto order = test::order_by_key(key, weights.data(), n);
    const auto all = static_cast<int64>(order.size());
    for (const int64 k : {std::min<int64>(all, 1), all / 50, all / 2, all}) {
      CAPTURE(k);
      REQUIRE((drawn(weights, k) == std::vector(order.begin(), order.begin() + k)));
    }
  }
}

// Both forms name the fault, and leave the output alone.
template <class W>
void check_fault(const std::vector<W>& weights, int64 k, thrand::input_fault fault,
                 const char* cause) {
  const thrand::uvector<W> w(weights, exec());
  auto out = test::filled(k, int64{-1});
  CHECK_REFUSED(cause, thrand::weighted_sample(exec(), key, w.begin(), w.end(), out.begin(), k));
  thrand::scalar<thrand::input_status> status{exec()};
  thrand::weighted_sample(exec(), key, w.begin(), w.end(), out.begin(), k, status);
  CHECK(status.get().fault == fault);
  CHECK_REFUSED(cause, status.get().throw_if_faulty());
  CHECK((out.to_host() == std::vector<int64>(k, -1)));
}

struct tenth {
  THRAND_HOST_DEVICE std::uint8_t operator()(int64 i) const { return i / 10; }
};

}  // namespace

TEST_CASE("a weighted sample is the start of a full sort, over each type's whole range") {
  check_against_sort<float>(0, 1);
  check_against_sort<float>(-149, 127.99);
  check_against_sort<double>(-1074, 1023.99);
  check_against_sort<int>(0, 30.9);
  check_against_sort<std::uint64_t>(0, 63.9);
}

TEST_CASE("a weighted sample depends on the ratios of the weights, not their type or scale") {
  const auto whole = test::spread_weights<int>(2000, 0, 8);
  const auto expected = drawn(whole, 300);
  const auto scaled = [&]<class W>(W unit) {
    std::vector<W> weights(whole.size());
    for (std::size_t i = 0; i < whole.size(); ++i) weights[i] = static_cast<W>(whole[i] * unit);
    return drawn(weights, 300);
  };
  CHECK((scaled(std::uint64_t{1} << 56) == expected));
  CHECK((scaled(0x1p-149f) == expected));
  CHECK((scaled(0x1p120f) == expected));
  CHECK((scaled(0x1p-1074) == expected));
  CHECK((scaled(0x1p1016) == expected));
  CHECK((scaled(thrand::half{1}) == expected));
}

TEST_CASE("weights that are far apart come in order, down to the least there is") {
  using limits = std::numeric_limits<double>;
  const std::vector<double> weights{1e-300, 0, limits::max(), -0.0, 1, limits::denorm_min(), 1e30};
  CHECK((drawn(weights, 5) == std::vector<int64>{2, 6, 4, 0, 5}));
}

TEST_CASE("times are right to 2^-19, also the least, which take 64 random bits") {
  constexpr int64 n = 1 << 22;
  const std::vector<double> weights(n, 1.7e-200);
  const auto times = test::exponential_keys_of(key, weights.data(), n);
  const thrand::key inner{key.seed() ^ 0xcbbb9d5dc1059ed8};
  double worst = 0;
  double worst_by_one_word = 0;
  for (int64 i = 0; i < n; ++i) {
    const double high = inner.seek(i / 4).words()[i % 4];
    const double low = inner.seek((1ULL << 62) + i / 4).words()[i % 4];
    const int octave = static_cast<int>(times[i] >> 20) - 1024 - 127;
    const double e = std::ldexp(1 + (times[i] % (1 << 20) + 0.5) * 0x1p-20, octave) * weights[i];
    const auto error = [&](double word) { return std::abs(e / -std::log1p(-word * 0x1p-32) - 1); };
    // At the far end, where no key is among the least, one word is coarse again.
    if (high > 0x1p32 - 0x1p20) continue;
    worst = std::max(worst, error(high + low * 0x1p-32));
    worst_by_one_word = std::max(worst_by_one_word, error(high + 0.5));
  }
  CHECK(worst < 0x1p-19);
  CHECK(worst_by_one_word > 0x1p-17);
}

TEST_CASE("an output iterator may turn indices into something narrower") {
  const auto weights = test::spread_weights<float>(1000, 0, 1);
  const thrand::uvector<float> w(weights, exec());
  thrand::uvector<std::uint8_t> out(1, exec());
  thrand::weighted_sample(exec(), key, w.begin(), w.end(),
                          thrust::make_transform_output_iterator(out.begin(), tenth{}), 1);
  CHECK(out.element(0) == drawn(weights, 1)[0] / 10);
}

TEST_CASE("equal times favour no index") {
  constexpr int64 n = 1 << 20;
  const auto rises = [](const std::vector<int64>& order) {
    double count = 0;
    for (int64 i = 1; i < n; ++i) count += order[i] > order[i - 1] ? 1 : 0;
    return std::abs(count - (n - 1) / 2.0) / std::sqrt((n + 1) / 12.0);
  };
  const std::vector<float> ones(n, 1);
  const auto order = drawn(ones, n);
  CHECK(rises(order) < test::limit);
  CHECK((order == test::order_by_key(key, ones.data(), n)));
  CHECK(rises(test::order_by_key(key, ones.data(), n, false)) > test::limit);
}

TEST_CASE("weights may be computed, even from the sampler's own key, and the key may be late") {
  constexpr int64 n = 50'000;
  const auto z = make_random_iterator(key, thrand::exponential<float>{});
  const auto expected = drawn(test::one_by_one(z, n), 100);
  const thrand::scalar<thrand::key> stored{key, exec()};
  thrand::uvector<int64> out(100, exec());
  thrand::scalar<thrand::input_status> status{{thrand::input_fault::nan_weight, 1}, exec()};
  thrand::weighted_sample(exec(), thrand::device_key{stored.data()}, z, z + n, out.data(), 100,
                          status.data());
  CHECK((out.to_host() == expected));
  CHECK(status.get().ok());
}

TEST_CASE("bad weights are refused with their index, and the output is untouched") {
  using enum thrand::input_fault;
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const int n : {10, 100'000}) {
    const auto with = [&](float bad) {
      std::vector<float> weights(n, 1);
      weights[7] = bad;
      weights.back() = -1;
      return weights;
    };
    check_fault(with(std::nanf("")), 3, nan_weight, "weight 7 is NaN");
    check_fault(with(-std::nanf("")), 3, nan_weight, "weight 7 is NaN");
    check_fault(with(infinity), 3, infinite_weight, "weight 7 is infinite");
    check_fault(with(-infinity), 3, infinite_weight, "weight 7 is infinite");
    check_fault(with(-0x1p-149f), 3, negative_weight, "weight 7 is negative");
    check_fault(std::vector<float>(n, 0), 1, all_weights_zero, "all weights are zero");
  }
  check_fault<int>({1, 2, -3}, 1, negative_weight, "weight 2 is negative");
  check_fault<double>({0, 1, 0, 0}, 3, too_few_weights, "weights that are not zero, 1");
}

TEST_CASE("sizes that the host can see to be wrong are refused at once") {
  using thrand::weighted_sample;
  auto v = test::filled(300, int64{1});
  const auto a = v.begin();
  CHECK_REFUSED("ends before", weighted_sample(exec(), key, a + 1, a, a + 9, 0));
  CHECK_REFUSED("negative", weighted_sample(exec(), key, a, a + 4, a + 9, -1));
  CHECK_REFUSED("above the number", weighted_sample(exec(), key, a, a + 4, a + 9, 5));
  CHECK_REFUSED("overlaps", weighted_sample(exec(), key, a, a + 4, a + 3, 2));
  const auto ones = test::endless_ones<int>();
  thrand::uvector<std::uint8_t> narrow(1, exec());
  const auto out = narrow.begin();
  CHECK_REFUSED("must fit", weighted_sample(exec(), key, ones, ones + 257, out, 1));
  thrand::uvector<float> rounding(1, exec());
  CHECK_REFUSED("must fit",
                weighted_sample(exec(), key, ones, ones + (1 << 25), rounding.data(), 1));
  CHECK_REFUSED("2^40", weighted_sample(exec(), key, ones, ones + (int64{1} << 41), out, 1));
  CHECK_REFUSED("2^31", weighted_sample(exec(), key, ones, ones + (1LL << 32), out, 1LL << 31));
}

TEST_CASE("scratch memory is the policy's, and none is taken for an empty sample") {
  test::recorded on;
  const auto ones = test::endless_ones<float>();
  thrand::uvector<int64> out(10'000, on.policy);
  const auto taken = [&](int64 n, int64 k) {
    on.resource.requests.clear();
    thrand::weighted_sample(on.policy, key, ones, ones + n, out.begin(), k);
    CHECK(on.resource.live.size() == 1);
    int64 bytes = 0;
    for (const auto& request : on.resource.requests) bytes += static_cast<int64>(request.bytes);
    return bytes;
  };
  CHECK(taken(10'000, 0) == 0);
  CHECK(taken(10'000, 10'000) >= 80'000);
  CHECK(taken(10'000, 10'000) < 640'000);
  // What the manual says.
  constexpr int64 n = 1 << 24;
  CHECK(taken(n, 256) <
        (test::on_gpu() ? 4 * n + 100'000 : (thrand::detail::host_threads() + 1) * 128 * 256));
}
