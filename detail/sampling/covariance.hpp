#pragma once

#include <thrand/detail/math/scalar.hpp>

#include <cstddef>
#include <cuda/std/array>
#include <cuda/std/limits>

namespace thrand::detail {

template <class T, std::size_t N>
using square_matrix = cuda::std::array<cuda::std::array<T, N>, N>;

// Sets `factor` to an F with F F' = covariance, or says why there is none. This is Cholesky's
// method on the correlations, with the largest pivot first, which lets it stop at a singular
// matrix's rank.
template <real T, std::size_t N>
THRAND_HOST_DEVICE const char* factorize(const square_matrix<T, N>& covariance,
                                         square_matrix<T, N>& factor) {
  const char* const indefinite =
      "thrand::multivariate_normal: the covariance must be positive semidefinite";
  // What rounding the entries to T can explain.
  constexpr double tolerance = 8.0 * N * cuda::std::numeric_limits<T>::epsilon();

  double deviation[N];
  for (std::size_t i = 0; i < N; ++i) {
    for (const T x : covariance[i]) {
      if (!is_finite(x)) return "thrand::multivariate_normal: the covariance must be finite";
    }
    if (covariance[i][i] < 0) return indefinite;
    deviation[i] = sqrt(double{covariance[i][i]});
  }

  double rest[N][N];
  for (std::size_t i = 0; i < N; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const double x = covariance[i][j];
      const double unit = mul(deviation[i], deviation[j]);
      if (abs(sub(x, double{covariance[j][i]})) > mul(unit, 1e-5)) {
        return "thrand::multivariate_normal: the covariance must be symmetric";
      }
      rest[i][j] = rest[j][i] = x == 0 ? 0 : div(x, unit);
    }
  }

  factor = {};
  for (std::size_t column = 0; column < N; ++column) {
    std::size_t pivot = 0;
    for (std::size_t i = 1; i < N; ++i) {
      // The margin keeps rounding from reordering variables that tie.
      if (rest[i][i] > mul(rest[pivot][pivot], 1.001)) pivot = i;
    }
    if (!(rest[pivot][pivot] > tolerance / 4)) break;

    const double root = sqrt(rest[pivot][pivot]);
    double loading[N];
    for (std::size_t i = 0; i < N; ++i) loading[i] = div(rest[i][pivot], root);
    for (std::size_t i = 0; i < N; ++i) {
      factor[i][column] = static_cast<T>(mul(loading[i], deviation[i]));
      for (std::size_t j = 0; j < N; ++j) rest[i][j] = fma(-loading[i], loading[j], rest[i][j]);
    }
  }

  for (const auto& row : rest) {
    for (const double x : row) {
      if (!(abs(x) <= tolerance)) return indefinite;
    }
  }
  return nullptr;
}

}  // namespace thrand::detail
