#pragma once

#include <thrand/detail/distributions/standard_gamma.hpp>
#include <thrand/detail/distributions/support.hpp>

#include <cuda/std/array>

namespace thrand {

/// N shares that sum to 1 but for rounding: gammas of shapes alpha, over their sum. A share is 0
/// only if its alpha is, and 1 only if all other alphas are 0.
template <detail::real T, std::size_t N>
class dirichlet : public sampler_base<dirichlet<T, N>, cuda::std::array<T, N>> {
  static_assert(N >= 1 && N <= 64, "thrand::dirichlet has 1 to 64 shares");

 public:
  using vector = cuda::std::array<T, N>;

  THRAND_DETAIL_INLINE dirichlet() {
    for (auto& gamma : gammas_) gamma = detail::standard_gamma<T>{1};
  }

  THRAND_DETAIL_INLINE explicit dirichlet(const vector& alpha)
      : dirichlet::sampler_base{problem(alpha)} {
    for (std::size_t i = 0; i < N; ++i) {
      gammas_[i] = detail::standard_gamma<T>{detail::abs(alpha[i])};
      if (detail::is_zero(alpha[i])) present_ ^= std::uint64_t{1} << i;
    }
  }

  THRAND_DETAIL_INLINE static const char* problem(const vector& alpha) {
    bool any = false;
    for (const T x : alpha) {
      if (!detail::is_positive_or_zero(x)) {
        return "thrand::dirichlet: each alpha" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_ZERO;
      }
      any |= x > 0;
    }
    return any ? nullptr : "thrand::dirichlet: at least one alpha must be above 0";
  }

  template <class Generator>
  THRAND_DETAIL_INLINE vector sample(Generator& generator) const {
    // Scaled by the greatest exponent, they cannot all underflow. That of a zero alpha is
    // -infinity.
    detail::wide_real<T> draws[N];
    T top = cuda::std::numeric_limits<T>::lowest();
    THRAND_DETAIL_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      draws[i] = gammas_[i](generator);
      top = detail::larger(top, draws[i].exponent);
    }
    T sum = 0;
    THRAND_DETAIL_UNROLL
    for (auto& draw : draws) {
      draw.exponent = detail::sub(draw.exponent, top);
      sum = detail::add(sum, draw.value());
    }
    vector shares;
    THRAND_DETAIL_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      shares[i] = detail::keep_inside_unit((draws[i] / sum).value());
      if ((present_ >> i & 1) == 0) shares[i] = 0;
      if (present_ == std::uint64_t{1} << i) shares[i] = 1;
    }
    return shares;
  }

 private:
  detail::standard_gamma<T> gammas_[N];
  std::uint64_t present_ = ~std::uint64_t{0} >> (64 - N);  // a bit for each alpha above 0
};

}  // namespace thrand
