#pragma once

#include <thrand/detail/math/number.hpp>
#include <thrand/detail/views/element_call.hpp>
#include <thrand/detail/views/stage.hpp>
#include <thrand/distributions/bernoulli.hpp>
#include <thrand/distributions/bits.hpp>
#include <thrand/random/random_iterator.hpp>
#include <thrand/views/zip.hpp>

#include <cstdint>
#include <cuda/std/tuple>
#include <type_traits>

namespace thrand {
namespace detail {

template <class T, class Key>
struct stochastic_step;

// It rounds away from zero if a Bernoulli draw is true, whose p is what rounding towards zero would
// drop, as a share of the gap.
template <int ExponentBits, class Key>
struct stochastic_step<basic_half<ExponentBits>, Key> {
  using format = half_format<ExponentBits>;

  Key key;

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE basic_half<ExponentBits> apply(
      const cuda::std::tuple<float, std::uint16_t, std::int64_t>& element) const {
    const auto [x, word, index] = element;
    const std::uint32_t size = magnitude_bits(x);
    // The result in fixed point, with 16 digits after the point.
    std::uint32_t fixed = size;
    bool is_long = false;  // NOLINT(misc-const-correctness): only a half has more digits
    if constexpr (format::rebias != 0) {
      // From 2^16 a half is infinite. Below 2^-14 it counts multiples of 2^-24.
      const float scaled = mul(from_bits(min_of(size, least_normal)), 0x1p40f);
      const std::uint32_t above =
          min_of(max_of(size, least_normal), float_format<float>::power(16));
      fixed =
          static_cast<std::uint32_t>(scaled) + ((above - least_normal) << (16 - format::dropped));
      is_long = size < least_normal;
    }
    const std::uint32_t sum = fixed + (word ^ 0xffffU);
    std::uint32_t bits = sum >> 16;
    if (is_long && (sum & 0xffff) == 0xffff) [[unlikely]]
      bits += breaks_tie(key, from_bits(size), word, index) ? 1 : 0;
    bits = size > infinite_bits<float> ? 0x7fff : bits | (to_bits(x) >> 16 & 0x8000);
    return basic_half<ExponentBits>::from_bits(static_cast<std::uint16_t>(bits));
  }

 private:
  static constexpr std::uint32_t least_normal = float_format<float>::power(-14);

  THRAND_DETAIL_COLD static bool breaks_tie(Key k, float size, std::uint16_t word,
                                            std::int64_t index) {
    const double steps = mul(double{size}, 0x1p24);
    return detail::value_of_bits(k, bernoulli{sub(steps, floor_of(steps))}, word,
                                 static_cast<std::uint64_t>(index));
  }
};

template <class T, class Key>
struct stochastic_stage {
  Key key;
  std::int64_t first;

  template <class View>
  auto operator()(const View& input) const {
    if constexpr (!half_float<T>) {
      static_assert(never<T>, "thrand: stochastic_round gives thrand::half or thrand::bfloat16");
      return input;
    } else if constexpr (is_filtered<View>) {
      static_assert(never<View>, "thrand: stochastic_round must come before a filter");
      return input;
    } else if constexpr (!std::is_same_v<typename View::value_type, float>) {
      static_assert(never<View>, "thrand: stochastic_round takes floats");
      return input;
    } else {
      const view words{thrand::make_random_iterator(key, bits<std::uint16_t>{}) + first,
                       input.size()};
      const view positions{thrust::counting_iterator<std::int64_t>{first}, input.size()};
      return detail::with_step<T>(detail::zip_views(input, words, positions),
                                  stochastic_step<T, Key>{key});
    }
  }
};

}  // namespace detail

namespace views {

/// `floats | stochastic_round<bfloat16>(key)` rounds each up or down, with the chances that keep
/// its mean exactly. T may also be `half`. For a part of a longer range, `first` is its position
/// there.
template <class T, detail::any_key Key>
[[nodiscard]] auto stochastic_round(const Key& k, std::int64_t first = 0) {
  detail::require(first >= 0, "thrand::views::stochastic_round: the first position is negative");
  return detail::pipes::stage<detail::stochastic_stage<T, Key>>{{k, first}};
}

}  // namespace views
}  // namespace thrand
