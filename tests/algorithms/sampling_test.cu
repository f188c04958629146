// What the samplers promise on a GPU alone: no waits, graphs, and very long ranges.
#include "support/cuda/graph.hpp"
#include "support/cuda/stall.hpp"
#include "support/top_k.hpp"

namespace {

constexpr int64 n = 30'000;
constexpr int64 k = 50;

// Every sampler, in the form that does not wait.
struct samples {
  thrand::uvector<float> weights{test::spread_weights<float>(n, -9, 9), exec()};
  thrand::uvector<int> offsets{{0, 100, 100, 9000, n}, exec()};
  thrand::uvector<int> out = test::filled(4 * n, 0);
  thrand::scalar<thrand::input_status> status{exec()};

  template <class Key>
  void enqueue(const Key& key) {
    const thrust::counting_iterator<int> all{0};
    int* to = thrand::shuffle_copy(exec(), key, all, all + n, out.data());
    thrand::shuffle(exec(), key, out.data(), to);
    thrand::shuffle_rows(exec(), key, out.data(), n / 4, 4);
    to = thrand::sample(exec(), key, all, all + n, to, k);
    to = thrand::weighted_sample(exec(), key, weights.begin(), weights.end(), to, k, status);
    thrand::segmented_sample(exec(), key, all, all + n, offsets.begin(), offsets.end(), to + 5, to,
                             k, status);
    to += 5 + 4 * k;
    thrand::segmented_weighted_sample(exec(), key, weights.begin(), weights.end(), offsets.begin(),
                                      offsets.end(), to + 5, to, k, status);
    const thrand::alias_table table(exec(), weights.begin(), weights.end(), status);
    thrust::copy_n(exec(), make_random_iterator(key, table.distribution()), n, to + 5 + 4 * k);
  }
};

struct low_byte {
  __host__ __device__ std::uint8_t operator()(int64 i) const { return (i ^ i >> 32) & 0xff; }
};

struct misplaced {
  const std::uint8_t* out;
  thrand::shuffle_iterator<int64, thrand::key, true> position_of;

  __host__ __device__ bool operator()(int64 i) const {
    return position_of[i] >= static_cast<int64>(position_of.size()) ||
           out[position_of[i]] != low_byte{}(i);
  }
};

struct heavy_end {
  __host__ __device__ float operator()(int64 i) const { return i >> 32 != 0 ? 1e30f : 1; }
};

}  // namespace

TEST_CASE("no sampler waits if it has a place for its status") {
  samples s;
  CHECK(test::returns_at_once(exec().stream(), [&] { s.enqueue(thrand::key{1}); }));
  CHECK(test::returns_at_once(
      exec().stream(), [] { const thrand::alias_table table(exec(), thrand::poisson{10}); }));
}

TEST_CASE("captured samplers draw anew at each replay, and report bad weights") {
  samples captured;
  samples direct;
  thrand::scalar<thrand::key> stored{thrand::key{0}, exec()};
  const test::cuda_graph graph{exec().stream(),
                               [&] { captured.enqueue(thrand::device_key{stored.data()}); }};
  std::vector<int> previous;
  for (int seed = 1; seed <= 3; ++seed) {
    stored.set(thrand::key{seed});
    graph.replay();
    direct.enqueue(thrand::key{seed});
    CHECK((captured.out.to_host() == direct.out.to_host()));
    CHECK((captured.out.to_host() != std::exchange(previous, direct.out.to_host())));
    CHECK(captured.status.get().ok());
  }
  captured.weights.set_element(77, -1);
  graph.replay();
  CHECK(captured.status.get().index == 77);
}

TEST_CASE("empty shuffles and samples launch nothing") {
  thrand::uvector<int> v(8, exec());
  const thrand::key key{1};
  const test::cuda_graph graph{exec().stream(), [&] {
                                 const auto a = v.begin();
                                 thrand::shuffle(exec(), key, a, a);
                                 thrand::shuffle_copy(exec(), key, a, a, a);
                                 thrand::shuffle_rows(exec(), key, a, 0, 4);
                                 thrand::sample(exec(), key, a, a + 4, a + 4, 0);
                                 thrand::weighted_sample(exec(), key, a, a + 4, a + 4, 0);
                               }};
  CHECK(graph.operations() == 0);
}

TEST_CASE("the host cannot read a table") {
  const thrand::alias_table table(exec(), thrand::poisson{10});
  const auto z = make_random_iterator(thrand::key{1}, table.distribution());
  static_assert(std::is_same_v<thrust::iterator_system_t<std::decay_t<decltype(z)>>,
                               thrust::device_system_tag>);
  CHECK_THROWS_AS(static_cast<void>(*z), std::logic_error);
}

TEST_CASE("weights made to finish all at once are refused, and the output is untouched") {
  const thrand::key key{1};
  const std::vector<float> ones(n, 1);
  std::vector<float> rigged;
  for (const std::uint32_t time : test::exponential_keys_of(key, ones.data(), n)) {
    rigged.push_back(1.5f * std::bit_cast<float>((time - (1024 << 20)) << 3));
  }
  const thrand::uvector<float> weights(rigged, exec());
  auto out = test::filled(k, -1);
  CHECK_REFUSED("another key", thrand::weighted_sample(exec(), key, weights.begin(), weights.end(),
                                                       out.data(), k));
  CHECK((out.to_host() == std::vector<int>(k, -1)));
}

TEST_CASE("long: 2^32 + 1 items are each shuffled to their place") {
  constexpr int64 size = (int64{1} << 32) + 1;
  const thrand::key key{1};
  const auto in = test::tabulated<std::uint8_t>(size, low_byte{});
  auto out = test::filled(size, std::uint8_t{0});
  thrand::shuffle_copy(exec(), key, in.begin(), in.end(), out.begin());
  const misplaced is_wrong{out.data(), thrand::make_shuffle_iterator(key, size).inverse()};
  const auto wrong = thrand::views::iota(size) | thrand::views::filter(is_wrong);
  CHECK(thrand::count(exec(), wrong).get() == 0);
}

TEST_CASE(
    "long: a huge k, for which ties go through the sort, extends the sample of a smaller one") {
  constexpr int size = 1 << 24;
  const auto ones = test::endless_ones<float>();
  const thrand::uvector<int> offsets({0, size, 2 * size}, exec());
  thrand::uvector<int> out(2 * std::size_t{size}, exec());
  thrand::uvector<int> out_offsets(3, exec());
  const auto sample = [&](int count) {
    thrand::segmented_weighted_sample(exec(), thrand::key{1}, ones, ones + 2L * size,
                                      offsets.begin(), offsets.end(), out.begin(),
                                      out_offsets.begin(), count);
    return out.to_host();
  };
  auto all = sample(size);
  auto fewer = sample(size - 1);
  all.pop_back();
  all.erase(all.begin() + size - 1);
  fewer.resize(all.size());
  CHECK((all == fewer));
}

TEST_CASE("long: a weighted sample reaches indices past 2^32") {
  const auto weights =
      thrust::make_transform_iterator(thrust::counting_iterator<int64>{0}, heavy_end{});
  constexpr int64 edge = int64{1} << 32;
  thrand::uvector<int64> out(4, exec());
  thrand::weighted_sample(exec(), thrand::key{1}, weights, weights + edge + 3, out.begin(), 4);
  auto picks = out.to_host();
  CHECK(picks[3] < edge);
  std::sort(picks.begin(), picks.end());
  CHECK((std::vector(picks.begin() + 1, picks.end()) == std::vector{edge, edge + 1, edge + 2}));
}
