// Loops and scans over a function of the index, in stream order.
#pragma once

#include <thrand/detail/algorithms/scan_view.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cstdint>
#include <cuda/std/functional>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

using indices = thrust::counting_iterator<std::int64_t>;

template <class Policy, class F>
void for_each_index(const Policy& exec, std::int64_t n, const F& f) {
  detail::consume(detail::policy_of(exec), detail::make_source(indices{0}), n, call_sink<F>{{}, f});
}

template <class T>
struct set_entry {
  T* entries;
  T value;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const { entries[i] = value; }
};

template <class Policy, class T>
void set_all(const Policy& exec, T* entries, std::int64_t n, T value = {}) {
  detail::for_each_index(exec, n, set_entry<T>{entries, value});
}

// out[i] = f(0) + ... + f(i)
template <class F, class T>
void running_sums(const exec_policy& exec, std::int64_t n, const F& f, T* out) {
  detail::scan_view<scan_kind::inclusive, T>(
      exec, view{thrust::make_transform_iterator(indices{0}, f), n}, views::counted(out, n), {},
      cuda::std::plus<>{}, nullptr);
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
