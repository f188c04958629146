// Thrust's OpenMP algorithms end the program if a functor or an allocation throws inside a parallel
// region. All of those regions are in for_each, reduce, the stable sorts and the scans, so these
// overloads take their place. Thrust finds them through the policy's base, which is nearer than its
// own, while those of thrust_overloads.hpp take the policy's very type and so come first.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/fusion/tree.hpp>
#include <thrand/detail/runtime/host/first_exception.hpp>

#include <thrust/copy.h>
#include <thrust/detail/temporary_array.h>
#include <thrust/execution_policy.h>
#include <thrust/merge.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <omp.h>

#include <cstdint>
#include <iterator>
#include <type_traits>

namespace thrand::detail::omp_overloads {

template <class Policy>
struct policy_base : thrust::device_execution_policy<Policy> {};

template <class It>
using value_t = typename std::iterator_traits<It>::value_type;

template <class It>
It ahead(const It& it, std::int64_t n) {
  return it + static_cast<typename std::iterator_traits<It>::difference_type>(n);
}

// A range that is not empty, cut into nearly even pieces as Thrust cuts it.
struct tiles {
  tiles(std::int64_t elements, std::int64_t most) : n{elements}, count{min_of(elements, most)} {}

  [[nodiscard]] std::int64_t start(std::int64_t j) const {
    return j >= count ? n : j * (n / count) + min_of(j, n % count);
  }

  // Calls work(j) for every step-th tile.
  template <class Work>
  void for_each(const Work& work, std::int64_t step = 1) const {
    first_exception failure;
#pragma omp parallel for if (count > step)
    for (std::int64_t j = 0; j < count; j += step) failure.guard(j, [&] { work(j); });
    failure.rethrow();
  }

  std::int64_t n, count;
};

template <class Policy, class It, class Size, class F>
It for_each_n(policy_base<Policy>& /*policy*/, It first, Size n, F f) {
  if (n <= 0) return first;
  const tiles cut{static_cast<std::int64_t>(n), omp_get_max_threads()};
  cut.for_each([&](std::int64_t j) {
    for (std::int64_t i = cut.start(j), last = cut.start(j + 1); i < last; ++i) {
      It it = ahead(first, i);  // NOLINT(misc-const-correctness): its * need not be const
      static_cast<void>(f(thrust::raw_reference_cast(*it)));
    }
  });
  return ahead(first, cut.n);
}

template <class Policy, class It, class F>
It for_each(policy_base<Policy>& policy, It first, It last, F f) {
  return omp_overloads::for_each_n(policy, first, last - first, f);
}

template <class Policy, class It, class T, class Op>
T reduce(policy_base<Policy>& policy, It first, It last, T init, Op op) {
  if (last - first <= 0) return init;
  const tiles cut{static_cast<std::int64_t>(last - first), omp_get_num_procs()};
  thrust::detail::temporary_array<T, Policy> room(policy, cut.count);
  T* const sums = thrust::raw_pointer_cast(room.data());
  cut.for_each([&](std::int64_t j) {
    It it = ahead(first, cut.start(j));
    T sum = thrust::raw_reference_cast(*it);
    for (const It end = ahead(first, cut.start(j + 1)); ++it != end;) {
      sum = static_cast<T>(op(sum, thrust::raw_reference_cast(*it)));
    }
    sums[j] = sum;
  });
  for (std::int64_t j = 0; j < cut.count; ++j) init = static_cast<T>(op(init, sums[j]));
  return init;
}

// Room for a copy of a range, from which its tiles merge back. It is taken before the first element
// moves, so a resource that refuses leaves the range as it was.
template <class Policy, class It>
class merge_buffer {
 public:
  merge_buffer(policy_base<Policy>& policy, It first, const tiles& cut)
      : first_{first}, room_(policy, first, cut.count > 1 ? cut.n : 0) {}

  // Returns what to read the range's positions from.
  value_t<It>* hold(std::int64_t from, std::int64_t to) {
    value_t<It>* const held = thrust::raw_pointer_cast(room_.data());
    thrust::copy(thrust::seq, ahead(first_, from), ahead(first_, to), held + from);
    return held;
  }

 private:
  It first_;
  thrust::detail::temporary_array<value_t<It>, Policy> room_;
};

// Calls sort(from, to) for each tile, and then merge(from, middle, to) for neighbours.
template <class Sort, class Merge>
void sort_tiles(const tiles& cut, const Sort& sort, const Merge& merge) {
  cut.for_each([&](std::int64_t j) { sort(cut.start(j), cut.start(j + 1)); });
  for (std::int64_t width = 1; width < cut.count; width *= 2) {
    const auto merge_pair = [&](std::int64_t j) {
      if (j + width < cut.count)
        merge(cut.start(j), cut.start(j + width), cut.start(j + 2 * width));
    };
    cut.for_each(merge_pair, 2 * width);
  }
}

template <class Policy, class It, class Less>
void stable_sort(policy_base<Policy>& policy, It first, It last, Less less) {
  if (last - first <= 0) return;
  const tiles cut{static_cast<std::int64_t>(last - first), omp_get_max_threads()};
  merge_buffer buffer{policy, first, cut};
  const auto sort = [&](std::int64_t from, std::int64_t to) {
    thrust::stable_sort(thrust::seq, ahead(first, from), ahead(first, to), less);
  };
  omp_overloads::sort_tiles(cut, sort,
                            [&](std::int64_t from, std::int64_t middle, std::int64_t to) {
                              auto* const x = buffer.hold(from, to);
                              thrust::merge(thrust::seq, x + from, x + middle, x + middle, x + to,
                                            ahead(first, from), less);
                            });
}

template <class Policy, class It, class Values, class Less>
void stable_sort_by_key(policy_base<Policy>& policy, It first, It last, Values values, Less less) {
  if (last - first <= 0) return;
  const tiles cut{static_cast<std::int64_t>(last - first), omp_get_max_threads()};
  merge_buffer key_buffer{policy, first, cut};
  merge_buffer value_buffer{policy, values, cut};
  const auto sort = [&](std::int64_t from, std::int64_t to) {
    thrust::stable_sort_by_key(thrust::seq, ahead(first, from), ahead(first, to),
                               ahead(values, from), less);
  };
  omp_overloads::sort_tiles(
      cut, sort, [&](std::int64_t from, std::int64_t middle, std::int64_t to) {
        auto* const k = key_buffer.hold(from, to);
        auto* const v = value_buffer.hold(from, to);
        thrust::merge_by_key(thrust::seq, k + from, k + middle, k + middle, k + to, v + from,
                             v + middle, ahead(first, from), ahead(values, from), less);
      });
}

// A scan that might throw runs on one thread, as all do in CCCL 3.0.
template <class It, class Out, class Op>
concept might_throw =
    !(thrust::is_contiguous_iterator_v<It> && thrust::is_contiguous_iterator_v<Out> &&
      std::is_arithmetic_v<value_t<It>> &&
      (plus_of<Op, value_t<It>> || std::is_nothrow_invocable_v<Op&, value_t<It>, value_t<It>>));

template <class Policy, class It, class Out, class Op>
  requires might_throw<It, Out, Op>
Out inclusive_scan(policy_base<Policy>& /*policy*/, It first, It last, Out out, Op op) {
  return thrust::inclusive_scan(thrust::seq, first, last, out, op);
}

template <class Policy, class It, class Out, class T, class Op>
  requires might_throw<It, Out, Op>
Out inclusive_scan(policy_base<Policy>& /*policy*/, It first, It last, Out out, T init, Op op) {
  return thrust::inclusive_scan(thrust::seq, first, last, out, init, op);
}

template <class Policy, class It, class Out, class T, class Op>
  requires might_throw<It, Out, Op>
Out exclusive_scan(policy_base<Policy>& /*policy*/, It first, It last, Out out, T init, Op op) {
  return thrust::exclusive_scan(thrust::seq, first, last, out, init, op);
}

}  // namespace thrand::detail::omp_overloads
