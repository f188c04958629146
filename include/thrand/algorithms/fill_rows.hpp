#pragma once

#include <thrand/detail/algorithms/fill_tensor.hpp>
#include <thrand/detail/algorithms/row_keys.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <type_traits>
#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_rows_function {
  template <class Policy, class Keys, class Dist, class Matrix>
  void operator()(const thrust::execution_policy<Policy>& any, Keys&& keys, const Dist& dist,
                  Matrix&& matrix) const {
    if constexpr (detail::tensor_argument<Matrix> && detail::rank_of<Matrix> != 0) {
      Policy& exec = detail::policy_of(any);
      const detail::trace_range traced{"fill_rows"};
      const auto output = detail::output_tensor<Policy>(std::forward<Matrix>(matrix));
      auto each = detail::keys_of_rows<Policy>("thrand::fill_rows", std::forward<Keys>(keys),
                                               output.extents[0]);
      using values = decltype(make_random_iterator(each(0), dist));
      detail::check_in_reach<Policy, values>();
      if constexpr (detail::check_fill<decltype(each(0)), Dist,
                                       typename decltype(output)::value_type>() &&
                    detail::check_output<detail::value_of<values>, decltype(output.cells)>()) {
        if (output.empty()) return;
        auto from = detail::dense_strides(output.extents);
        from[0] = 0;
        detail::in_order order{exec};
        order.reads(each, dist).writes(output.cells);
        detail::store_rows(exec, detail::source_of_key<decltype(each), Dist>{each, dist},
                           detail::rows_of(output, 0, from, true),
                           detail::make_sink(output.cells.begin()));
      }
    } else {
      static_assert(detail::never<Matrix>,
                    "thrand: fill_rows needs an mdspan, or range | views::rows(columns)");
    }
  }
};

/// fill_rows(exec, keys, dist, matrix) fills row r as `fill` would under `keys[r]`. One key in
/// place of the range stands for `key.fold_in(r)`. In an mdspan of a higher rank, row r is all
/// elements whose first index is r.
inline constexpr fill_rows_function fill_rows;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
