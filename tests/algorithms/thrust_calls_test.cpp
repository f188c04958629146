// Every call of Thrust's gives on a random iterator what it gives on a buffer, and
// computes fewer blocks than there are elements.
#include "support/calls.hpp"

#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/equal.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/inner_product.h>
#include <thrust/logical.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>
#include <thrust/uninitialized_copy.h>
#include <thrust/unique.h>

#include <cuda/functional>

namespace {

using test::always, test::answers, test::digits, test::high, test::last_odd, test::never,
    test::square;
using plus = cuda::std::plus<>;
using same = cuda::std::equal_to<>;
using greater = cuda::std::greater<>;

// On a buffer, Thrust's reduce_by_key for TBB reads some runs backward.
#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_TBB
using run_op = cuda::maximum<int>;
#else
using run_op = last_odd;
#endif

struct same_half {
  THRAND_HOST_DEVICE bool operator()(int a, int b) const { return a / 4 == b / 4; }
};

struct tally {
  int* counts;
  THRAND_HOST_DEVICE void operator()(int x) const { test::add_atomically(counts[x], 1); }
};

template <class Pair, class A, class B>
answers past(const Pair& ends, const A& a, const B& b) {
  return {ends.first - a, ends.second - b};
}

// The keys of a stage, computed.
auto runs() {
  return thrust::make_transform_iterator(thrust::counting_iterator<int64>{0}, test::run_of{});
}

template <class Table>
void add_elementwise(Table& table) {
  CALL(thrust::copy(e, x, end, s.a) - s.a);
  CALL(thrust::copy_n(e, x, s.n, s.a + 1) - s.a);
  CALL(thrust::uninitialized_copy(e, x, end, s.a) - s.a);
  CALL(thrust::uninitialized_copy_n(e, x, s.n, s.a) - s.a);
  CALL(thrust::reverse_copy(e, x, end, s.a) - s.a);
  CALL(thrust::for_each(e, x, end, tally{s.counts}) - x);
  CALL(thrust::transform(e, x, end, s.a, square{}) - s.a);
  CALL(thrust::transform(e, s.data, s.data + s.n, x, s.a, plus{}) - s.a);
  CALL(thrust::transform_if(e, x, end, s.a, square{}, high{}) - s.a);
  CALL(thrust::transform_if(e, s.data, s.data + s.n, x, s.a, square{}, high{}) - s.a);
  CALL(thrust::transform_if(e, x, end, s.data, s.keys, s.a, plus{}, high{}) - s.a);
  CALL(thrust::replace_if(e, s.a, s.a + s.n, x, high{}, -1));
  CALL(thrust::replace_copy(e, x, end, s.a, 3, -1) - s.a);
  CALL(thrust::replace_copy_if(e, x, end, s.a, high{}, -1) - s.a);
  CALL(thrust::replace_copy_if(e, s.data, s.data + s.n, x, s.a, high{}, -1) - s.a);
  CALL(thrust::gather(e, x, end, s.backward, s.a) - s.a);
  CALL(thrust::gather_if(e, s.backward, s.backward + s.n, x, s.data, s.a) - s.a);
  CALL(thrust::gather_if(e, x, end, s.data, s.backward, s.a, high{}) - s.a);
  CALL(thrust::scatter(e, x, end, s.backward, s.a));
  CALL(thrust::scatter(e, test::endless_ones<int>(), test::endless_ones<int>() + s.n, x, s.a));
  CALL(thrust::scatter_if(e, s.data, s.data + s.n, s.backward, x, s.a, high{}));
  CALL(thrust::adjacent_difference(e, x, end, s.a) - s.a);
  CALL(thrust::adjacent_difference(e, x, end, s.a, last_odd{}) - s.a);
  CALL(thrust::upper_bound(e, s.data, s.data + 6, x, end, s.a) - s.a);
#if THRUST_VERSION >= 300500
  CALL(thrust::transform_n(e, x, s.n, s.a, square{}) - s.a);
  CALL(thrust::transform_if_n(e, s.data, s.n, x, s.a, square{}, high{}) - s.a);
#endif
}

template <class Table>
void add_single_values(Table& table) {
  CALL(thrust::reduce(e, x, end));
  CALL(thrust::transform_reduce(e, x, end, square{}, int64{3}, plus{}));
  CALL(thrust::inner_product(e, s.data, s.data + s.n, x, 0));
  CALL(thrust::count(e, x, end, 3));
  CALL(thrust::count_if(e, x, end, high{}));
  CALL(thrust::unique_count(e, x, end));
  CALL(thrust::unique_count(e, x, end, same_half{}));
  CALL(thrust::min_element(e, x, end) - x);
  CALL(thrust::max_element(e, x, end) - x);
  CALL(thrust::max_element(e, x, end, greater{}) - x);
  CALL(past(thrust::minmax_element(e, x, end), x, x));
  CALL(thrust::find(e, x, end, 7) - x);
  CALL(thrust::find_if(e, x, end, never{}) - x);
  CALL(thrust::find_if_not(e, x, end, always{}) - x);
  CALL(thrust::any_of(e, x, end, never{}));
  CALL(thrust::all_of(e, x, end, always{}));
  CALL(thrust::none_of(e, x, end, high{}));
  CALL(thrust::equal(e, x, end, s.nearly));
  CALL(past(thrust::mismatch(e, s.nearly, s.nearly + s.n, x), s.nearly, x));
  CALL(past(thrust::mismatch(e, x, end, s.nearly, same_half{}), x, s.nearly));
  CALL_READING(2, thrust::is_partitioned(e, x, end, high{}));
  CALL_READING(2, thrust::is_partitioned(e, x, end, never{}));
  CALL(thrust::partition_point(e, x, end, always{}) - x);
  CALL_READING(2, thrust::is_sorted_until(e, x, end) - x);
#if THRUST_VERSION >= 300500
  CALL(past(thrust::mismatch(e, x, end, s.nearly, s.nearly + s.n / 2), x, s.nearly));
  CALL(thrust::reduce_into(e, x, end, s.a, 5));
#endif
}

template <class Table>
void add_scans(Table& table) {
  CALL(thrust::inclusive_scan(e, x, end, s.a) - s.a);
  CALL(thrust::inclusive_scan(e, x, end, s.a + 1, last_odd{}) - s.a);
  CALL(thrust::inclusive_scan(e, x, end, s.a, 9, plus{}) - s.a);
  CALL(thrust::exclusive_scan(e, x, end, s.a) - s.a);
  CALL(thrust::exclusive_scan(e, x, end, s.a, 9, last_odd{}) - s.a);
  CALL(thrust::transform_inclusive_scan(e, x, end, s.a, square{}, plus{}) - s.a);
  CALL(thrust::transform_exclusive_scan(e, x, end, s.a, square{}, 9, plus{}) - s.a);
  CALL(thrust::inclusive_scan_by_key(e, s.keys, s.keys + s.n, x, s.a) - s.a);
  CALL(thrust::inclusive_scan_by_key(e, x, end, s.data, s.a, same_half{}, last_odd{}) - s.a);
  CALL(thrust::inclusive_scan_by_key(e, runs(), runs() + s.n, x, s.a) - s.a);
  CALL(thrust::exclusive_scan_by_key(e, runs(), runs() + s.n, x, s.a + 1, 9) - s.a);
  CALL(thrust::exclusive_scan_by_key(e, s.keys, s.keys + s.n, x, s.a, 9) - s.a);
  CALL(thrust::exclusive_scan_by_key(e, s.a, s.a + s.n, x, s.a, 9, same_half{}) - s.a);
  CALL(past(thrust::reduce_by_key(e, s.keys, s.keys + s.n, x, s.a, s.b), s.a, s.b));
  CALL(past(thrust::reduce_by_key(e, x, end, s.data, s.a, s.b, same{}, run_op{}), s.a, s.b));
}

template <class Table>
void add_selections(Table& table) {
  CALL(thrust::copy_if(e, x, end, s.a, high{}) - s.a);
  CALL(thrust::copy_if(e, s.data, s.data + s.n, x, s.a, high{}) - s.a);
  CALL(thrust::remove_copy(e, x, end, s.a, 3) - s.a);
  CALL(thrust::remove_copy_if(e, x, end, s.a, high{}) - s.a);
  CALL(thrust::remove_copy_if(e, x, end, s.data, s.a, high{}) - s.a);
  // What is left after the new end is not specified.
  CALL(thrust::copy(e, s.a, thrust::remove_if(e, s.a, s.a + s.n, x, high{}), s.b) - s.b +
       (thrust::fill_n(e, s.a, s.n, 0) - s.a));
  CALL(past(thrust::partition_copy(e, x, end, s.a, s.b, high{}), s.a, s.b));
  CALL(past(thrust::stable_partition_copy(e, s.data, s.data + s.n, x, s.a, s.b, high{}), s.a, s.b));
  CALL(thrust::partition(e, s.a, s.a + s.n, x, high{}) - s.a);
  CALL(thrust::stable_partition(e, s.a, s.a + s.n, x, high{}) - s.a);
  CALL(thrust::unique_copy(e, x, end, s.a) - s.a);
  CALL(thrust::unique_copy(e, x, end, s.a, same_half{}) - s.a);
  CALL(past(thrust::unique_by_key_copy(e, s.keys, s.keys + s.n, x, s.a, s.b), s.a, s.b));
  CALL(past(thrust::unique_by_key_copy(e, x, end, s.data, s.a, s.b, same_half{}), s.a, s.b));
}

}  // namespace

TEST_CASE(
    "every call of Thrust's gives on a random iterator what it gives on a buffer, from packets") {
  test::call_table table{digits()};
  add_elementwise(table);
  add_single_values(table);
  add_scans(table);
  add_selections(table);
  table.compare();
}

#ifndef __CUDACC__
TEST_CASE("so do the calls that work in another way on one thread") {
  test::call_table<decltype(digits()), int, thrust::detail::seq_t> table{digits(), thrust::seq};
  CALL(thrust::find_if(e, x, end, never{}) - x);
  CALL(thrust::min_element(e, x, end) - x);
  add_scans(table);
  add_selections(table);
  table.compare();
}
#endif
