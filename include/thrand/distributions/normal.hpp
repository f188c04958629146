#pragma once

#include <thrand/detail/math/standard_normal.hpp>
#include <thrand/detail/require.hpp>
#include <thrand/distributions/distribution.hpp>

#include <concepts>

namespace thrand {

// fma(stddev, z, mean) for a standard normal z, so one key gives common random numbers for all
// parameters. A float z inverts the distribution function and reaches 6.33. A double z comes from
// the Box-Muller transform and reaches 9.41.
template <detail::real T = float>
class normal : public distribution_base<normal<T>> {
 public:
  using result_type = T;
  using word_type = typename detail::float_format<T>::bits;
  static constexpr bool on_lanes = true;

  normal() = default;

  THRAND_INLINE normal(T mean, T stddev) : mean_{mean}, stddev_{stddev} {
    detail::require(detail::is_finite(mean), "thrand::normal: mean must be finite");
    detail::require(detail::is_finite(stddev) && stddev >= 0,
                    "thrand::normal: stddev must be finite and not negative");
    detail::require(detail::is_finite(detail::fma(stddev, T{10}, detail::abs(mean))),
                    "thrand::normal: |mean| + 10 stddev overflows");
  }

  [[nodiscard]] THRAND_INLINE T mean() const { return mean_; }
  [[nodiscard]] THRAND_INLINE T stddev() const { return stddev_; }

  THRAND_ANY_SPACE
  template <class Word>
    requires std::same_as<T, float>
  [[nodiscard]] THRAND_INLINE auto from_word(const Word& word) const {
    return scaled(detail::normal_by_inversion(word));
  }

  THRAND_ANY_SPACE
  template <class Word>
    requires std::same_as<T, double>
  [[nodiscard]] THRAND_INLINE auto from_words(const Word& first, const Word& second) const {
    auto z = detail::normals_by_box_muller(first, second);
    z[0] = scaled(z[0]);
    z[1] = scaled(z[1]);
    return z;
  }

 private:
  THRAND_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_INLINE V scaled(const V& z) const {
    using detail::fma;
    return fma(V{stddev_}, z, V{mean_});
  }

  T mean_ = 0;
  T stddev_ = 1;
};

}  // namespace thrand
