#pragma once

#include <thrand/distributions/uniform_int.hpp>

namespace thrand {

/// A position among n: the values of `uniform_int<T>{0, n - 1}`.
template <detail::integer T = std::int64_t>
class uniform_index : public distribution_base<uniform_index<T>> {
 public:
  using result_type = T;
  using word_type = typename uniform_int<T>::word_type;

  THRAND_DETAIL_INLINE uniform_index() : uniform_index{1} {}

  template <detail::integer N>
  THRAND_DETAIL_INLINE explicit uniform_index(N n) : range_{range_of(n)} {}

  template <detail::integer N>
  THRAND_DETAIL_INLINE static const char* problem(N n) {
    if (n <= 0) return "thrand::uniform_index: n must be positive";
    return detail::fits<T>(n - 1) ? nullptr
                                  : "thrand::uniform_index: n - 1 must fit the result type";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_word(word_type word) const {
    return range_.from_word(word);
  }
  [[nodiscard]] THRAND_DETAIL_INLINE bool suffices(word_type word) const {
    return range_.suffices(word);
  }

  template <class Generator>
  THRAND_DETAIL_INLINE T resume(word_type word, Generator& generator) const {
    return range_.resume(word, generator);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE T from_unit(detail::unit_cell u) const {
    return range_.from_unit(u);
  }
  [[nodiscard]] THRAND_DETAIL_INLINE const char* unit_problem() const {
    return range_.unit_problem();
  }

 private:
  template <class N>
  THRAND_DETAIL_INLINE static uniform_int<T> range_of(N n) {
    if (detail::accepts(problem(n))) return {0, static_cast<T>(n - 1)};
    return {detail::invalid_value<T>(), detail::invalid_value<T>()};
  }

  uniform_int<T> range_;
};

template <detail::integer N>
uniform_index(N) -> uniform_index<N>;

}  // namespace thrand
