#pragma once

#include <thrand/detail/algorithms/random_vectors.hpp>
#include <thrand/detail/distributions/standard_gamma.hpp>
#include <thrand/detail/distributions/support.hpp>

#include <cstdint>
#include <cuda/std/limits>
#include <utility>

namespace thrand::detail {

// A row is too long for registers, so its gammas are drawn again for each pass over them.
template <class Key, class In, class Out>
struct dirichlet_row {
  using real_type = value_of<Out>;
  static_assert(real<real_type>, "thrand::fill_dirichlet: the output must be floats or doubles");

  Key key;
  std::int64_t columns;
  matrix_cells<In> alphas;
  matrix_cells<Out> out;

  THRAND_DETAIL_INLINE void operator()(std::int64_t row) const {
    const auto alpha = [&](std::int64_t i) { return static_cast<real_type>(alphas(row, i)); };
    std::int64_t present = 0;
    bool are_good = true;
    bool has_plain = false;  // a gamma whose exponent is 0, which is the greatest there can be
    for (std::int64_t i = 0; i < columns; ++i) {
      are_good &= is_positive_or_zero(alpha(i));
      present += is_zero(alpha(i)) ? 0 : 1;
      has_plain |= alpha(i) >= 1;
    }
    if (!are_good || present == 0) {
      return spoil_row(out, row, columns,
                       are_good
                           ? "thrand::fill_dirichlet: all alphas of row {} are 0"
                           : "thrand::fill_dirichlet: each alpha of row {}" THRAND_DETAIL_POSITIVE
                                 THRAND_DETAIL_OR_ZERO);
    }

    enum : std::uint8_t { finds_top, adds, writes };
    real_type top = has_plain ? 0 : cuda::std::numeric_limits<real_type>::lowest();
    real_type sum = 0;
    THRAND_DETAIL_NO_UNROLL
    for (int pass = has_plain ? adds : finds_top; pass <= writes; ++pass) {
      row_words<Key> words{key, row};
      THRAND_DETAIL_NO_UNROLL
      for (std::int64_t i = 0; i < columns; ++i) {
        auto draw = standard_gamma<real_type>{abs(alpha(i))}(words);
        if (pass == finds_top) {
          top = larger(top, draw.exponent);
          continue;
        }
        draw.exponent = sub(draw.exponent, top);
        if (pass == adds) {
          sum = add(sum, draw.value());
        } else {
          const real_type share = present == 1 ? 1 : keep_inside_unit((draw / sum).value());
          out.set(row, i, is_zero(alpha(i)) ? 0 : share);
        }
      }
    }
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_dirichlet_function {
  template <class Policy, detail::any_key Key, class Alphas, class Matrix>
  void operator()(const thrust::execution_policy<Policy>& any, const Key& k, Alphas&& alpha,
                  Matrix&& matrix) const {
    const Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"fill_dirichlet"};
    detail::with_vectors(
        "thrand::fill_dirichlet", exec, k, std::forward<Alphas>(alpha),
        std::forward<Matrix>(matrix), [&](auto extent, auto in, auto out) {
          using draw = detail::dirichlet_row<Key, decltype(in.first), decltype(out.first)>;
          detail::for_each_index(exec, extent.rows, draw{k, extent.columns, in, out});
        });
  }
};

/// fill_dirichlet(exec, key, alpha, matrix) sets row r to element r of a thrand::dirichlet with as
/// many shares as the matrix has columns. `alpha` is one range for all rows, or a matrix.
inline constexpr fill_dirichlet_function fill_dirichlet;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
