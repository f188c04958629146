// Pipelines beside the same work in hand-written packet kernels, each in several launch shapes.
#include "gpu_arrays.hpp"
#include "packet_kernels.hpp"

#include <thrust/copy.h>
#include <thrust/scan.h>

#include <cub/block/block_exchange.cuh>

#include <cstdint>
#include <string>

namespace {

using namespace bench;
using namespace bench::by_hand;
using thrand::detail::store_past_cache;
namespace math = thrand::math;
namespace views = thrand::views;

constexpr std::int64_t n = length<float>;
constexpr engine origin = key.seek(0);

// Registers enqueue(blocks, turns) for grids that cover n elements with packets of this size.
template <class Enqueue>
void add_shapes(const std::string& work, unsigned packet_size, Enqueue enqueue) {
  for (const unsigned turns : {2, 8, 32, 128, 256}) {
    add_array<float>(work, "packet kernel:" + std::to_string(turns),
                     [=] { enqueue(n / packet_size / threads / turns, turns); });
  }
}

template <class Pipeline>
void add_pipeline(const std::string& work, Pipeline pipeline) {
  add_array<float>(work, "thrand", [=] { static_cast<void>(pipeline()); });
}

auto normals() { return views::random(key, normal{}, n); }

struct payoff {
  THRAND_HOST_DEVICE float operator()(float z) const {
    return fmaxf(math::fma(100.f, math::exp(math::fma(0.2f, z, 0.03f)), -100.f), 0);
  }
};

void moments_by_hand(std::int64_t blocks, unsigned turns) {
  launch(blocks, [=, words = origin, dist = normal{}, all = fresh<moments>()] __device__() {
    moments own;
    for_packets(words, turns, [&](unsigned, const thrand::block& block) {
      for (const std::uint32_t word : block) own.take(payoff{}(dist.from_word(word)));
    });
    own.add_to(all);
  });
}

void sum_by_hand(std::int64_t blocks, unsigned turns) {
  launch(blocks, [=, words = origin, dist = normal{}, all = fresh<float>()] __device__() {
    float own = 0;
    for_packets(words, turns, [&](unsigned, const thrand::block& block) {
      for (const std::uint32_t word : block) own += payoff{}(dist.from_word(word));
    });
    own = block_total(own);
    if (threadIdx.x == 0) atomicAdd(all, own);
  });
}

struct in_circle {
  THRAND_HOST_DEVICE bool operator()(float x, float y) const {
    return math::fma(x, x, math::mul(y, y)) < 1;
  }
};

void count_by_hand(std::int64_t blocks, unsigned turns) {
  const auto keys = key.split();
  launch(blocks, [=, xs = keys[0].seek(0), ys = keys[1].seek(0), dist = thrand::uniform<float>{},
                  all = fresh<unsigned long long>()] __device__() {
    unsigned own = 0;
    for_packets(xs, turns, [&](unsigned packet, const thrand::block& x) {
      const auto y = ys.words_ahead(packet);
      for (int i = 0; i < 4; ++i) own += in_circle{}(dist.from_word(x[i]), dist.from_word(y[i]));
    });
    own = block_total(own);
    if (threadIdx.x == 0) atomicAdd(all, own);
  });
}

void add_reductions() {
  add_pipeline("moments of payoffs",
               [] { return thrand::moments(exec(), normals() | views::transform(payoff{})); });
  add_shapes("moments of payoffs", 4, moments_by_hand);

  add_pipeline("sum of payoffs",
               [] { return thrand::sum(exec(), normals() | views::transform(payoff{})); });
  add_shapes("sum of payoffs", 4, sum_by_hand);

  add_pipeline("count of points in a circle", [] {
    const thrand::uniform<float> side;
    return thrand::count(exec(), views::random(key, side, side, n) | views::filter(in_circle{}));
  });
  add_shapes("count of points in a circle", 4, count_by_hand);

  for (std::int64_t size = 100'000'000; size <= 100'000'000'000; size *= 10) {
    const auto uniforms = views::random(key, thrand::uniform<float>{}, size);
    const auto add_mean = [&](const std::string& name, auto consumer) {
      add(name + " of " + std::to_string(size) + " uniforms", "thrand", size,
          [=] { return [=] { benchmark::DoNotOptimize(consumer(exec(), uniforms).get()); }; });
    };
    add_mean("sum", thrand::sum);
    add_mean("moments", thrand::moments);
  }
}

constexpr int bins = 256;

// With one copy of the counters for the block, or one for each lane.
template <unsigned Copies>
void histogram_by_hand(std::int64_t blocks, unsigned turns) {
  launch(blocks, [=, words = origin, dist = normal{}, lower = -4.f, upper = 4.f, scale = bins / 8.f,
                  all = fresh<unsigned long long>(bins)] __device__() {
    __shared__ unsigned counts[bins][Copies];
    for (unsigned i = 0; i < Copies; ++i) counts[threadIdx.x][(i + threadIdx.x) % Copies] = 0;
    __syncthreads();
    for_packets(words, turns, [&](unsigned, const thrand::block& block) {
      for (const std::uint32_t word : block) {
        const float z = dist.from_word(word);
        const int bin = min(static_cast<int>((z - lower) * scale), bins - 1);
        if (z >= lower && z < upper) atomicAdd(&counts[bin][threadIdx.x % Copies], 1U);
      }
    });
    __syncthreads();
    unsigned total = 0;
    for (unsigned i = 0; i < Copies; ++i) total += counts[threadIdx.x][(i + threadIdx.x) % Copies];
    atomicAdd(all + threadIdx.x, total);
  });
}

void add_histogram() {
  const std::string work = "histogram of normals";
  add_pipeline(work, [] { return thrand::histogram(exec(), normals(), bins, -4, 4); });
  for (const unsigned turns : {32, 128, 256}) {
    const std::string name = "packet kernel:" + std::to_string(turns);
    const std::int64_t blocks = n / 4 / threads / turns;
    add_array<float>(work, name, [=] { histogram_by_hand<1>(blocks, turns); });
    add_array<float>(work, name + " by lane", [=] { histogram_by_hand<32>(blocks, turns); });
  }
}

template <int N>
__device__ void load(const own_values<normal>& normals, float (&z)[N]) {
  auto own = normals.start(N);
  int next = 0;
#pragma unroll
  for (int i = 0; i < N; i += 4) own.for_each(4, [&](float x) { z[next++] = x; });
}

template <int N>
struct scan_tile {
  own_values<normal> normals;
  look_back<float> sums;
  float* out;

  __device__ void operator()() {
    float z[N];
    load(normals, z);
    for (int i = 1; i < N; ++i) z[i] += z[i - 1];
    const float before = sums.before(z[N - 1]);
    for (float& x : z) x += before;
    using exchange = cub::BlockExchange<float, threads, N>;
    __shared__ typename exchange::TempStorage storage;
    exchange{storage}.BlockedToWarpStriped(z, z);
    float* const to = out + (thread() / 32 * 32 * N + threadIdx.x % 32);
    for (std::int64_t i = 0; i < N; ++i) store_past_cache(to + 32 * i, z[i]);
  }
};

struct is_positive {
  THRAND_HOST_DEVICE bool operator()(float z) const { return z > 0; }
};

template <int N>
struct filter_tile {
  own_values<normal> normals;
  look_back<int> places;
  float* out;

  __device__ void operator()() {
    float z[N];
    load(normals, z);
    int kept = 0;
    for (const float x : z) kept += is_positive{}(x);
    const int place = places.before(kept);
    const int first = __shfl_sync(~0U, place, 0);
    const int size = __shfl_sync(~0U, place + kept, 31) - first;

    __shared__ float staged[threads / 32][32 * N];
    float* const of_warp = staged[threadIdx.x / 32];
    int next = place - first;
    for (const float x : z) {
      if (is_positive{}(x)) of_warp[next++] = x;
    }
    __syncwarp();
    for (int i = static_cast<int>(threadIdx.x % 32); i < size; i += 32) {
      store_past_cache(out + first + i, of_warp[i]);
    }
  }
};

template <template <int> class Tile, class Prefix, int... N>
void add_tiles(const std::string& work) {
  const auto add_one = [&]<int Length>() {
    add_array<float>(work, "packet kernel:" + std::to_string(Length), [] {
      constexpr int tiles = n / threads / Length;
      launch(tiles, Tile<Length>{{origin, {}}, look_back<Prefix>{tiles}, buffer<float>()});
    });
  };
  (add_one.template operator()<N>(), ...);
}

void add_scans() {
  const std::string scan = "scan of normals";
  add_pipeline(scan, [] { thrand::inclusive_scan(exec(), normals(), buffer<float>()); });
  add_tiles<scan_tile, float, 16, 24, 32>(scan);

  const std::string filter = "copy of the positive normals";
  add_pipeline(filter, [] {
    return thrand::copy(exec(), normals() | views::filter(is_positive{}), buffer<float>());
  });
  add_tiles<filter_tile, int, 16, 32>(filter);
}

struct scale_or_drop {
  THRAND_HOST_DEVICE float operator()(float x, bool kept) const { return kept ? x * 1.25f : 0; }
};

// It leaves a tie to the first 16 digits of the probability, and so does a little less.
void dropout_by_hand(std::int64_t blocks, unsigned turns) {
  launch(blocks, [=, words = origin, dist = thrand::bernoulli{0.8}, in = buffer<float4>(),
                  out = buffer<float4>(1)] __device__() {
    for_packets(words, turns, [&](std::size_t packet, const thrand::block& block) {
      const auto drop = [&](float x, int i) {
        return scale_or_drop{}(x, dist.from_word(block[i / 2] >> i % 2 * 16));
      };
      const float4 a = in[2 * packet], b = in[2 * packet + 1];
      out[2 * packet] = {drop(a.x, 0), drop(a.y, 1), drop(a.z, 2), drop(a.w, 3)};
      out[2 * packet + 1] = {drop(b.x, 4), drop(b.y, 5), drop(b.z, 6), drop(b.w, 7)};
    });
  });
}

void add_dropout() {
  const std::string work = "dropout";
  add_pipeline(work, [] {
    const auto mask = views::random(key, thrand::bernoulli{0.8}, n);
    const auto x = views::counted(buffer<float>(), n);
    thrand::copy(exec(), views::zip(x, mask) | views::transform(scale_or_drop{}), buffer<float>(1));
  });
  add_shapes(work, 8, dropout_by_hand);
  add_array<float>(work, "packet kernel:1", [] { dropout_by_hand(n / 8 / threads, 1); });
  add_device_copy<float>(work);
}

constexpr int row_length = 1024, rows = n / row_length;

// Each takes the values of a row from thrand::draws or from own_values.
struct mean_of_resample {
  const float* data;

  template <class Values>
  THRAND_HOST_DEVICE float operator()(Values picks) const {
    float total = 0;
    picks.for_each(row_length, [&](int i) { total += data[i]; });
    return total / row_length;
  }
};

struct row_times {
  const float* x;

  template <class Values>
  THRAND_HOST_DEVICE float operator()(Values row) const {
    const float* next = x;
    float dot = 0;
    row.for_each(row_length, [&](float entry) { dot = math::fma(entry, *next++, dot); });
    return dot;
  }
};

template <class Row, class Dist>
struct row_by_hand {
  own_values<Dist> values;
  Row row;
  float* out;

  __device__ void operator()() const { out[thread()] = row(values.start(row_length)); }
};

template <class Row, class Dist>
void add_rows(const std::string& work, Dist dist) {
  add_pipeline(work, [=] {
    const Row row{buffer<float>()};
    thrand::copy(exec(), views::draws(key, dist, rows) | views::transform(row), buffer<float>(1));
  });
  add_array<float>(work, "packet kernel", [=] {
    launch(rows / threads,
           row_by_hand<Row, Dist>{{origin, dist}, {buffer<float>()}, buffer<float>(1)});
  });
}

const bool registered = [] {
  add_reductions();
  add_histogram();
  add_scans();
  add_dropout();
  add_rows<mean_of_resample>("bootstrap", thrand::uniform_index<int>{1000});
  add_rows<row_times>("random projection", normal{});
  return true;
}();

}  // namespace
