#pragma once

#include <thrand/detail/distributions/covariance.hpp>
#include <thrand/detail/distributions/variates.hpp>

#include <cuda/std/array>

namespace thrand {

/// mean + F z, for standard normals z and a factor F of the covariance, which may be singular, or
/// indefinite by rounding.
template <detail::real T, std::size_t N>
class multivariate_normal : public sampler_base<multivariate_normal<T, N>, cuda::std::array<T, N>> {
  static_assert(N >= 1 && N <= 32, "thrand::multivariate_normal has 1 to 32 dimensions");

 public:
  using vector = cuda::std::array<T, N>;
  using matrix = cuda::std::array<vector, N>;

  THRAND_DETAIL_INLINE multivariate_normal() {
    for (std::size_t i = 0; i < N; ++i) factor_[i][i] = 1;
  }

  THRAND_DETAIL_INLINE multivariate_normal(const vector& mean, const matrix& covariance)
      : multivariate_normal{mean, covariance, matrix{}} {}

  /// For `{{0, 0}, {{1, 0.5}, {0.5, 1}}}`, which nested arrays would want more braces for.
  THRAND_DETAIL_INLINE multivariate_normal(const vector& mean, const T (&covariance)[N][N])
      : multivariate_normal{mean, as_matrix(covariance)} {}

  THRAND_DETAIL_INLINE static const char* problem(const vector& mean, const matrix& covariance) {
    matrix factor;
    return set_up(mean, covariance, factor);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE const vector& mean() const { return mean_; }

  template <class Generator>
  THRAND_DETAIL_INLINE vector sample(Generator& generator) const {
    vector x = mean_;
    THRAND_DETAIL_UNROLL
    for (std::size_t j = 0; j < N; ++j) {
      const T z = detail::next_normal<T>(generator);
      THRAND_DETAIL_UNROLL
      for (std::size_t i = 0; i < N; ++i) x[i] = detail::fma(factor_[i][j], z, x[i]);
    }
    return x;
  }

 private:
  THRAND_DETAIL_INLINE multivariate_normal(const vector& mean, const matrix& covariance,
                                           matrix factor)
      : multivariate_normal::sampler_base{set_up(mean, covariance, factor)},
        mean_{mean},
        factor_{factor} {}

  THRAND_DETAIL_INLINE static matrix as_matrix(const T (&rows)[N][N]) {
    matrix copy;
    memcpy(&copy, rows, sizeof copy);
    return copy;
  }

  THRAND_DETAIL_INLINE static const char* set_up(const vector& mean, const matrix& covariance,
                                                 matrix& factor) {
    for (const T x : mean) {
      if (!detail::is_location(x))
        return "thrand::multivariate_normal: each mean" THRAND_DETAIL_LOCATION;
    }
    double room[detail::factorization<T>::room_for(N)]{};
    detail::factorization<T> work{N, room};
    for (std::size_t i = 0; i < N * N; ++i) work.covariance().entries[i] = covariance[i / N][i % N];
    const char* const message = work.find();
    for (std::size_t i = 0; i < N * N && message == nullptr; ++i) {
      factor[i / N][i % N] = static_cast<T>(work.factor().entries[i]);
    }
    return message;
  }

  vector mean_{};
  matrix factor_{};
};

}  // namespace thrand
