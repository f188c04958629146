#pragma once

#include <thrand/detail/distributions/multinomial_fork.hpp>

#include <cuda/std/array>

namespace thrand {

/// How many of n trials end in each of N outcomes. Each count is a binomial over the trials that
/// the counts before it left.
template <detail::integer T, std::size_t N>
class multinomial : public sampler_base<multinomial<T, N>, cuda::std::array<T, N>> {
  static_assert(N >= 1 && N <= 64, "thrand::multinomial has 1 to 64 outcomes");

 public:
  using vector = cuda::std::array<T, N>;
  using probabilities = cuda::std::array<double, N>;

  multinomial() = default;

  template <detail::integer Count>
  THRAND_DETAIL_INLINE multinomial(Count n, const probabilities& p)
      : multinomial::sampler_base{problem(n, p)}, n_{static_cast<double>(n)} {
    double later = 0;
    for (std::size_t i = N; i-- != 0;) {
      forks_[i] = detail::multinomial_fork::of(p[i], later);
      later = detail::add(later, p[i]);
    }
  }

  template <detail::integer Count>
  THRAND_DETAIL_INLINE static const char* problem(Count n, const probabilities& p) {
    if (!detail::is_count(n)) return "thrand::multinomial: n" THRAND_DETAIL_COUNT;
    if (!detail::fits<T>(n)) return "thrand::multinomial: n must fit the result type";
    double sum = -1;
    for (const double x : p) {
      if (!detail::is_scale(x)) return "thrand::multinomial: each probability must be from 0 to 1";
      sum = detail::add(sum, x);
    }
    if (detail::abs(sum) <= 1e-5) return nullptr;
    return "thrand::multinomial: the probabilities must sum to 1, within 1e-5";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T n() const { return static_cast<T>(n_); }

  template <class Generator>
  THRAND_DETAIL_INLINE vector sample(Generator& generator) const {
    vector counts{};
    double left = n_;
    THRAND_DETAIL_NO_UNROLL
    for (std::size_t i = 0; i + 1 < N && left > 0; ++i) {
      const double here = forks_[i](left, generator);
      counts[i] = static_cast<T>(here);
      left -= here;
    }
    counts[N - 1] = static_cast<T>(left);
    return counts;
  }

 private:
  double n_ = 0;
  detail::multinomial_fork forks_[N]{};
};

}  // namespace thrand
