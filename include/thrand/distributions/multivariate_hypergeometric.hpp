#pragma once

#include <thrand/detail/distributions/urn.hpp>

#include <cuda/std/array>

namespace thrand {

/// How many items of each of N colors are among `drawn` that are taken without replacement. Each
/// count is a hypergeometric over what the counts before it left.
template <detail::integer T, std::size_t N>
class multivariate_hypergeometric
    : public sampler_base<multivariate_hypergeometric<T, N>, cuda::std::array<T, N>> {
  static_assert(N >= 1 && N <= 64, "thrand::multivariate_hypergeometric has 1 to 64 colors");

 public:
  using vector = cuda::std::array<T, N>;
  using sizes = cuda::std::array<std::int64_t, N>;

  multivariate_hypergeometric() = default;

  template <detail::integer Count>
  THRAND_DETAIL_INLINE multivariate_hypergeometric(const sizes& colors, Count drawn)
      : multivariate_hypergeometric::sampler_base{problem(colors, drawn)},
        colors_{colors},
        total_{total_of(colors)},
        drawn_{static_cast<std::int64_t>(drawn)} {}

  template <detail::integer Count>
  THRAND_DETAIL_INLINE static const char* problem(const sizes& colors, Count drawn) {
    const std::int64_t total = total_of(colors);
    if (total < 0)
      return "thrand::multivariate_hypergeometric: the colors and their sum" THRAND_DETAIL_COUNT;
    if (static_cast<std::uint64_t>(drawn) > static_cast<std::uint64_t>(total)) {
      return "thrand::multivariate_hypergeometric: the number drawn must be from 0 to the sum of "
             "the colors";
    }
    if (detail::fits<T>(drawn)) return nullptr;
    return "thrand::multivariate_hypergeometric: the number drawn must fit the result type";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE const sizes& colors() const { return colors_; }
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t drawn() const { return drawn_; }

  template <class Generator>
  THRAND_DETAIL_INLINE vector sample(Generator& generator) const {
    vector counts{};
    detail::urn left{total_, drawn_};
    THRAND_DETAIL_NO_UNROLL
    for (std::size_t i = 0; i < N; ++i)
      counts[i] = static_cast<T>(left.take(colors_[i], generator));
    return counts;
  }

 private:
  THRAND_DETAIL_INLINE static std::int64_t total_of(const sizes& colors) {
    std::int64_t total = 0;
    for (const std::int64_t size : colors) total = detail::urn::joined(total, size);
    return total;
  }

  sizes colors_{};
  std::int64_t total_ = 0;
  std::int64_t drawn_ = 0;
};

}  // namespace thrand
