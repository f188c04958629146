#pragma once

#include <thrand/algorithms/covariance_factor.hpp>
#include <thrand/detail/algorithms/random_vectors.hpp>
#include <thrand/detail/distributions/variates.hpp>

#include <cstdint>
#include <cuda/cmath>
#include <stdexcept>
#include <string>
#include <utility>

namespace thrand::detail {

// A thread computes as much of a row as its registers hold, and draws all the row's normals for
// that. Neighbouring threads take neighbouring rows, and so read the same entries of the factor.
template <class T, int Group, class Key, class In, class Out>
struct correlated_row_part {
  static constexpr int length = 128 / sizeof(T);

  Key key;
  divisor rows;
  int columns;
  const T* factor;
  matrix_cells<In> means;
  matrix_cells<Out> out;

  THRAND_DETAIL_INLINE void operator()(std::int64_t number) const {
    const auto place = rows.divide(static_cast<std::uint64_t>(number));
    const auto row = static_cast<std::int64_t>(place.remainder);
    const auto first = static_cast<int>(place.quotient) * length;
    const int size = min_of(columns - first, length);
    T x[length]{};
    bool are_good = true;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < length; ++i) {
      if (i < size) x[i] = static_cast<T>(means(row, first + i));
      are_good &= is_location(x[i]);
    }
    if (!are_good)
      report_fault("thrand::fill_multivariate_normal: each mean of row {}" THRAND_DETAIL_LOCATION,
                   row);

    row_words<Key> words{key, row};
    const T* column = factor + first;
    THRAND_DETAIL_NO_UNROLL
    for (int j = 0; j < columns; ++j, column += cuda::round_up(columns, Group)) {
      const T z = next_normal<T>(words);
      const auto* const entries = static_cast<const T*>(__builtin_assume_aligned(column, 16));
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < length; ++i) {
        if (i % Group == 0 && i >= size) break;
        x[i] = fma(entries[i], z, x[i]);
      }
    }
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < length; ++i) {
      if (i < size) out.set(row, first + i, are_good ? x[i] : not_a_number<T>());
    }
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_multivariate_normal_function {
  template <detail::any_key Key, class Means, class T, class Matrix>
  void operator()(const exec_policy& exec, const Key& k, Means&& mean,
                  const covariance_factor<T>& factor, Matrix&& matrix) const {
    const detail::trace_range traced{"fill_multivariate_normal"};
    detail::in_order order{exec};
    order.reads(factor.columns_);
    detail::with_vectors(
        "thrand::fill_multivariate_normal", exec, k, std::forward<Means>(mean),
        std::forward<Matrix>(matrix), [&](auto extent, auto in, auto out) {
          static_assert(
              !detail::drops_fractions<T, detail::value_of<decltype(out.first)>>,
              "thrand::fill_multivariate_normal: integers would drop the fraction of each draw");
          if (factor.size() != extent.columns) {
            throw std::invalid_argument{"thrand::fill_multivariate_normal: the covariance has " +
                                        std::to_string(factor.size()) +
                                        " dimensions, and the output has " +
                                        std::to_string(extent.columns) + " columns"};
          }
          using draw = detail::correlated_row_part<T, covariance_factor<T>::group, Key,
                                                   decltype(in.first), decltype(out.first)>;
          detail::for_each_index(exec, extent.rows * cuda::ceil_div(extent.columns, draw::length),
                                 draw{k,
                                      {static_cast<std::uint64_t>(extent.rows)},
                                      static_cast<int>(extent.columns),
                                      factor.columns_.data(),
                                      in,
                                      out});
        });
  }
};

/// fill_multivariate_normal(exec, key, mean, factor, matrix) sets row r to element r of a
/// thrand::multivariate_normal with as many dimensions as the matrix has columns. `mean` is one
/// range for all rows, or a matrix. `factor` is a covariance_factor.
inline constexpr fill_multivariate_normal_function fill_multivariate_normal;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
