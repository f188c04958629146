// Eigenvalues and eigenvectors of a symmetric matrix, by Jacobi's rotations: Golub and Van
// Loan, "Matrix computations", section 8.5. A library's would not give the same bits everywhere.
#pragma once

#include <thrand/detail/math/scalar.hpp>

namespace thrand::detail {

// A row-major matrix in memory of the caller's.
struct square_ref {
  double* entries;
  std::size_t size;

  THRAND_DETAIL_INLINE double* operator[](std::size_t row) const { return entries + row * size; }
};

// Leaves the eigenvalues on the diagonal of `a`, and their vectors in the columns of `vectors`.
THRAND_DETAIL_COLD inline void diagonalize(square_ref a, square_ref vectors) {
  const std::size_t n = a.size;
  THRAND_DETAIL_NO_UNROLL
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) vectors[i][j] = i == j ? 1 : 0;
  }
  // It converges quadratically, in about ten sweeps.
  bool rotated = true;
  for (int sweep = 0; sweep < 60 && rotated; ++sweep) {
    rotated = false;
    THRAND_DETAIL_NO_UNROLL
    for (std::size_t pair = 0; pair < n * n; ++pair) {
      const std::size_t p = pair / n;
      const std::size_t q = pair % n;
      const double off = a[p][q];
      if (q <= p || abs(off) <= mul(mul(sqrt(abs(a[p][p])), sqrt(abs(a[q][q]))), 0x1p-53)) continue;
      rotated = true;

      const double cotangent = div(sub(a[q][q], a[p][p]), add(off, off));  // of twice the angle
      const double size = div(1., add(abs(cotangent), sqrt(fma(cotangent, cotangent, 1.))));
      const double tangent = cotangent < 0 ? -size : size;
      const double cosine = div(1., sqrt(fma(tangent, tangent, 1.)));
      const auto rotate = [&](double& x, double& y) {
        const double old_x = x;
        x = mul(cosine, fma(-tangent, y, x));
        y = mul(cosine, fma(tangent, old_x, y));
      };
      THRAND_DETAIL_NO_UNROLL
      for (std::size_t i = 0; i < n; ++i) {
        rotate(vectors[i][p], vectors[i][q]);
        if (i == p || i == q) continue;
        rotate(a[i][p], a[i][q]);
        a[p][i] = a[i][p];
        a[q][i] = a[i][q];
      }
      a[p][p] = fma(-tangent, off, a[p][p]);
      a[q][q] = fma(tangent, off, a[q][q]);
      a[p][q] = a[q][p] = 0;
    }
  }
}

}  // namespace thrand::detail
