/// @file
/// Shuffles of a matrix whose row r starts at first[r * leading_dimension]. Rows move as the
/// elements of a range of that many do under the same key, and the padding is left alone.
#pragma once

#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/shuffle_matrix.hpp>

#include <cstdint>
#include <optional>

namespace thrand {

struct shuffle_rows_copy_function {
  template <class Policy, detail::any_key Key, detail::random_access It, detail::random_access Out>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, It first, Out out,
                  std::int64_t rows, std::int64_t columns,
                  std::optional<std::int64_t> leading_dimension = {},
                  std::optional<std::int64_t> out_leading_dimension = {}) const {
    const detail::trace_range range{"shuffle_rows_copy"};
    const detail::matrix_shape shape{rows, columns, leading_dimension.value_or(columns)};
    const detail::matrix_shape out_shape{rows, columns,
                                         out_leading_dimension.value_or(shape.leading_dimension)};
    shape.check("thrand::shuffle_rows_copy");
    out_shape.check("thrand::shuffle_rows_copy");
    detail::require(!detail::overlap(first, shape.extent(), out, out_shape.extent()),
                    "thrand::shuffle_rows_copy: the output's span overlaps the input's");
    detail::shuffle_matrix<false>(detail::policy_of(exec), k, first, out, shape,
                                  out_shape.leading_dimension);
  }
};

/// shuffle_rows_copy(exec, key, first, out, rows, columns, leading_dimension = columns,
///                   out_leading_dimension = leading_dimension)
/// @see shuffle_rows.hpp
inline constexpr shuffle_rows_copy_function shuffle_rows_copy;

struct shuffle_rows_function {
  template <class Policy, detail::any_key Key, detail::random_access It>
  void operator()(const thrust::execution_policy<Policy>& exec, const Key& k, It first,
                  std::int64_t rows, std::int64_t columns,
                  std::optional<std::int64_t> leading_dimension = {}) const {
    detail::check_plain<detail::value_of<It>>();
    const detail::trace_range range{"shuffle_rows"};
    const detail::matrix_shape shape{rows, columns, leading_dimension.value_or(columns)};
    shape.check("thrand::shuffle_rows");
    detail::shuffle_matrix<true>(detail::policy_of(exec), k, first, first, shape,
                                 shape.leading_dimension);
  }
};

/// shuffle_rows(exec, key, first, rows, columns, leading_dimension = columns)
/// @see shuffle_rows.hpp
inline constexpr shuffle_rows_function shuffle_rows;

}  // namespace thrand
