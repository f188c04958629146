#pragma once

#include <thrand/detail/distributions/count_sampler.hpp>

namespace thrand {

/// The good items among `drawn` that are taken, without replacement, from `good` and `bad` ones.
/// The methods are in count_sampler.hpp.
template <detail::integer T = int>
class hypergeometric : public sampler_base<hypergeometric<T>, T> {
 public:
  using shortcuts = detail::count_shortcuts<hypergeometric>;

  THRAND_DETAIL_INLINE hypergeometric() : hypergeometric{1, 1, 1} {}

  template <detail::integer Good, detail::integer Bad, detail::integer Drawn>
  THRAND_DETAIL_INLINE hypergeometric(Good good, Bad bad, Drawn drawn)
      : hypergeometric::sampler_base{problem(good, bad, drawn)},
        good_{static_cast<double>(good)},
        bad_{static_cast<double>(bad)},
        drawn_{static_cast<double>(drawn)},
        least_{{detail::min_of(good_, bad_), detail::min_of(drawn_, left()), good_ + bad_}} {}

  template <detail::integer Good, detail::integer Bad, detail::integer Drawn>
  THRAND_DETAIL_INLINE static const char* problem(Good good, Bad bad, Drawn drawn) {
    const auto total = static_cast<std::uint64_t>(good) + static_cast<std::uint64_t>(bad);
    if (!detail::is_count(good) || !detail::is_count(bad) || !detail::is_count(total)) {
      return "thrand::hypergeometric: good, bad and their sum" THRAND_DETAIL_COUNT;
    }
    if (static_cast<std::uint64_t>(drawn) > total) {
      return "thrand::hypergeometric: the number drawn must be from 0 to good + bad";
    }
    if (detail::fits<T>(good) || detail::fits<T>(drawn)) return nullptr;
    return "thrand::hypergeometric: good or the number drawn must fit the result type";
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t good() const {
    return static_cast<std::int64_t>(good_);
  }
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t bad() const {
    return static_cast<std::int64_t>(bad_);
  }
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t drawn() const {
    return static_cast<std::int64_t>(drawn_);
  }

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    return of_count(least_(generator));
  }

 private:
  friend class detail::guided_count<hypergeometric>;
  friend class detail::tabulated_count<hypergeometric>;

  [[nodiscard]] THRAND_DETAIL_INLINE const auto& counts() const { return least_; }

  // All of this is exact.
  [[nodiscard]] THRAND_DETAIL_INLINE T of_count(std::int64_t count) const {
    auto k = static_cast<double>(count);
    if (bad_ < good_) k = least_.law().drawn - k;
    return static_cast<T>(left() < drawn_ ? good_ - k : k);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE double left() const { return good_ + bad_ - drawn_; }

  double good_, bad_, drawn_;
  detail::hypergeometric_sampler least_;  // counts the rarer kind, in the smaller of drawn and left
};

template <detail::integer Good, detail::integer Bad, detail::integer Drawn>
hypergeometric(Good, Bad, Drawn) -> hypergeometric<std::common_type_t<Good, Bad, Drawn>>;

}  // namespace thrand
