// Random sequences of any element size, and inside adaptors, keep their packets and their tree.
#include "support/calls.hpp"

#include <thrust/copy.h>
#include <thrust/extrema.h>
#include <thrust/iterator/iterator_adaptor.h>
#include <thrust/reduce.h>
#include <thrust/unique.h>

#ifdef __CUDACC__
#include <cub/device/device_reduce.cuh>
#endif

namespace {

using test::digits, test::high;

// One call for each way of reading.
template <class T, class It>
void compare_ways(const It& first, double aligned = 0.6, double unaligned = 0.6) {
  static_assert(thrand::fuses<It>);
  test::call_table<It, T> table{first};
  CALL(thrust::copy(e, x, end, s.a) - s.a);
  CALL(thrust::max_element(e, x, end) - x);
  CALL(thrust::copy_if(e, x, end, s.a, high{}) - s.a);
  CALL(thrust::unique_copy(e, x, end, s.a) - s.a);
#ifdef __CUDACC__
  CUB_CALL(DeviceReduce::Sum, x, s.a, s.n);
#endif
  table.compare(aligned, unaligned);
}

struct add_parts {
  template <class Tuple>
  THRAND_HOST_DEVICE int operator()(const Tuple& x) const {
    return cuda::std::get<0>(x) + cuda::std::get<1>(x);
  }
};

template <class T>
struct top_bits {
  THRAND_HOST_DEVICE T operator()(T x) const { return static_cast<T>(x >> (8 * sizeof x - 3)); }
};

template <class T>
auto short_digits() {
  return thrust::make_transform_iterator(
      make_random_iterator(test::counted_key(), thrand::bits<T>{}), top_bits<T>{});
}

// An adaptor that thrand knows nothing of.
template <class It>
struct wrapped : thrust::iterator_adaptor<wrapped<It>, It> {
  THRAND_HOST_DEVICE explicit wrapped(const It& it) : thrust::iterator_adaptor<wrapped, It>{it} {}
};

#if THRUST_VERSION >= 300100
struct same_float {
  THRAND_HOST_DEVICE float operator()(float x) const { return x; }
};
#endif

}  // namespace

TEST_CASE("elements of every size are read in packets") {
  compare_ways<std::uint8_t>(short_digits<std::uint8_t>());
  compare_ways<std::uint16_t>(short_digits<std::uint16_t>());
  // A packet has two. From an odd start a striped load of CUB's saves nothing, and Thrust's
  // unique_copy reads one more element for every five.
  compare_ways<std::uint64_t>(short_digits<std::uint64_t>(), 0.8, 1.25);
}

TEST_CASE("random leaves inside adaptors are read in packets") {
  const auto table = test::tabulated<int>(8, test::from_end{8});
  const auto looked_up = thrust::make_permutation_iterator(table.data(), digits() + 2);
  const auto backward = cuda::std::make_reverse_iterator(short_digits<std::uint16_t>() + 12345);
  compare_ways<int>(
      thrust::make_transform_iterator(thrust::make_zip_iterator(looked_up, backward), add_parts{}));
#if THRUST_VERSION >= 300200
  const auto parts = cuda::make_zip_iterator(cuda::permutation_iterator{table.data(), digits()},
                                             cuda::counting_iterator<int64>{0});
  compare_ways<int>(cuda::zip_transform_iterator{
      cuda::std::plus<>{}, cuda::transform_iterator{parts, add_parts{}}, digits() + 1});
#endif
}

TEST_CASE("a float sum has the bits of the tree through any adaptor") {
  constexpr int64 n = 3000001;
  const auto z = make_random_iterator(thrand::key{3}, thrand::exponential<float>{});
  const auto sum = [](auto first) {
    return test::bits_of(thrust::reduce(exec(), first, first + n));
  };
  const auto wanted = sum(z);
  const auto in_order = thrust::make_permutation_iterator(z, thrust::counting_iterator<int64>{0});
  static_assert(thrand::fuses<decltype(z)> && !thrand::fuses<const float*>);
  static_assert(!thrand::fuses<decltype(in_order)> && !thrand::fuses<decltype(wrapped{z})>);
  static_assert(!thrand::fuses<decltype(thrust::make_zip_iterator(z, in_order))>);
  CHECK(sum(in_order) == wanted);
  CHECK(sum(wrapped{z}) == wanted);
#if THRUST_VERSION >= 300100
  static_assert(thrand::fuses<decltype(cuda::transform_iterator{z, same_float{}})>);
  CHECK(sum(cuda::transform_iterator{z, same_float{}}) == wanted);
  CHECK(sum(cuda::strided_iterator{z, 1}) == wanted);
#endif
}

#if THRUST_VERSION >= 300200
TEST_CASE("an overlap is seen through the adaptors of <cuda/iterator>") {
  auto v = test::filled(100, 1);
  const cuda::transform_iterator sums{cuda::make_zip_iterator(digits(), v.data()), add_parts{}};
  CHECK_REFUSED("overlaps the input", thrust::copy_n(exec(), sums, 50, v.data() + 1));
}
#endif
