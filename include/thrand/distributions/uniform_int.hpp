#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/distributions/distribution.hpp>

#include <cuda/std/limits>

namespace thrand {

/// Each integer from a to b, both included, exactly as likely as the others. The method is from
/// Lemire, "Fast random integer generation in an interval" (2019): scale a word by the number of
/// values, and reject the few words that would favour some of them.
template <detail::integer T = int>
class uniform_int : public distribution_base<uniform_int<T>> {
 public:
  using result_type = T;
  using word_type = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

  THRAND_DETAIL_INLINE uniform_int() : uniform_int{0, cuda::std::numeric_limits<T>::max()} {}

  template <detail::integer A, detail::integer B>
  THRAND_DETAIL_INLINE uniform_int(A a, B b) {
    if (!detail::accepts(problem(a, b))) return;
    a_ = static_cast<word_type>(a);  // NOLINT(bugprone-signed-char-misuse): the sign extends
    values_ = static_cast<word_type>(b) - a_ + 1;
    surplus_ = values_ == 0 ? 0 : (word_type{0} - values_) % values_;
  }

  template <detail::integer A, detail::integer B>
  THRAND_DETAIL_INLINE static const char* problem(A a, B b) {
    if (!detail::fits<T>(a) || !detail::fits<T>(b)) {
      return "thrand::uniform_int: a and b must fit the result type";
    }
    if (static_cast<T>(a) > static_cast<T>(b)) return "thrand::uniform_int: a must not be above b";
    return nullptr;
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T a() const { return static_cast<T>(a_); }
  [[nodiscard]] THRAND_DETAIL_INLINE T b() const { return static_cast<T>(a_ + values_ - 1); }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    return static_cast<T>(a_ + scaled(word).high + (word & (values_ == 0 ? ~word_type{0} : 0)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool suffices(word_type word) const {
    return scaled(word).low >= surplus_;
  }

  template <class Generator>
  THRAND_DETAIL_INLINE T resume(word_type word, Generator& generator) const {
    while (!suffices(word)) word = detail::next_word<word_type>(generator);
    return from_word(word);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return from_word(u.word<word_type>());
  }

  [[nodiscard]] THRAND_DETAIL_INLINE const char* unit_problem() const {
    const word_type last = values_ - 1;
    const bool divides_cells = std::uint64_t{last} >> 32 == 0 && (last & values_) == 0;
    if (divides_cells || last < detail::most_values_from_cells) return nullptr;
    return THRAND_DETAIL_FEW_DIGITS
        "a range must have at most 2^24 integers, or a power of two of them up to 2^32";
  }

 private:
  [[nodiscard]] THRAND_DETAIL_INLINE detail::wide_product<word_type> scaled(word_type word) const {
    return detail::multiply_once(word, values_);
  }

  word_type a_ = ~word_type{0};  // what bad bounds give on the device
  word_type values_ = 1;         // zero stands for all 2^width
  word_type surplus_ = 0;        // 2^width mod values_
};

template <detail::integer A, detail::integer B>
uniform_int(A, B) -> uniform_int<std::common_type_t<A, B>>;

}  // namespace thrand
