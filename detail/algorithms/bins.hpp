// The rules that take an element to its bin in a histogram.
#pragma once

#include <thrand/detail/algorithms/bin_edges.hpp>
#include <thrand/detail/algorithms/bin_estimate.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/detail/fusion/bin.hpp>

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace thrand::detail {

// Each integer from 0 has its own.
struct bins_by_value {
  std::uint32_t bins;

  template <class X>
  THRAND_DETAIL_INLINE bin operator()(X x) const {
    return static_cast<std::uint64_t>(x) < bins ? bin{static_cast<std::uint32_t>(x)} : bin{};
  }
};

// The float, double or 64-bit integer that holds every X.
template <class X>
using binned_as =
    std::conditional_t<std::is_integral_v<X>,
                       std::conditional_t<std::is_signed_v<X>, std::int64_t, std::uint64_t>,
                       std::conditional_t<std::is_same_v<X, float>, float, double>>;

// The bin of x is floor((x - lower) bins / (upper - lower)), in exact arithmetic. An estimate
// settles nearly every element, and the others are compared with an edge.
template <class T>
class even_bins {
 public:
  // Each of the three types is a binned_as.
  template <class Lower, class Upper>
  even_bins(std::uint32_t count, Lower lower, Upper upper)
      : bins{count}, edges_{dyadic::of(lower), dyadic::of(upper), count} {
    static_assert(std::numeric_limits<long double>::digits >= 64);
    require(static_cast<long double>(lower) < static_cast<long double>(upper),
            "thrand::histogram: lower must be below upper");
    require(is_finite(static_cast<double>(lower)) && is_finite(static_cast<double>(upper)),
            "thrand::histogram: a bound is not finite");
    set_up(static_cast<long double>(lower), static_cast<long double>(upper));
  }

  template <class X>
  THRAND_DETAIL_INLINE likely_bin<T> operator()(const X& element) const {
    const auto x = static_cast<T>(+element);
    // A distance between integers wraps, and so cannot tell this.
    if (!real<T> && !has_bin(x)) return {};
    const auto found = quick_(distance<quick_type>(least_, x));
    return {{found.index}, found.is_sure, x};
  }

  [[nodiscard]] THRAND_DETAIL_LONG bin settle(T x) const {
    if (!has_bin(x)) return {};
    return rank(x) == rank(least_) ? bin_of_least_ : find(x);
  }

  std::uint32_t bins;

 private:
  using limits = std::numeric_limits<T>;
  using quick_type = std::conditional_t<std::is_same_v<T, float>, float, double>;

  // Orders as the numbers do, also where compiler flags flush the smallest floats to zero.
  THRAND_DETAIL_INLINE static auto rank(T x) {
    if constexpr (real<T>) {
      constexpr auto sign = float_format<T>::sign;
      const auto size = static_cast<std::make_signed_t<word_for<T>>>(to_bits(x) & ~sign);
      return (to_bits(x) & sign) != 0 ? -size : size;
    } else {
      return x;
    }
  }

  template <real Real>
  THRAND_DETAIL_INLINE static Real distance(T from, T to) {
    if constexpr (real<T>) {
      return sub<Real>(to, from);
    } else {
      return static_cast<Real>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from));
    }
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bool has_bin(T x) const {
    return rank(x) >= rank(least_) && rank(x) <= rank(greatest_);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE bin find(T x) const {
    std::uint32_t first_edge = 1, edges = bins - 1;
    if (fine_.is_usable()) {
      const auto found = fine_(distance<double>(least_, x));
      if (found.is_sure) return {found.index};
      first_edge = found.index;
      edges = 1;
    }
    const auto is_reached = [&](std::uint32_t i) {
      return edges_.is_reached(first_edge + i, dyadic::of(x));
    };
    return {first_edge - 1 + partition_point(edges, is_reached)};
  }

  static T next_to(long double bound) {
    return static_cast<T>(
        min_of<long double>(max_of<long double>(bound, limits::lowest()), limits::max()));
  }

  static T step(T x, T toward) {
    if constexpr (real<T>) {
      return std::nextafter(x, toward);
    } else {
      return x < toward ? x + 1 : x - 1;
    }
  }

  void set_up(long double lower, long double upper) {
    if (lower > limits::max() || upper <= limits::lowest()) return;
    T least = next_to(lower), greatest = next_to(upper);
    if (least < lower) least = step(least, limits::max());
    if (greatest >= upper) greatest = step(greatest, limits::lowest());
    if (rank(least) > rank(greatest)) return;

    const long double scale = bins / (upper - lower);
    long double offset = (least - lower) * scale;
    // Between whole bounds, the positions of integers are multiples of 1 / (upper - lower), and
    // often on an edge. Half a step more leaves each in its bin, and clear of the edge.
    if (!real<T> && std::floor(lower) == lower && std::floor(upper) == upper) {
      offset += 0.5L / (upper - lower);
    }
    const long double shortest = std::numeric_limits<quick_type>::min();
    const long double longest = static_cast<long double>(greatest) - least;
    quick_ = {bins, scale, offset, shortest, longest};
    fine_ = {bins, scale, offset, shortest, longest};
    least_ = least;
    greatest_ = greatest;
    bin_of_least_ = find(least);
  }

  bin_estimate<quick_type> quick_;
  bin_estimate<double> fine_;
  bin_edges edges_;
  // Of the elements that have a bin.
  T least_ = 1, greatest_ = 0;
  // Data often piles up there, as payoffs do at zero.
  bin bin_of_least_;
};

}  // namespace thrand::detail
