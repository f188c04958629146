// What the overloads of Thrust's algorithms promise beyond the results of a buffer.
#include "support/calls.hpp"

#include <thrust/adjacent_difference.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/unique.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace {

auto normals() { return make_random_iterator(thrand::key{5}, thrand::normal<float>{}); }
auto digits() { return make_random_iterator(thrand::key{5}, thrand::uniform_int<int>{0, 7}); }

// Not associative.
struct smooth {
  THRAND_HOST_DEVICE double operator()(double level, double x) const { return level / 2 + x; }
};

// Counts the reads outside a table of 8.
struct checked_entry {
  int64* strays;

  THRAND_HOST_DEVICE int operator()(int64 i) const {
    if (i < 0 || i >= 8) test::add_atomically(*strays, int64{1});
    return static_cast<int>(i);
  }
};

struct is_entry {
  THRAND_HOST_DEVICE bool operator()(int i) const { return i < 8; }
};

constexpr int path = 77;

// Calls of Thrust's on one thread, as in a kernel of the user's.
struct serial_calls {
  decltype(digits()) x;
  decltype(normals()) z;
  int* out;
  float* sums;

  THRAND_HOST_DEVICE void operator()(int64 /*item*/) const {
    int keys[path], totals[path];
    thrust::inclusive_scan(thrust::seq, z, z + path, sums);
    out[0] = static_cast<int>(thrust::max_element(thrust::seq, x, x + path) - x);
    out[1] = static_cast<int>(thrust::find(thrust::seq, x, x + path, 7) - x);
    out[2] = static_cast<int>(thrust::copy_if(thrust::seq, x, x + path, keys, test::high{}) - keys);
    out[3] = static_cast<int>(thrust::unique_copy(thrust::seq, x, x + path, keys) - keys);
    out[4] = *(thrust::reduce_by_key(thrust::seq, x, x + path, x, keys, totals).second - 1);
  }
};

// It calls malloc, and compute-sanitizer fails a kernel that does so with a stack of over 1 KiB.
struct serial_partition {
  decltype(digits()) x;
  int* out;

  THRAND_HOST_DEVICE void operator()(int64 /*item*/) const {
    int items[9] = {};
    *out = static_cast<int>(
        thrust::stable_partition(thrust::seq, items, items + 9, x, test::high{}) - items);
  }
};

}  // namespace

TEST_CASE("Thrust's sums of a random range have the bits of thrand's scans, under any policy") {
  constexpr int64 n = 300007;
  thrand::uvector<float> got(n, exec()), wanted(n, exec());
  thrand::inclusive_scan(exec(), thrand::views::counted(normals() + 3, n), wanted);
  thrust::inclusive_scan(exec(), normals() + 3, normals() + 3 + n, got.begin());
  CHECK(test::all_bits(got.to_host()) == test::all_bits(wanted.to_host()));

  std::vector<float> on_host(n);
  thrust::inclusive_scan(thrust::host, normals() + 3, normals() + 3 + n, on_host.begin());
  CHECK(test::all_bits(on_host) == test::all_bits(wanted.to_host()));
}

TEST_CASE("on the CPU, scans and by-key calls apply a user's operator from left to right") {
  constexpr int n = 300000;
  const auto steps = test::one_by_one(normals(), n);
  std::vector<int> keys(n);
  for (int i = 0; i < n; ++i) keys[i] = i / 70001;
  const auto outcome = [&](const auto& e, auto x) {
    const cuda::std::equal_to<> same;
    std::vector<std::vector<double>> out(5, std::vector<double>(n));
    std::vector<int> heads(n);
    const int* const k = keys.data();
    thrust::exclusive_scan(e, x, x + n, out[0].data(), 100.0, smooth{});
    thrust::inclusive_scan(e, x, x + n, out[1].data(), smooth{});
    thrust::inclusive_scan_by_key(e, k, k + n, x, out[2].data(), same, smooth{});
    thrust::exclusive_scan_by_key(e, k, k + n, x, out[3].data(), 100.0, same, smooth{});
    thrust::reduce_by_key(e, k, k + n, x, heads.data(), out[4].data(), same, smooth{});
    return out;
  };
  const auto wanted = outcome(thrust::seq, steps.data());
  CHECK((outcome(thrust::seq, normals()) == wanted));
#ifndef __CUDACC__
  CHECK((outcome(exec(), normals()) == wanted));
#endif
}

TEST_CASE("a host policy takes the host's iterators and lambdas, under nvcc too") {
  constexpr int n = 3000;
  const auto stored = test::one_by_one(digits(), n);
  const auto outcome = [&](auto x) {
    const auto e = thrust::host;
    const auto odd = [](int y) { return y % 2 != 0; };
    const auto add = [](int y, int z) { return y + z; };
    const auto less = [](int y, int z) { return y < z; };
    const auto keys = stored.begin();
    std::vector<int> a(n), b(n), all;
    const auto note = [&](auto end) { all.insert(all.end(), a.begin(), end); };
    note(thrust::reverse_copy(e, x, x + n, a.begin()));
    note(thrust::gather(e, x, x + n, keys, a.begin()));
    note(thrust::gather_if(e, keys, keys + n, x, keys, a.begin(), odd));
    note(thrust::transform_if(e, x, x + n, a.begin(), odd, odd));
    note(thrust::replace_copy_if(e, keys, keys + n, x, a.begin(), odd, 9));
    note(thrust::adjacent_difference(e, x, x + n, a.begin(), add));
    note(thrust::inclusive_scan(e, x, x + n, a.begin()));
    note(thrust::exclusive_scan(e, x, x + n, a.begin(), 1, add));
    note(thrust::inclusive_scan_by_key(e, keys, keys + n, x, a.begin(), less, add));
    note(thrust::reduce_by_key(e, keys, keys + n, x, b.begin(), a.begin()).second);
    note(thrust::copy_if(e, keys, keys + n, x, a.begin(), odd));
    note(thrust::partition_copy(e, x, x + n, a.begin(), b.begin(), odd).first);
    note(thrust::unique_by_key_copy(e, keys, keys + n, x, b.begin(), a.begin()).second);
    note(thrust::partition(e, a.begin(), a.end(), x, odd));
    note(thrust::stable_partition(e, a.begin(), a.end(), x, odd));
    note(thrust::remove_if(e, a.begin(), a.end(), x, odd));
    thrust::scatter(e, keys, keys + n, x, a.begin());
    thrust::replace_if(e, a.begin() + 8, a.end(), x, odd, 9);
    note(a.end());
    note(a.begin() + (thrust::max_element(e, x, x + n, less) - x));
    note(a.begin() + thrust::equal(e, keys, keys + n, x));
    return all;
  };
  CHECK(outcome(digits()) == outcome(stored.begin()));
}

#ifdef __CUDACC__
TEST_CASE("the calls take __device__ lambdas") {
  constexpr int n = 3000;
  const auto x = test::one_by_one(digits(), n);
  const auto is_seven = [] __device__(int y) { return y == 7; };
  const auto less = [] __device__(int y, int z) { return y < z; };
  const auto larger = [] __device__(int y, int z) { return y < z ? z : y; };
  const auto first_seven = std::ranges::find(x, 7) - x.begin();
  thrand::uvector<int> out(n, exec());
  CHECK(thrust::find_if(exec(), digits(), digits() + n, is_seven) - digits() == first_seven);
  CHECK(thrust::max_element(exec(), digits(), digits() + n, less) - digits() == first_seven);
  CHECK(thrust::copy_if(exec(), digits(), digits() + n, out.begin(), is_seven) - out.begin() ==
        std::ranges::count(x, 7));
  thrust::inclusive_scan(exec(), digits(), digits() + n, out.begin(), larger);
  CHECK(std::ranges::count(out.to_host(), 7) == n - first_seven);
  thrust::replace_copy_if(exec(), digits(), digits() + n, out.begin(), is_seven, -1);
  CHECK(out.element(first_seven) == -1);
}
#endif

TEST_CASE("a search ends at its first match, however long the range") {
  // On the GPU this is past the first two windows.
  const int64 place = test::goes_large() ? 1200000007 : 5000011;
  const auto words = make_random_iterator(thrand::key{5}, thrand::bits<std::uint64_t>{});
  CHECK(thrust::find(exec(), words, words + (int64{1} << 60), words[place]) - words == place);
}

TEST_CASE("gather_if and copy_if read no element that their stencil leaves out") {
  constexpr int64 n = 5000;
  thrand::scalar<int64> strays{0, exec()};
  const auto table = thrust::make_transform_iterator(thrust::counting_iterator<int64>{0},
                                                     checked_entry{strays.data()});
  const auto map = make_random_iterator(thrand::key{5}, thrand::uniform_int<int>{0, 15});
  auto out = test::filled(n, -1);
  thrust::gather_if(exec(), map, map + n, map, table, out.begin(), is_entry{});
  CHECK(strays.get() == 0);
  auto wanted = test::one_by_one(map, n);
  for (int& i : wanted) i = i < 8 ? i : -1;
  CHECK(out.to_host() == wanted);

  const auto entries = thrust::make_permutation_iterator(table, map);
  out.resize(thrust::copy_if(exec(), entries, entries + n, map, out.begin(), is_entry{}) -
             out.begin());
  CHECK(strays.get() == 0);
  std::erase(wanted, -1);
  CHECK(out.to_host() == wanted);
}

TEST_CASE("on one thread, a run is what its head is equal to, as in the standard library") {
  const auto is_near = [](int a, int b) { return std::abs(a - b) < 3; };
  std::vector<int> got(3000), wanted = test::one_by_one(digits(), 3000);
  got.resize(thrust::unique_copy(thrust::seq, digits(), digits() + 3000, got.begin(), is_near) -
             got.begin());
  wanted.resize(std::unique(wanted.begin(), wanted.end(), is_near) - wanted.begin());
  CHECK(got == wanted);
}

TEST_CASE("the places of an output may be random, or overlap an input") {
  constexpr int64 n = 1000;
  const auto order = thrand::make_shuffle_iterator(thrand::key{5}, n);
  const auto numbers = thrand::to_uvector(exec(), thrand::views::iota(n + 1));
  auto out = test::filled(n + 1, int64{0});
  const auto places =
      thrust::make_reverse_iterator(thrust::make_permutation_iterator(out.begin(), order + n));
  thrand::copy(exec(), thrand::views::iota(n), places);
  CHECK(out.element(order[n - 8]) == 7);

  thrust::scatter_if(exec(), numbers.begin(), numbers.end() - 1, numbers.begin() + 1, digits(),
                     out.begin(), test::always{});
  CHECK(out.element(n) == n - 1);
}

TEST_CASE("the calls work on one thread of a kernel") {
  const auto x = test::one_by_one(digits(), path);
  std::vector<int> runs = x;
  runs.erase(std::unique(runs.begin(), runs.end()), runs.end());
  const auto last_run = std::find_if(x.rbegin(), x.rend(), [&](int y) { return y != x.back(); });
  const std::vector<int64> wanted{std::ranges::max_element(x) - x.begin(),
                                  std::ranges::find(x, 7) - x.begin(),
                                  std::ranges::count_if(x, test::high{}),
                                  std::ssize(runs),
                                  (last_run - x.rbegin()) * x.back(),
                                  std::count_if(x.begin(), x.begin() + 9, test::high{})};
  thrand::uvector<int> out(wanted.size(), exec());
  thrand::uvector<float> sums(path, exec()), by_tree(path, exec());
  thrust::for_each_n(exec(), thrust::counting_iterator<int64>{0}, 1,
                     serial_calls{digits(), normals(), out.data(), sums.data()});
  thrust::for_each_n(exec(), thrust::counting_iterator<int64>{0}, 1,
                     serial_partition{digits(), out.data() + 5});
  CHECK(std::ranges::equal(out.to_host(), wanted));
  thrand::inclusive_scan(exec(), thrand::views::counted(normals(), path), by_tree);
  CHECK(test::all_bits(sums.to_host()) == test::all_bits(by_tree.to_host()));
}

#if THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA

TEST_CASE("on the CPU, scratch memory does not grow with the range") {
  const auto peak_for = [](int64 n) {
    std::vector<int> a(n), b(n);
    const thrand::statistics_resource counted{thrand::default_resource()};
    const thrand::exec_policy own{exec().stream(), counted};
    thrust::inclusive_scan(own, digits(), digits() + n, a.data());
    thrust::copy_if(own, digits(), digits() + n, a.data(), test::high{});
    thrust::partition_copy(own, digits(), digits() + n, a.data(), b.data(), test::high{});
    thrust::unique_copy(own, digits(), digits() + n, a.data());
    thrust::adjacent_difference(own, digits(), digits() + n, a.data());
    thrust::reduce_by_key(own, digits(), digits() + n, digits(), a.data(), b.data());
    return counted.statistics().peak_bytes;
  };
  CHECK(peak_for(9 << 20) == peak_for(5 << 20));
}

TEST_CASE("a search throws only what one thread would meet before its match") {
  const auto search = [](int64 match, int64 bad) {
    const auto first = thrust::make_zip_iterator(digits(), thrust::counting_iterator<int64>{0});
    return thrust::find_if(exec(), first, first + 1000000,
                           [=](const auto& x) {
                             if (cuda::std::get<1>(x) >= bad) throw std::range_error{"bad"};
                             return cuda::std::get<1>(x) == match;
                           }) -
           first;
  };
  CHECK(search(70000, 70001) == 70000);
  CHECK_THROWS_AS(search(70001, 70000), std::range_error);
}

#endif
