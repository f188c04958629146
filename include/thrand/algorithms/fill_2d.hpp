#pragma once

#include <thrand/detail/algorithms/fill_tensor.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <thrust/execution_policy.h>

#include <cstdint>

namespace thrand {

struct fill_2d_function {
  template <class Policy, detail::any_key Key, distribution Dist, detail::random_access Out>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, const Dist& dist,
                  Out out, std::int64_t rows, std::int64_t columns,
                  std::int64_t leading_dimension) const {
    if constexpr (detail::gpu_policy<Policy>) detail::check_on_device<Out>();
    const detail::trace_range range{"fill_2d"};
    const detail::matrix_shape shape{rows, columns, leading_dimension};
    shape.check("thrand::fill_2d");
    if (shape.size() == 0) return;
    detail::in_order order{detail::policy_of(exec)};
    order.reads(k, dist);
    const detail::tensor<view<Out>, 2, true> matrix{
        {out, shape.extent()}, {rows, columns}, {leading_dimension, 1}};
    detail::store_block(detail::policy_of(exec), make_random_iterator(k, dist),
                        detail::rows_of(matrix, 0, {columns, 1}), out);
  }
};

/// fill_2d(exec, key, dist, out, rows, columns, leading_dimension) sets out[r * leading_dimension +
/// c] to element r * columns + c of the sequence, and leaves the padding alone. For a column-major
/// matrix, swap rows and columns.
inline constexpr fill_2d_function fill_2d;

}  // namespace thrand
