#pragma once

#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand {

/// The waiting time at rate lambda, by inversion. It reaches 22.8 / lambda in float and 45 /
/// lambda in double, and is zero only for an infinite lambda.
template <detail::real T = float>
class exponential : public distribution_base<exponential<T>> {
 public:
  using result_type = T;
  using word_type = detail::word_for<T>;
  static constexpr bool on_lanes = true;
  static constexpr bool outlasts_store = true;

  exponential() = default;

  THRAND_DETAIL_INLINE explicit exponential(T lambda)
      : lambda_{lambda}, mean_{detail::div(T{1}, detail::nan_if(problem(lambda), lambda))} {}

  THRAND_DETAIL_INLINE static const char* problem(T lambda) {
    if (detail::is_positive_or_infinite(lambda)) return nullptr;
    return "thrand::exponential: lambda" THRAND_DETAIL_POSITIVE THRAND_DETAIL_OR_INFINITE;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T lambda() const { return lambda_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
  [[nodiscard]] THRAND_DETAIL_INLINE auto from_word(const Word& word) const {
    using detail::mul;
    const auto e = detail::standard_exponential(word);
    return mul(e, decltype(e){mean_});
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return from_word(u.word<word_type>());
  }

 private:
  T lambda_ = 1;
  T mean_ = 1;
};

template <class... Number>
exponential(Number...) -> exponential<detail::real_among<Number...>>;

}  // namespace thrand
