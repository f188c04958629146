// A GPU's quicker ways to a value give just what the definition does. Where a way looks at one word
// alone, it is tried on all 2^32.
#include "support/support.hpp"

#include <thrand/detail/math/cuda/whole_exponential.hpp>

#include <thrust/equal.h>
#include <thrust/find.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scan.h>

#include <algorithm>
#include <cuda/functional>
#include <limits>
#include <numeric>

namespace {

namespace detail = thrand::detail;
using detail::verdict;
using word = std::uint32_t;

struct tally {
  unsigned long long wrong, unsure;
};

struct outcome {
  bool is_wrong, is_unsure;
};

// A block's words, and then a word that every sampler takes, while it counts them.
struct given_words {
  using result_type = word;

  thrand::block words;
  int taken = 0;

  THRAND_HOST_DEVICE static constexpr word min() { return 0; }
  THRAND_HOST_DEVICE static constexpr word max() { return ~0U; }

  THRAND_HOST_DEVICE word operator()() {
    const int i = taken++;
    return i < 4 ? words[i] : 0x9e3779b9U * static_cast<word>(i);
  }
};

template <class Trial, class Argument>
__global__ void try_words(Argument argument, word stride, tally* total) {
  const Trial trial{argument};
  tally own{};
  for (std::uint64_t i = std::uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
       i * stride >> 32 == 0; i += std::uint64_t{gridDim.x} * blockDim.x) {
    const outcome x = trial(static_cast<word>(i * stride));
    own.wrong += x.is_wrong ? 1 : 0;
    own.unsure += x.is_unsure ? 1 : 0;
  }
  atomicAdd(&total->wrong, own.wrong);
  atomicAdd(&total->unsure, own.unsure);
}

// No word may go wrong, and only that share may be left to the definition.
template <class Trial, class Argument>
void check_all_words(const Argument& argument, double most_unsure) {
  const word stride = test::goes_large() ? 1 : 65537;
  auto total = test::filled(1, tally{});
  try_words<Trial>
      <<<test::goes_large() ? 2048 : 4, 256, 0, exec().stream()>>>(argument, stride, total.data());
  const tally found = total.to_host()[0];
  CHECK(found.wrong == 0);
  if (stride == 1) CHECK(static_cast<double>(found.unsure) <= most_unsure * 0x1p32);
}

template <class Dist, class Shortcut>
__device__ outcome compare(const Dist& dist, const Shortcut& shortcut, const thrand::block& words) {
  typename Dist::result_type value{};
  verdict said = verdict::done;
  shortcut.attempt(words, value, [&](verdict why) { said = why; });
  if (said == verdict::unsure) return {false, true};
  given_words generator{words};
  const auto right = dist(generator);
  if (generator.taken > 4) return {said != verdict::again, false};
  return {said != verdict::done || test::bits_of(value) != test::bits_of(right), false};
}

// The low word is at each end in turn.
template <class Dist>
struct guided_trial {
  Dist dist;
  detail::guided_count<Dist> shortcut{dist, detail::room_of<guided_trial>()};

  __device__ outcome operator()(word high) const {
    const outcome least = compare(dist, shortcut, {0, high, 0, 0});
    const outcome most = compare(dist, shortcut, {~0U, high, 0, 0});
    return {least.is_wrong || most.is_wrong, least.is_unsure};
  }
};

// The height is the least there is for one word in four, which reaches far past the table.
template <class Dist>
struct tabulated_trial {
  Dist dist;
  detail::tabulated_count<Dist> shortcut{dist, detail::room_of<tabulated_trial>()};

  __device__ outcome operator()(word x) const {
    if (x % 61 != 0) return {};
    const word height = x % 4 == 0 ? 0 : x * 0x85ebca6bU;
    return compare(dist, shortcut, {x * 0xc2b2ae35U, x, 0, height});
  }
};

// The word stands in each place in turn, after words that are far out.
struct inner_trial {
  using dist_type = thrand::truncated_normal<float>;

  dist_type dist;
  detail::inner_normal<dist_type> shortcut{dist, detail::room_of<inner_trial>()};

  __device__ outcome operator()(word x) const {
    const outcome first = compare(dist, shortcut, {x, x * 0x85ebca6bU, x * 0xc2b2ae35U, ~x});
    const outcome later = compare(dist, shortcut, {0, x % 3 == 0 ? x : 0, x % 3 == 1 ? x : 0, x});
    return {first.is_wrong || later.is_wrong, first.is_unsure};
  }
};

struct offset_trial {
  using dist_type = thrand::truncated_normal<float>;

  dist_type dist;
  detail::offset_normal<dist_type> shortcut{dist, detail::room_of<offset_trial>()};

  __device__ outcome operator()(word x) const {
    return compare(dist, shortcut, {x, x * 0x85ebca6bU, ~x, x * 0xc2b2ae35U});
  }
};

struct exponential_trial {
  double scale;

  __device__ outcome operator()(word x) const {
    if (!detail::can_estimate(scale)) return {false, true};
    outcome all{};
    for (const auto bits : {detail::join(0, x), detail::join(~0U, x), detail::join(x, ~0U)}) {
      const auto estimate = detail::whole_exponential(bits, scale);
      const double right = floor(detail::mul(detail::standard_exponential(bits), scale));
      all.is_wrong |= estimate.is_sure && estimate.value != right;
      all.is_unsure |= !estimate.is_sure && bits == detail::join(0, x);
    }
    return all;
  }
};

// Every half word meets every first 16 digits of p, in each of the eight places.
struct bernoulli_trial {
  double beyond;

  __device__ outcome operator()(word x) const {
    const thrand::bernoulli dist{fmin(((x >> 16) + beyond) * 0x1p-16, 1.)};
    std::uint16_t halves[8];
    for (word i = 0; i < 8; ++i) {
      halves[i] = static_cast<std::uint16_t>(
          i == (x + (x >> 16)) % 8 ? x : x * (0x9e3779b9U + 2 * i) >> 16);
    }
    thrand::block words;
    memcpy(&words, halves, sizeof words);
    cuda::std::array<word, 2> packed{};
    if (!dist.packed_from(words, packed)) return {false, true};
    bool is_wrong = false;
    for (word i = 0; i < 8; ++i) {
      const word byte = packed[i / 4] >> i % 4 * 8 & 0xff;
      is_wrong |= !dist.suffices(halves[i]) || byte != (dist.from_word(halves[i]) ? 1 : 0);
    }
    return {is_wrong, false};
  }
};

template <class It>
struct one_by_one {
  It z;
  THRAND_HOST_DEVICE auto operator()(int64 i) const { return z[i]; }
};

// A fill and a sum that are long enough to take a shortcut.
template <class It, class T = typename It::value_type>
void check_in_bulk(It z) {
  const int64 n = (1 << (test::goes_large() ? 23 : 20)) + 3001;
  const auto right = test::tabulated<T>(n, one_by_one<It>{z});
  thrand::uvector<T> out(n, exec());
  thrust::copy_n(exec(), z, n, out.begin());
  CHECK(thrust::equal(exec(), out.begin(), out.end(), right.begin()));
  CHECK(thrand::sum(exec(), thrand::views::counted(z, n)).get() ==
        thrand::sum(exec(), right).get());
}

template <class Key = thrand::key, class Dist>
void check_sequence(const Dist& dist) {
  check_in_bulk(make_random_iterator(Key{5, 6}, dist) + ((int64{1} << 32) - 700'001));
}

template <class Dist>
void check_small_mean(const Dist& dist) {
  check_all_words<guided_trial<Dist>>(dist, 1e-7);
  check_sequence(dist);
}

template <class Dist>
void check_large_mean(const Dist& dist) {
  check_all_words<tabulated_trial<Dist>>(dist, 0);
  check_sequence(dist);
}

template <class T>
struct above {
  T limit;
  THRAND_HOST_DEVICE bool operator()(T x) const { return x > limit; }
};

// The kernels besides those of fills and sums. About one value in two million is above `rare`.
template <class Dist, class T = typename Dist::result_type>
void check_scans_and_searches(const Dist& dist, T usual, T rare) {
  const int64 n = (1 << 23) + 3001;
  const auto z = make_random_iterator(thrand::key{8}, dist);
  const auto stored = test::tabulated<T>(n, one_by_one<std::remove_const_t<decltype(z)>>{z});
  const auto values = stored.to_host();
  thrand::uvector<T> out(n, exec());

  std::vector<T> right(n);
  const cuda::maximum<> greater;
  std::inclusive_scan(values.begin(), values.end(), right.begin(), greater);
  thrust::inclusive_scan(exec(), z, z + n, out.begin(), greater);
  CHECK(out.to_host() == right);

  right.clear();
  std::ranges::copy_if(values, std::back_inserter(right), above<T>{usual});
  out.resize(thrust::copy_if(exec(), z, z + n, out.begin(), above<T>{usual}) - out.begin());
  CHECK(out.to_host() == right);

  const auto found = std::ranges::find_if(values, above<T>{rare}) - values.begin();
  CHECK(thrust::find_if(exec(), z, z + n, above<T>{rare}) - z == found);
}

struct difference {
  template <class Pair>
  THRAND_HOST_DEVICE int operator()(const Pair& pair) const {
    return cuda::std::get<0>(pair) - 3 * cuda::std::get<1>(pair);
  }
};

}  // namespace

TEST_CASE("counts with a small mean are the same by the guide table") {
  for (const double mean : {0., 1e-9, 1e-3, 0.5, 10., 39.999}) {
    CAPTURE(mean);
    check_small_mean(thrand::poisson<int>{mean});
  }
  for (const auto& [trials, p] :
       {std::pair{0, 0.5}, {1, 0.5}, {7, 1.}, {79, 0.5}, {100, 0.7}, {2'000'000'000, 1e-8}}) {
    CAPTURE(trials);
    check_small_mean(thrand::binomial<int>{trials, p});
  }
  check_small_mean(thrand::hypergeometric<int>{30, 20, 40});
  check_small_mean(thrand::hypergeometric<int>{1 << 30, 1 << 29, 100});
}

TEST_CASE("counts with a large mean are the same by the table of logarithms") {
  for (const double mean : {40., 1000., 3e4, 1e9}) {
    CAPTURE(mean);
    check_large_mean(thrand::poisson<int>{mean});
  }
  check_large_mean(thrand::binomial<int>{80, 0.5});
  check_large_mean(thrand::binomial<int>{10000, 0.7});
  check_large_mean(thrand::hypergeometric<int>{600, 400, 700});
  check_large_mean(thrand::hypergeometric<int>{1 << 20, 1 << 21, 1 << 19});
  check_sequence<thrand::pcg_key>(thrand::poisson<int64>{1e11});
}

TEST_CASE("scans and searches take the same shortcuts") {
  check_scans_and_searches(thrand::poisson<int>{10}, 10, 28);
  check_scans_and_searches(thrand::poisson<int>{1000}, 1000, 1158);
}

TEST_CASE("two samplers in one kernel do not share a table") {
  const auto few = make_random_iterator(thrand::key{1}, thrand::poisson<int>{3});
  const auto more = make_random_iterator(thrand::key{2}, thrand::poisson<int>{20});
  check_in_bulk(
      thrust::make_transform_iterator(thrust::make_zip_iterator(few, more), difference{}));
}

TEST_CASE("a truncated normal is the same when its words pick the normal") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  using dist = thrand::truncated_normal<float>;
  for (const dist& each :
       {dist{0, 1, -2, 2}, dist{1, 3, -infinity, 1.001f}, dist{0, 1, -6, infinity},
        dist{1e6, 1, 1e6 - 1.25, 1e6 + 1.5}, dist{0, 1e-27f, -1e-27f, 2e-27f}}) {
    CAPTURE(each.lower());
    REQUIRE(detail::inner_normal<dist>::suits(each));
    check_all_words<inner_trial>(each, 1e-4);
    check_sequence(each);
  }
}

TEST_CASE("a truncated normal is the same with two tries to a block") {
  using dist = thrand::truncated_normal<float>;
  for (const dist& each : {dist{0, 1, 1, 2}, dist{0, 1, 0, 9}, dist{5, 2, -1e6f, -40},
                           dist{0, 1, -1.25f, 1.25f}, dist{0, 1, -3.25f, -3}}) {
    CAPTURE(each.lower());
    REQUIRE(detail::offset_normal<dist>::suits(each));
    check_all_words<offset_trial>(each, 0);
    check_sequence(each);
  }
}

TEST_CASE("a 16-bit truncated normal is the same by both shortcuts") {
  check_sequence(thrand::truncated_normal<thrand::bfloat16>{0, 0.02f, -0.04f, 0.04f});
  check_sequence(thrand::truncated_normal<thrand::half>{0, 1, 1, 2});
}

TEST_CASE("the estimate of a geometric count is right wherever it is sure") {
  for (const double scale : {0., 1e-3, 1.4426950408889634, 4.48, 1000., 8192., 1e14}) {
    CAPTURE(scale);
    check_all_words<exponential_trial>(scale, 5e-6 * scale + 1e-6);
  }
}

TEST_CASE("a packet of Bernoulli values is the same two words at a time") {
  for (const double beyond : {0., 0.5, 1.}) check_all_words<bernoulli_trial>(beyond, 2e-4);
}
