#pragma once

#include <thrand/detail/algorithms/random_vectors.hpp>
#include <thrand/detail/distributions/urn.hpp>

#include <cstdint>
#include <utility>

namespace thrand::detail {

template <class Key, class In, class Out>
struct urn_row {
  static_assert(integer<value_of<In>> && number<value_of<Out>>,
                "thrand::fill_multivariate_hypergeometric: the colors must be integers, and the "
                "output numbers");

  Key key;
  std::int64_t drawn, columns;
  matrix_cells<In> colors;
  matrix_cells<Out> out;

  THRAND_DETAIL_INLINE void operator()(std::int64_t row) const {
    urn left{0, drawn};
    for (std::int64_t i = 0; i < columns; ++i) left.items = urn::joined(left.items, colors(row, i));
    if (left.items < drawn) {
      return spoil_row(
          out, row, columns,
          left.items < 0
              ? "thrand::fill_multivariate_hypergeometric: the colors of row {} and their "
                "sum" THRAND_DETAIL_COUNT
              : "thrand::fill_multivariate_hypergeometric: row {} has fewer items than are drawn");
    }
    row_words<Key> words{key, row};
    THRAND_DETAIL_NO_UNROLL
    for (std::int64_t i = 0; i < columns; ++i) {
      const auto size = static_cast<std::int64_t>(colors(row, i));
      out.set(row, i, static_cast<value_of<Out>>(left.take(size, words)));
    }
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_multivariate_hypergeometric_function {
  template <class Policy, detail::any_key Key, class Colors, detail::integer Count, class Matrix>
  void operator()(const thrust::execution_policy<Policy>& any, const Key& k, Colors&& colors,
                  Count drawn, Matrix&& matrix) const {
    const Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"fill_multivariate_hypergeometric"};
    detail::require(
        detail::is_count(drawn),
        "thrand::fill_multivariate_hypergeometric: the number drawn" THRAND_DETAIL_COUNT);
    const auto count = static_cast<std::int64_t>(drawn);
    detail::with_vectors(
        "thrand::fill_multivariate_hypergeometric", exec, k, std::forward<Colors>(colors),
        std::forward<Matrix>(matrix), [&](auto extent, auto in, auto out) {
          detail::require(detail::can_hold<decltype(out.first)>(count),
                          "thrand::fill_multivariate_hypergeometric: the number drawn must fit the "
                          "type of the output");
          using draw = detail::urn_row<Key, decltype(in.first), decltype(out.first)>;
          detail::for_each_index(exec, extent.rows, draw{k, count, extent.columns, in, out});
        });
  }
};

/// fill_multivariate_hypergeometric(exec, key, colors, drawn, matrix) sets row r to element r of a
/// thrand::multivariate_hypergeometric with as many colors as the matrix has columns. `colors` is
/// one range for all rows, or a matrix.
inline constexpr fill_multivariate_hypergeometric_function fill_multivariate_hypergeometric;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
