// One pick from logits: the category with the greatest logit / temperature + G, for independent
// Gumbel noise G (Gumbel, 1954; Maddison, Tarlow and Minka, "A* sampling", 2014).
//
// The scores are defined in double, from 64 random bits. Nearly all comparisons are settled by
// bounds in float, from the first 32. Those bounds may differ between processors, and no pick does.
#pragma once

#include <thrand/detail/fusion/tree.hpp>
#include <thrand/detail/math/standard_exponential.hpp>
#include <thrand/detail/sequence/element_bits.hpp>

#include <cstdint>
#include <numbers>

namespace thrand::detail {

struct category {
  float logit;
  std::uint32_t word;  // the high half of its random bits
  std::int64_t index;
};

struct as_category {
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE category apply(float logit, std::uint32_t word,
                                                    std::int64_t index) const {
    return {logit, word, index};
  }
};

// The best category so far, with bounds on its noise.
struct leading_category : category {
  // A masked one.
  THRAND_DETAIL_INLINE leading_category() : category{-plus_infinity<float>(), 0, -1} {}

  THRAND_DETAIL_INLINE leading_category(const category& given) : category{given} {
    const float e = standard_exponential(word);
#ifdef __CUDA_ARCH__
    const float noise = -__logf(e);
#else
    const float noise = -log_of_normal(e);
#endif
    // The low half moves the noise by under 1 / m, for a word that is m from the nearer end, and by
    // under 23 in any case. Subtracting the bits gives no less than the reciprocal.
    const auto m = static_cast<float>(min_of(word, ~word));
    const float doubt = smaller(from_bits(0x7f000000U - to_bits(m)), 23.f) + rounding;
    least_noise = noise - doubt;
    most_noise = noise + doubt;
  }

  // Above all rounding errors of a comparison that is close.
  static constexpr float rounding = 1e-4f;

  float least_noise = 0;
  float most_noise = 0;
};

// A NaN leads, then +infinity, so that the end of a row finds them.
template <class Key>
class gumbel_max : public wrapping_functor {
 public:
  static constexpr bool only_chooses = true;
  static constexpr bool commutes = true;

  THRAND_DETAIL_INLINE gumbel_max(const Key& k, double scale, float narrow_scale)
      : key_{k}, scale_{scale}, narrow_scale_{narrow_scale} {}

  // The noise is below -log(word / 2^32), and a float's bits give no more than its logarithm.
  [[nodiscard]] THRAND_DETAIL_INLINE bool surely_keeps(const leading_category& best,
                                                       const category& next) const {
    constexpr float ln2 = std::numbers::ln2_v<float>;
    const auto bits = static_cast<std::int32_t>(to_bits(static_cast<float>(next.word)));
    const float most = lead(next, best) - static_cast<float>(bits) * (ln2 * 0x1p-23f);
#if __FINITE_MATH_ONLY__
    if (!is_finite(most)) return false;
#endif
    return most < best.least_noise - (159 * ln2 + leading_category::rounding);
  }

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE leading_category apply(const leading_category& best,
                                                            const category& next) const {
    if (surely_keeps(best, next)) [[likely]]
      return best;
    return apply<Mode>(best, leading_category{next});
  }

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE leading_category apply(const leading_category& best,
                                                            const leading_category& next) const {
    const float ahead = lead(next, best);
    bool wins = ahead + next.least_noise > best.most_noise;
    if (!is_finite(ahead)) {
      wins = !is_nan(best.logit) && (is_nan(next.logit) || (!is_nan(ahead) && !is_minus(ahead)));
    } else if (!wins && ahead + next.most_noise >= best.least_noise && next.index != best.index)
        [[unlikely]] {
      wins = beats(key_, scale_, next, best);
    }
    return wins ? next : best;
  }

 private:
  // The difference comes first, so that large logits keep the noise's digits.
  [[nodiscard]] THRAND_DETAIL_INLINE float lead(const category& a, const category& b) const {
    return sub(a.logit, b.logit) * narrow_scale_;
  }

  // The definition, for finite logits.
  THRAND_DETAIL_COLD static bool beats(Key k, double scale, category a, category b) {
    const auto bits_of = [&](const category& c) {
      return join(element_words<Key>{k, static_cast<std::uint64_t>(c.index)}(), c.word);
    };
    const auto score_of = [&](const category& c, std::uint64_t bits) {
      return fma(double{c.logit}, scale, -log_of_normal(standard_exponential(bits)));
    };
    const std::uint64_t bits[] = {bits_of(a), bits_of(b)};
    const double scores[] = {score_of(a, bits[0]), score_of(b, bits[1])};
    if (scores[0] != scores[1]) return scores[0] > scores[1];
    return bits[0] != bits[1] ? bits[0] < bits[1] : a.index < b.index;
  }

  Key key_;
  double scale_;  // 1 / temperature
  float narrow_scale_;
};

}  // namespace thrand::detail
