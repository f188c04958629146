// A factor F of a covariance C, with F F' = C. Only the lower triangle of C enters it.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/distributions/symmetric_eigen.hpp>
#include <thrand/detail/math/scalar.hpp>

#include <cuda/std/limits>

namespace thrand::detail {

// T is the type that the entries were rounded to.
template <real T>
class factorization {
 public:
  THRAND_HOST_DEVICE static constexpr std::size_t room_for(std::size_t n) {
    return 4 * n * (n + 1);
  }

  // For n variables, in `room_for(n)` zeros.
  THRAND_HOST_DEVICE factorization(std::size_t n, double* room)
      : n_{n},
        covariance_{room, n},
        rest_{covariance_[n], n},
        factor_{rest_[n], n},
        vectors_{factor_[n], n},
        deviation_{vectors_[n]},
        share_{deviation_ + n},
        cross_{share_ + n},
        pivots_{cross_ + n} {}

  // The caller sets the first, and `find` the second.
  [[nodiscard]] THRAND_HOST_DEVICE square_ref covariance() const { return covariance_; }
  [[nodiscard]] THRAND_HOST_DEVICE square_ref factor() const { return factor_; }

  // Says why there is no factor, or returns null.
  THRAND_HOST_DEVICE const char* find() {
    double largest = 0;
    for (std::size_t i = 0; i < n_; ++i) {
      for (std::size_t j = 0; j < n_; ++j) {
        if (!is_finite(covariance_[i][j]))
          return "thrand::multivariate_normal: the covariance must be finite";
      }
      deviation_[i] = sqrt(larger(entry(i, i), 0.));
      largest = larger(largest, abs(entry(i, i)));
    }
    for (std::size_t i = 0; i < n_; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const double gap = abs(sub(entry(i, j), covariance_[j][i]));
        if (gap > fma(unit(i, j), 1e-5, mul(largest, noise()))) {
          return "thrand::multivariate_normal: the covariance must be symmetric";
        }
      }
    }

    if (by_cholesky()) {
      if (rank_ < n_) add_remainder();
    } else if (!by_eigenvalues(largest)) {
      return "thrand::multivariate_normal: the covariance must be positive semidefinite";
    }
    return nullptr;
  }

 private:
  // What rounding can do to a correlation: that of the entries to T, or else that of Cholesky's
  // method, which leaves a smaller pivot with under three digits.
  [[nodiscard]] THRAND_HOST_DEVICE double rounding() const {
    return sizeof(T) == 4 ? mul(static_cast<double>(n_), 8 * 0x1p-23) : 1e-12;
  }

  // A covariance that is a difference of larger ones, as a posterior is, keeps their rounding
  // errors. Those grow with its size, and may take half of its digits: the root of epsilon.
  [[nodiscard]] THRAND_HOST_DEVICE double noise() const {
    const auto n = static_cast<double>(n_);
    return min_of(mul(mul(sizeof(T) == 4 ? 5e-7 : 1e-10, n), n), sizeof(T) == 4 ? 3.5e-4 : 1.5e-8);
  }

  [[nodiscard]] THRAND_HOST_DEVICE double entry(std::size_t i, std::size_t j) const {
    return i < j ? covariance_[j][i] : covariance_[i][j];
  }

  [[nodiscard]] THRAND_HOST_DEVICE double unit(std::size_t i, std::size_t j) const {
    return mul(deviation_[i], deviation_[j]);
  }

  // Cholesky's method on the correlations, with the largest pivot first, for as long as pivots
  // stand clear of rounding. It fails if more than rounding remains.
  THRAND_HOST_DEVICE bool by_cholesky() {
    for (std::size_t i = 0; i < n_; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        const double x = entry(i, j);
        if (abs(x) > mul(unit(i, j), 2.)) return false;
        rest_[i][j] = rest_[j][i] = x == 0 ? 0 : div(x, unit(i, j));
      }
    }
    for (; rank_ < n_; ++rank_) {
      std::size_t pivot = 0;
      for (std::size_t i = 1; i < n_; ++i) {
        // The margin keeps rounding from reordering variables that tie.
        if (rest_[i][i] > mul(rest_[pivot][pivot], 1.001)) pivot = i;
      }
      if (rest_[pivot][pivot] <= rounding() / 4) break;
      pivots_[rank_] = static_cast<double>(pivot);

      const double root = sqrt(rest_[pivot][pivot]);
      double* const loading = share_;
      for (std::size_t i = 0; i < n_; ++i) loading[i] = div(rest_[i][pivot], root);
      for (std::size_t i = 0; i < n_; ++i) {
        factor_[i][rank_] = mul(loading[i], deviation_[i]);
        for (std::size_t j = 0; j < n_; ++j)
          rest_[i][j] = fma(-loading[i], loading[j], rest_[i][j]);
      }
    }
    for (const double* x = rest_[0]; x != rest_[n_]; ++x) {
      if (!is_within(*x, -rounding(), rounding())) return false;
    }
    return true;
  }

  // What Cholesky's method leaves is small, but may be real: the steps of a walk whose start is
  // very uncertain. Rounding errors have eigenvalues of both signs, so those that stand well above
  // the most negative one become further columns.
  THRAND_DETAIL_COLD void add_remainder() {
    set_remainder();
    diagonalize(rest_, vectors_);
    double floor = 0;
    double greatest = 0;
    for (std::size_t i = 0; i < n_; ++i) {
      floor = larger(floor, mul(rest_[i][i], -2.));
      greatest = larger(greatest, rest_[i][i]);
    }
    // A singular matrix, written in decimal, stays singular.
    if (greatest <= 2 * cuda::std::numeric_limits<double>::epsilon()) return;
    THRAND_DETAIL_NO_UNROLL
    for (std::size_t j = 0; j < n_ && rank_ < n_; ++j) {
      if (rest_[j][j] <= floor) continue;
      const double root = sqrt(rest_[j][j]);
      for (std::size_t i = 0; i < n_; ++i) {
        factor_[i][rank_] = mul(mul(vectors_[i][j], root), deviation_[i]);
      }
      ++rank_;
    }
  }

  // The Schur complement of the pivots, free of the rounding errors that the method itself made.
  THRAND_HOST_DEVICE void set_remainder() {
    THRAND_DETAIL_NO_UNROLL
    for (std::size_t i = 0; i < n_; ++i) {
      THRAND_DETAIL_NO_UNROLL
      for (std::size_t j = 0; j <= i; ++j) {
        rest_[i][j] = rest_[j][i] = unit(i, j) == 0 ? 0 : div(residual(i, j), unit(i, j));
      }
    }
    // The same eliminations again, on rows and on columns, leave only what no pivot explains.
    THRAND_DETAIL_NO_UNROLL
    for (std::size_t column = 0; column < rank_; ++column) {
      const auto pivot = static_cast<std::size_t>(pivots_[column]);
      const double at_pivot = div(factor_[pivot][column], deviation_[pivot]);
      THRAND_DETAIL_NO_UNROLL
      for (std::size_t i = 0; i < n_; ++i) {
        share_[i] = deviation_[i] == 0 ? 0 : div(div(factor_[i][column], deviation_[i]), at_pivot);
        cross_[i] = fma(mul(share_[i], -0.5), rest_[pivot][pivot], rest_[i][pivot]);
      }
      THRAND_DETAIL_NO_UNROLL
      for (std::size_t i = 0; i < n_; ++i) {
        for (std::size_t j = 0; j <= i; ++j) {
          rest_[i][j] = rest_[j][i] =
              fma(-share_[i], cross_[j], fma(-cross_[i], share_[j], rest_[i][j]));
        }
      }
    }
  }

  // An entry of C - F F', as if in twice the precision: Ogita, Rump and Oishi, "Accurate sum and
  // dot product" (2005).
  [[nodiscard]] THRAND_HOST_DEVICE double residual(std::size_t i, std::size_t j) const {
    double sum = entry(i, j);
    double errors = 0;
    for (std::size_t column = 0; column < rank_; ++column) {
      const double term = mul(-factor_[i][column], factor_[j][column]);
      const double next = add(sum, term);
      const double taken = sub(next, sum);
      errors = add(errors, add(sub(sum, sub(next, taken)), sub(term, taken)));
      errors = add(errors, fma(-factor_[i][column], factor_[j][column], -term));
      sum = next;
    }
    return add(sum, errors);
  }

  // The factor of the nearest semidefinite matrix, if the negative eigenvalues are only noise
  // beside the greatest. `scale` is the size of the largest variance.
  THRAND_DETAIL_COLD bool by_eigenvalues(double scale) {
    THRAND_DETAIL_NO_UNROLL
    for (std::size_t i = 0; i < n_; ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        rest_[i][j] = rest_[j][i] = div(entry(i, j), scale);
        if (!is_within(rest_[i][j], -2, 2)) return false;
      }
    }
    diagonalize(rest_, factor_);
    double greatest = 0;
    for (std::size_t j = 0; j < n_; ++j) greatest = larger(greatest, rest_[j][j]);
    THRAND_DETAIL_NO_UNROLL
    for (std::size_t j = 0; j < n_; ++j) {
      if (rest_[j][j] < mul(greatest, -noise())) return false;
      const double root = mul(sqrt(larger(rest_[j][j], 0.)), sqrt(scale));
      for (std::size_t i = 0; i < n_; ++i) factor_[i][j] = mul(factor_[i][j], root);
    }
    return true;
  }

  std::size_t n_;
  square_ref covariance_;
  square_ref rest_;  // what the columns so far leave to explain
  square_ref factor_, vectors_;
  double *deviation_, *share_, *cross_, *pivots_;
  std::size_t rank_ = 0;  // the columns so far
};

}  // namespace thrand::detail
