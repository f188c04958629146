#pragma once

#include <thrand/thrand.hpp>

#include <doctest/doctest.h>
#include <thrust/fill.h>
#include <thrust/tabulate.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <cuda/std/atomic>
#include <string>
#include <vector>

using int64 = std::int64_t;

namespace test {

inline const thrand::exec_policy& exec() {
  static const thrand::stream stream;
  static const thrand::exec_policy policy{stream};
  return policy;
}

inline bool on_gpu() { return thrand::backend_name().starts_with("GPU"); }

// Whether to take sizes that only a GPU gets through. Under a sanitizer, it does not either.
inline bool goes_large() { return on_gpu() && std::getenv("THRAND_SMALL") == nullptr; }

template <class T>
THRAND_HOST_DEVICE std::uint64_t bits_of(const T& x) {
  std::uint64_t bits = 0;
  memcpy(&bits, &x, sizeof x);
  return bits;
}

template <class T>
std::vector<std::uint64_t> all_bits(const std::vector<T>& values) {
  std::vector<std::uint64_t> bits;
  bits.reserve(values.size());
  for (const T x : values) bits.push_back(bits_of(x));
  return bits;
}

template <class T>
thrand::uvector<T> filled(int64 n, T value) {
  thrand::uvector<T> v(n, exec());
  thrust::fill(exec(), v.begin(), v.end(), value);
  return v;
}

// f(0) to f(n - 1), computed on the back end by Thrust alone.
template <class T, class F>
thrand::uvector<T> tabulated(int64 n, F f) {
  thrand::uvector<T> v(n, exec());
  thrust::tabulate(exec(), v.begin(), v.end(), f);
  return v;
}

// The first n elements by the back end's packet path.
template <class It>
auto by_packets(It first, int64 n) {
  thrand::uvector<typename It::value_type> v(n, exec());
  thrust::copy_n(exec(), first, n, v.begin());
  return v.to_host();
}

// The same by it[i], on the host.
template <class It>
auto one_by_one(It first, int64 n) {
  std::vector<typename It::value_type> v(n);
  for (int64 i = 0; i < n; ++i) v[i] = first[i];
  return v;
}

template <class Check>
void at_each_simd_level(Check check) {
  for (const auto level : thrand::detail::simd_levels) {
    if (!is_available(level)) continue;
    const std::string simd = name_of(level);
    CAPTURE(simd);
    thrand::detail::current_simd_level() = level;
    check();
  }
}

template <class T>
THRAND_HOST_DEVICE void add_atomically(T& total, T n) {
  cuda::std::atomic_ref<T>{total}.fetch_add(n, cuda::std::memory_order_relaxed);
}

template <class T>
struct one {
  THRAND_HOST_DEVICE T operator()(int64 /*index*/) const { return 1; }
};

// No one constant iterator serves every CCCL without a warning.
template <class T>
auto endless_ones() {
  return thrust::make_transform_iterator(thrust::counting_iterator<int64>{0}, one<T>{});
}

struct square {
  template <class T>
  THRAND_HOST_DEVICE T operator()(T x) const {
    return x * x;
  }
};

}  // namespace test

#define CHECK_REFUSED(cause, ...)                                                \
  CHECK_THROWS_WITH_AS(static_cast<void>(__VA_ARGS__), doctest::Contains(cause), \
                       std::invalid_argument)

using test::exec;
using thrand::make_random_iterator;
