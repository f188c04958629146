#pragma once

#include <thrand/detail/distributions/count_limits.hpp>
#include <thrand/detail/distributions/support.hpp>
#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/distributions/distribution.hpp>

#ifdef __CUDA_ARCH__
#include <thrand/detail/math/cuda/whole_exponential.hpp>
#endif

namespace thrand {

/// The failures before the first success, as in `<random>`; NumPy counts one more. It is the whole
/// part of an exponential.
template <detail::integer T = int>
class geometric : public distribution_base<geometric<T>> {
 public:
  using result_type = T;
  using word_type = std::uint64_t;
  static constexpr bool outlasts_store = true;

  THRAND_DETAIL_INLINE geometric() : geometric{0.5} {}

  THRAND_DETAIL_INLINE explicit geometric(double p)
      : p_{p},
        scale_{detail::nan_if(problem(p), p < 1 ? detail::div(-1., detail::log1p(-p)) : 0)} {}

  THRAND_DETAIL_INLINE static const char* problem(double p) {
    if (detail::is_within(p, detail::least_geometric_p<T>, 1)) return nullptr;
    if (!detail::is_within(p, 0, 1) || p == 0)
      return "thrand::geometric: p must be above 0 and at most 1";
    return sizeof(T) == 8 ? "thrand::geometric: the mean (1 - p) / p" THRAND_DETAIL_MEAN
                          : "thrand::geometric: p is too small" THRAND_DETAIL_NO_FIT;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double p() const { return p_; }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
#ifdef __CUDA_ARCH__
    if (detail::can_estimate(scale_)) {
      const auto k = detail::whole_exponential(word, scale_);
      if (k.is_sure) return detail::saturate<T>(std::int64_t{k.value});
    }
#endif
    const double x = detail::mul(detail::standard_exponential(word), scale_);
    const T count = detail::saturate<T>(x);
    return detail::is_nan(scale_) ? detail::invalid_value<T>() : count;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return from_word(u.word<word_type>());
  }

  [[nodiscard]] THRAND_DETAIL_INLINE const char* unit_problem() const {
    if (p_ >= 1. / detail::most_values_from_cells) return nullptr;
    return THRAND_DETAIL_FEW_DIGITS "a geometric's p must be at least 2^-24";
  }

 private:
  double p_, scale_;
};

}  // namespace thrand
