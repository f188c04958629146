#pragma once

#include <thrand/detail/math/standard_normal.hpp>
#include <thrand/distributions/distribution.hpp>
#include <thrand/half.hpp>

namespace thrand {

/// fma(stddev, z, mean) for a standard normal z, so one key gives common random numbers for all
/// parameters. A float z inverts the distribution function and reaches 6.33. A double z comes from
/// the Box-Muller transform and reaches 9.41.
template <class T = float>
  requires detail::real<T> || std::same_as<T, half> || std::same_as<T, bfloat16>
class normal : public distribution_base<normal<T>> {
 public:
  using result_type = T;
  using word_type = typename detail::float_format<T>::bits;
  /// A kernel may pass `from_word` its own copy of this.
  using table = detail::normal_table;
  static constexpr bool on_lanes = true;
  static constexpr bool outlasts_store = true;

  normal() = default;

  THRAND_DETAIL_INLINE explicit normal(T mean) : normal{mean, 1} {}

  THRAND_DETAIL_INLINE normal(T mean, T stddev)
      : mean_{mean}, stddev_{detail::nan_if(problem(mean, stddev), stddev)} {}

  THRAND_DETAIL_INLINE static const char* problem(T mean, T stddev = 1) {
    if (!detail::is_finite(mean)) return "thrand::normal: mean must be finite";
    if (!detail::is_finite(stddev) || stddev < 0) {
      return "thrand::normal: stddev must be finite and not negative";
    }
    if (!detail::is_finite(detail::fma(stddev, T{10}, detail::abs(mean)))) {
      return "thrand::normal: |mean| + 10 stddev overflows";
    }
    return nullptr;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T mean() const { return mean_; }
  [[nodiscard]] THRAND_DETAIL_INLINE T stddev() const { return stddev_; }

  THRAND_DETAIL_ANY_SPACE
  template <class Word, class Rows = detail::global_table<table>>
    requires std::same_as<T, float>
  [[nodiscard]] THRAND_DETAIL_INLINE auto from_word(const Word& word, Rows rows = {}) const {
    return scaled(detail::normal_by_inversion(word, rows));
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Word>
    requires std::same_as<T, double>
  [[nodiscard]] THRAND_DETAIL_INLINE auto from_words(const Word& first, const Word& second) const {
    auto z = detail::normals_by_box_muller(first, second);
    z[0] = scaled(z[0]);
    z[1] = scaled(z[1]);
    return z;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    if constexpr (std::same_as<T, float>) {
      return from_word(u.digits);
    } else {
      const double p = u;
      return scaled(detail::quantile_from_log(p, detail::log_of_normal(detail::spread_of(p))));
    }
  }

 private:
  THRAND_DETAIL_ANY_SPACE
  template <class V>
  [[nodiscard]] THRAND_DETAIL_INLINE V scaled(const V& z) const {
    using detail::fma;
    return fma(V{stddev_}, z, V{mean_});
  }

  T mean_ = 0;
  T stddev_ = 1;
};

/// The float draw, rounded to nearest. The parameters stay floats.
template <int ExponentBits>
class normal<basic_half<ExponentBits>>
    : public distribution_base<normal<basic_half<ExponentBits>>> {
 public:
  using result_type = basic_half<ExponentBits>;
  using word_type = std::uint32_t;
  using table = detail::normal_table;
  static constexpr bool outlasts_store = true;

  normal() = default;

  THRAND_DETAIL_INLINE explicit normal(float mean) : normal{mean, 1} {}

  THRAND_DETAIL_INLINE normal(float mean, float stddev)
      : wide_{mean, detail::nan_if(problem(mean, stddev), stddev)} {}

  THRAND_DETAIL_INLINE static const char* problem(float mean, float stddev = 1) {
    if (const char* const message = normal<float>::problem(mean, stddev)) return message;
    const float reach = result_type{detail::fma(stddev, 7.f, detail::abs(mean))};
    return detail::is_finite(reach) ? nullptr : "thrand::normal: |mean| + 7 stddev overflows";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE float mean() const { return wide_.mean(); }
  [[nodiscard]] THRAND_DETAIL_INLINE float stddev() const { return wide_.stddev(); }

  THRAND_DETAIL_ANY_SPACE
  template <class Rows = detail::global_table<table>>
  [[nodiscard]] THRAND_DETAIL_INLINE result_type from_word(word_type word, Rows rows = {}) const {
    return wide_.from_word(word, rows);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE result_type from_unit(detail::unit_cell u) const {
    return wide_.from_unit(u);
  }

 private:
  normal<float> wide_;
};

template <class... Number>
normal(Number...) -> normal<detail::real_among<Number...>>;

}  // namespace thrand
