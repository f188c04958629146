#pragma once

#include <thrand/detail/algorithms/random_vectors.hpp>
#include <thrand/detail/distributions/multinomial_fork.hpp>
#include <thrand/detail/runtime/scratch.hpp>

#include <cstdint>
#include <utility>

namespace thrand::detail {

// The last outcome needs no fork. Its place holds the sum of the row, or -1 for a bad probability.
template <class In>
struct find_forks {
  std::int64_t columns;
  matrix_cells<In> p;
  matrix_cells<multinomial_fork*> forks;

  THRAND_DETAIL_INLINE void operator()(std::int64_t row) const {
    double later = 0;
    bool are_good = true;
    for (std::int64_t i = columns; i-- != 0;) {
      const auto own = static_cast<double>(p(row, i));
      are_good &= is_scale(own);
      forks.set(row, i, multinomial_fork::of(own, later));
      later = add(later, own);
    }
    forks.set(row, columns - 1, multinomial_fork{are_good ? later : -1, false});
  }
};

template <class Key, class Out>
struct multinomial_row {
  static_assert(number<value_of<Out>>, "thrand::fill_multinomial: the output must be numbers");

  Key key;
  double trials;
  std::int64_t columns;
  matrix_cells<multinomial_fork*> forks;
  matrix_cells<Out> out;

  THRAND_DETAIL_INLINE void operator()(std::int64_t row) const {
    const double sum = forks(row, columns - 1).rarer;
    if (abs(sub(sum, 1.)) > 1e-5) {
      return spoil_row(
          out, row, columns,
          sum < 0
              ? "thrand::fill_multinomial: each probability of row {} must be from 0 to 1"
              : "thrand::fill_multinomial: the probabilities of row {} must sum to 1, within 1e-5");
    }
    row_words<Key> words{key, row};
    double left = trials;
    THRAND_DETAIL_NO_UNROLL
    for (std::int64_t i = 0; i < columns; ++i) {
      const double here = i + 1 < columns && left > 0 ? forks(row, i)(left, words) : left;
      out.set(row, i, static_cast<value_of<Out>>(here));
      left -= here;
    }
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_multinomial_function {
  template <class Policy, detail::any_key Key, detail::integer Count, class Probabilities,
            class Matrix>
  void operator()(const thrust::execution_policy<Policy>& any, const Key& k, Count n,
                  Probabilities&& p, Matrix&& matrix) const {
    Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"fill_multinomial"};
    detail::require(detail::is_count(n), "thrand::fill_multinomial: n" THRAND_DETAIL_COUNT);
    detail::with_vectors(
        "thrand::fill_multinomial", exec, k, std::forward<Probabilities>(p),
        std::forward<Matrix>(matrix), [&](auto extent, auto in, auto out) {
          detail::require(detail::can_hold<decltype(out.first)>(static_cast<std::int64_t>(n)),
                          "thrand::fill_multinomial: n must fit the type of the output");
          const std::int64_t sets = in.row_stride == 0 ? 1 : extent.rows;
          const detail::scratch<detail::multinomial_fork, Policy> room{exec, sets * extent.columns};
          const detail::matrix_cells<detail::multinomial_fork*> forks{room.data(),
                                                                      sets == 1 ? 0 : 1, sets};
          detail::for_each_index(exec, sets,
                                 detail::find_forks<decltype(in.first)>{extent.columns, in, forks});
          detail::for_each_index(exec, extent.rows,
                                 detail::multinomial_row<Key, decltype(out.first)>{
                                     k, static_cast<double>(n), extent.columns, forks, out});
        });
  }
};

/// fill_multinomial(exec, key, n, p, matrix) sets row r to element r of a thrand::multinomial with
/// as many outcomes as the matrix has columns. `p` is one range for all rows, or a matrix.
inline constexpr fill_multinomial_function fill_multinomial;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
