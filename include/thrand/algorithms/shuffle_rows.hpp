/// @file
/// Shuffles of a matrix whose row r starts at first[r * leading_dimension]. Rows move as the
/// elements of a range of that many do under the same key, and the padding is left alone. A range
/// may stand for `first` or `out`, and must then hold the whole matrix.
#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/shuffle_matrix.hpp>

#include <cstdint>
#include <optional>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class Policy, class Matrix>
auto matrix_for(Matrix&& matrix, const matrix_shape& shape) {
  const auto cells = detail::output_for<Policy>(std::forward<Matrix>(matrix), 0, shape.extent());
  require(cells.size() >= shape.extent(),
          "thrand: the range is too short for its rows and columns");
  return cells;
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct shuffle_rows_copy_function {
  template <class Policy, detail::any_key Key, class Matrix, class Out>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, Matrix&& matrix,
                  Out&& out, std::int64_t rows, std::int64_t columns,
                  std::optional<std::int64_t> leading_dimension = {},
                  std::optional<std::int64_t> out_leading_dimension = {}) const {
    const detail::trace_range range{"shuffle_rows_copy"};
    const detail::matrix_shape shape{rows, columns, leading_dimension.value_or(columns)};
    const detail::matrix_shape out_shape{rows, columns,
                                         out_leading_dimension.value_or(shape.leading_dimension)};
    shape.check("thrand::shuffle_rows_copy");
    out_shape.check("thrand::shuffle_rows_copy");
    const auto input = detail::matrix_for<Policy>(std::forward<Matrix>(matrix), shape);
    const auto output = detail::output_for<Policy>(std::forward<Out>(out), out_shape.extent());
    detail::require(
        !detail::overlap(input.begin(), shape.extent(), output.begin(), out_shape.extent()),
        "thrand::shuffle_rows_copy: the output's span overlaps the input's");
    detail::in_order order{detail::policy_of(exec)};
    order.reads(input).writes(output);
    detail::shuffle_matrix<false>(detail::policy_of(exec), k, input.begin(), output.begin(), shape,
                                  out_shape.leading_dimension);
  }
};

/// shuffle_rows_copy(exec, key, first, out, rows, columns, leading_dimension = columns,
///                   out_leading_dimension = leading_dimension)
/// @see shuffle_rows.hpp
inline constexpr shuffle_rows_copy_function shuffle_rows_copy;

struct shuffle_rows_function {
  template <class Policy, detail::any_key Key, class Matrix>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, Matrix&& matrix,
                  std::int64_t rows, std::int64_t columns,
                  std::optional<std::int64_t> leading_dimension = {}) const {
    const detail::trace_range range{"shuffle_rows"};
    const detail::matrix_shape shape{rows, columns, leading_dimension.value_or(columns)};
    shape.check("thrand::shuffle_rows");
    const auto cells = detail::matrix_for<Policy>(std::forward<Matrix>(matrix), shape);
    detail::check_plain<typename decltype(cells)::value_type>();
    detail::in_order order{detail::policy_of(exec)};
    order.writes(cells);
    detail::shuffle_matrix<true>(detail::policy_of(exec), k, cells.begin(), cells.begin(), shape,
                                 shape.leading_dimension);
  }
};

/// shuffle_rows(exec, key, first, rows, columns, leading_dimension = columns)
/// @see shuffle_rows.hpp
inline constexpr shuffle_rows_function shuffle_rows;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
