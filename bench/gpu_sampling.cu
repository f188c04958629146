// Shuffles and samples. sampling_peers.py times the same work in PyTorch.
#include "gpu_gather.hpp"

#include <thrust/random.h>
#include <thrust/shuffle.h>

#include <algorithm>
#include <vector>

namespace {

using namespace bench;
using std::int64_t;
using std::uint32_t;
using thrand::make_random_iterator;

void add_shuffle(const std::string& size, uint32_t n) {
  const std::string work = "shuffle " + size + " words";
  const auto in = [] { return buffer<uint32_t>(); };
  const auto out = [] { return buffer<uint32_t>(1); };
  add_work(work, "thrand", n, [=] { thrand::shuffle_copy(exec(), key, in(), in() + n, out()); });
  add_gather(work, n);
  add_work(work, "thrust", n, [=] {
    thrust::shuffle_copy(exec(), in(), in() + n, out(), thrust::default_random_engine{});
  });
  add_work("permutation of " + size + " indices", "thrand", n, [=] {
    thrust::copy_n(exec(), thrand::make_shuffle_iterator(key, n), n, buffer<int64_t>());
  });
}

void add_rows(int64_t columns) {
  const std::string work = "shuffle rows of " + std::to_string(columns) + " floats";
  const int64_t rows = length<float> / columns;
  add_work(work, "thrand", rows * columns, [=] {
    thrand::shuffle_rows_copy(exec(), key, buffer<float>(), buffer<float>(1), rows, columns);
  });
  add_device_copy<float>(work);
}

// The work gets n weights, which are exponentials.
template <class Work>
void add_weighted(const std::string& work, int64_t items, int64_t n, Work enqueue) {
  add(work, "thrand", items, [=] {
    auto* const weights = buffer<float>(1);
    thrust::copy_n(exec(), make_random_iterator(thrand::key{1}, thrand::exponential{}), n, weights);
    return [=] {
      enqueue(weights, weights + n);
      wait();
    };
  });
}

void add_tables() {
  constexpr int64_t draws = 1 << 26;
  add_weighted("2^26 draws from 2^20 weights", draws, 1 << 20, [](float* first, float* last) {
    const thrand::alias_table table(exec(), first, last);
    thrust::copy_n(exec(), make_random_iterator(key, table.distribution()), draws,
                   buffer<int64_t>());
  });
  for (const int bits : {20, 26}) {
    add_weighted(
        "table of 2^" + std::to_string(bits) + " weights", 1 << bits, 1 << bits,
        [](float* first, float* last) { const thrand::alias_table table(exec(), first, last); });
  }

  for (const int mean : {10, 1000}) {
    const std::string work = "fill poisson(" + std::to_string(mean) + ") from a table";
    add_array<int>(work, "thrand", [=] {
      const thrand::alias_table table(exec(), thrand::poisson<int>{static_cast<double>(mean)});
      thrust::copy_n(exec(), make_random_iterator(key, table.distribution()), length<int>,
                     buffer<int>());
    });
    add_memset<int>(work);
    add_curand_poisson(work, mean);
  }
}

// 10 from each row of 2^26 elements. Row r has size(r) of them.
template <class Size>
void add_segmented(const std::string& rows, Size size) {
  constexpr int64_t n = 1 << 26;
  const auto add_sampler = [&](const std::string& work, auto sampler) {
    add(work + " from " + rows, "thrand", n, [=] {
      std::vector<int64_t> bounds{0};
      for (int64_t r = 0; bounds.back() < n; ++r)
        bounds.push_back(std::min(bounds.back() + size(r), n));
      const auto offsets = std::make_shared<thrand::uvector<int64_t>>(bounds, exec());
      auto* const weights = buffer<float>(1);
      thrust::copy_n(exec(), make_random_iterator(thrand::key{1}, thrand::exponential{}), n,
                     weights);
      return [=] {
        sampler(exec(), key, weights, weights + n, offsets->begin(), offsets->end(),
                buffer<int64_t>(), buffer<int64_t>() + n, 10);
      };
    });
  };
  add_sampler("10 each", thrand::segmented_sample);
  add_sampler("10 by weight", thrand::segmented_weighted_sample);
}

const bool registered = [] {
  add_shuffle("2^28", 1 << 28);
  add_shuffle("2^27+1", (1 << 27) + 1);
  add_rows(256);
  add_rows(101);
  add_tables();
  for (const int bits : {4, 16, 22}) {
    add_weighted("2^" + std::to_string(bits) + " of 2^24 weights", 1 << 24, 1 << 24,
                 [=](float* first, float* last) {
                   thrand::weighted_sample(exec(), key, first, last, buffer<int64_t>(), 1 << bits);
                 });
  }
  for (const int64_t size : {64, 1024, 1 << 22}) {
    add_segmented("rows of " + std::to_string(size), [=](int64_t) { return size; });
  }
  // A million rows, with a power law that leaves some empty. The longest has 4 million elements.
  add_segmented("uneven rows",
                [](int64_t r) { return (1 << 22) / (r * 40503 % (1 << 20) + 1) - 4 + r % 15; });
  return true;
}();

}  // namespace
