// Ordinary calls on a random iterator, beside filling an array first and making the same call on
// it.
#pragma once

#include "support.hpp"

#include <thrust/adjacent_difference.h>
#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/logical.h>
#include <thrust/partition.h>
#include <thrust/replace.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/transform_scan.h>
#include <thrust/unique.h>

#include <string>
#include <type_traits>
#include <utility>

namespace bench {

template <int Least>
struct above {
  THRAND_HOST_DEVICE bool operator()(float x) const { return x > Least; }
};

struct row_of {
  THRAND_HOST_DEVICE int operator()(int i) const { return i >> 10; }
};

// Keys for rows of 1,024.
inline auto rows() {
  return thrust::make_transform_iterator(thrust::counting_iterator<int>{0}, row_of{});
}

// The arrays of a call. `same` has the random elements themselves, and `keys` those of rows().
struct call_arrays {
  int n;
  float *out, *other;
  const float* same;
  int* counts;
  const int* keys;
};

template <class Policy>
class call_list {
 public:
  // The policy is made late, since no CUDA call may come before main. Each name ends in `suffix`.
  call_list(Policy (*policy)(), int n, std::string suffix)
      : policy_{policy}, n_{n}, suffix_{std::move(suffix)} {}

  // A call is f(policy, x, arrays), where x starts at element `start` of the distribution's
  // sequence.
  template <class F, class Dist = thrand::normal<float>>
  void add(const std::string& name, F f, int start = 0, Dist dist = {}) const {
    const auto z = thrand::make_random_iterator(thrand::key{1}, dist) + start;
    using stored = typename Dist::result_type;
    add_contender<stored>(name, "thrand", z, [=](const Policy& e, stored*, const call_arrays& s) {
      keep([&] { return f(e, z, s); });
    });
    add_contender<stored>(name, "fill first", z,
                          [=](const Policy& e, stored* buffer, const call_arrays& s) {
                            thrust::copy_n(e, z, s.n, buffer);
                            keep([&] { return f(e, buffer, s); });
                          });
  }

 private:
  template <class F>
  static void keep(const F& f) {
    if constexpr (std::is_void_v<decltype(f())>) {
      f();
    } else {
      auto result = f();
      benchmark::DoNotOptimize(result);
    }
    benchmark::ClobberMemory();
  }

  // All calls share the arrays, since the first touch of memory costs a CPU more than a call does.
  template <class Stored, class It, class Run>
  void add_contender(const std::string& name, const char* contender, It z, Run run) const {
    bench::add(name + suffix_, contender, n_, [*this, z, run] {
      const auto n = static_cast<std::size_t>(n_);
      float* const room = room_for(6 * n);
      auto* const numbers = reinterpret_cast<int*>(room + 3 * n);
      const call_arrays s{n_, room, room + n, room + 2 * n, numbers, numbers + n};
      thrust::copy_n(policy_(), rows(), n, numbers + n);
      thrust::copy_n(policy_(), z, n, room + 2 * n);
      return [*this, run, s, buffer = reinterpret_cast<Stored*>(room + 5 * n)] {
        run(policy_(), buffer, s);
        thrand::stream_ref{}.synchronize();
      };
    });
  }

  static float* room_for(std::size_t n) {
    static thrand::uvector<float> room(n, thrand::exec_policy{});
    return room.data();
  }

  Policy (*policy_)();
  int n_;
  std::string suffix_;
};

#define BENCH_CALL(...) \
  [](const auto& e, auto x, [[maybe_unused]] const ::bench::call_arrays& s) { return __VA_ARGS__; }

template <class Policy>
void add_thrust_calls(const call_list<Policy>& list) {
  using positive = above<0>;
  using plus = cuda::std::plus<>;
  using indices = thrust::counting_iterator<int>;
  const auto add = [&](const std::string& name, auto... rest) {
    list.add("thrust::" + name, rest...);
  };

  add("reduce", BENCH_CALL(thrust::reduce(e, x, x + s.n)));
  add("count_if", BENCH_CALL(thrust::count_if(e, x, x + s.n, positive{})));
  add("max_element", BENCH_CALL(thrust::max_element(e, x, x + s.n)));
  add("minmax_element", BENCH_CALL(thrust::minmax_element(e, x, x + s.n)));
  add("any_of", BENCH_CALL(thrust::any_of(e, x, x + s.n, above<100>{})));
  add("equal", BENCH_CALL(thrust::equal(e, x, x + s.n, s.same)));

  add("inclusive_scan", BENCH_CALL(thrust::inclusive_scan(e, x, x + s.n, s.out)));
  add("transform_inclusive_scan",
      BENCH_CALL(thrust::transform_inclusive_scan(e, x, x + s.n, s.out, square{}, plus{})));
  add("inclusive_scan_by_key",
      BENCH_CALL(thrust::inclusive_scan_by_key(e, rows(), rows() + s.n, x, s.out)));
  add("inclusive_scan_by_key, stored keys",
      BENCH_CALL(thrust::inclusive_scan_by_key(e, s.keys, s.keys + s.n, x, s.out)));
  add("reduce_by_key",
      BENCH_CALL(thrust::reduce_by_key(e, rows(), rows() + s.n, x, s.counts, s.out)));

  add("copy_if", BENCH_CALL(thrust::copy_if(e, x, x + s.n, s.out, positive{})));
  add("copy_if, as the stencil",
      BENCH_CALL(thrust::copy_if(e, indices{0}, indices{s.n}, x, s.out, positive{})));
  add("copy_if, as the stencil of an array",
      BENCH_CALL(thrust::copy_if(e, s.same, s.same + s.n, x, s.out, positive{})));
  add("partition_copy",
      BENCH_CALL(thrust::partition_copy(e, x, x + s.n, s.out, s.other, positive{})));
  add("unique_copy", BENCH_CALL(thrust::unique_copy(e, x, x + s.n, s.out)));

  add("transform", BENCH_CALL(thrust::transform(e, x, x + s.n, s.out, square{})));
  add("transform_if", BENCH_CALL(thrust::transform_if(e, x, x + s.n, s.out, square{}, positive{})));
  add("replace_copy_if",
      BENCH_CALL(thrust::replace_copy_if(e, x, x + s.n, s.out, positive{}, 0.f)));
  add("adjacent_difference", BENCH_CALL(thrust::adjacent_difference(e, x, x + s.n, s.out)));
  add("scatter", BENCH_CALL(thrust::scatter(e, x, x + s.n, indices{0}, s.out)));
  add("gather, as the map", BENCH_CALL(thrust::gather(e, x, x + s.n, s.same, s.out)), 0,
      thrand::uniform_index<int>{1 << 12});
}

}  // namespace bench
