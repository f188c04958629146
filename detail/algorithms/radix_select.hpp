// The elements of given ranks, without storing the range. Each pass counts one digit of the
// elements whose earlier digits are those of a wanted one, and so learns that one's next digit.
#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/fusion/bin.hpp>
#include <thrand/detail/math/number.hpp>
#include <thrand/detail/runtime/scratch.hpp>
#include <thrand/detail/views/leaves.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cuda/cmath>
#include <cuda/std/array>
#include <cuda/std/atomic>
#include <type_traits>
#include <vector>

namespace thrand::detail {

// Numbers as words in the same order. All NaNs are the last word.
template <class T>
struct ordered_bits {
  using word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  static constexpr int width = 8 * sizeof(word);
  static constexpr word sign = word{1} << (width - 1);

  THRAND_DETAIL_INLINE static word of(T x) {
    if constexpr (real<T>) {
      return is_nan(x) ? ~word{0} : to_bits(x) ^ (is_minus(x) ? ~word{0} : sign);
    } else {
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign extends
      return static_cast<word>(x) ^ (std::is_signed_v<T> ? sign : 0);
    }
  }

  THRAND_DETAIL_INLINE static double value(word bits) {
    if constexpr (real<T>) {
      return from_bits(bits ^ ((bits & sign) != 0 ? sign : ~word{0}));
    } else {
      return static_cast<double>(static_cast<T>(bits ^ (std::is_signed_v<T> ? sign : 0)));
    }
  }
};

// The bins of each pass fit a GPU block's shared memory. Each wanted element has a stretch of them,
// but in the first pass, where all share one.
template <class T>
struct digit_bins {
  using order = ordered_bits<T>;
  static constexpr int first_bits = 13;
  static constexpr std::uint32_t bins = 1 << first_bits;

  // For each bin of each pass: 1 more than the stretch that its elements go on to, or 0.
  std::uint32_t* links;
  int later_bits;
  int pass = 0;

  [[nodiscard]] THRAND_DETAIL_INLINE int bits_before(int level) const {
    return level == 0 ? 0 : first_bits + (level - 1) * later_bits;
  }

  // The bin at a level, or none.
  [[nodiscard]] THRAND_DETAIL_INLINE bin bin_of(typename order::word bits, int level) const {
    auto index = static_cast<std::uint32_t>(bits >> (order::width - first_bits));
    bits <<= first_bits;
    THRAND_DETAIL_NO_UNROLL
    for (int i = 0; i < level; ++i, bits <<= later_bits) {
      const std::uint32_t link = links[i * bins + index];
      if (link == 0) return {};
      index = (link - 1) << later_bits |
              static_cast<std::uint32_t>(bits >> (order::width - later_bits));
    }
    return {index};
  }

  THRAND_DETAIL_INLINE bin operator()(T x) const { return bin_of(order::of(x), pass); }
};

// The search for one of the two elements that a quantile lies between.
struct rank_search {
  double probability;
  double fraction;    // of the way from the lower to the upper, or NaN if there is no quantile
  std::int64_t rank;  // among the elements that have the digits so far
  std::uint64_t digits;
};

struct start_searches {
  static constexpr int most = 64;

  cuda::std::array<double, most> probabilities;
  rank_search* searches;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    searches[i] = {probabilities[i / 2], 0, 0, 0};
  }
};

template <class T>
struct next_digit {
  using rule = digit_bins<T>;

  rule bins;
  const std::int64_t* sums;  // of the counts, up to each bin
  rank_search* searches;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    rank_search& search = searches[i];
    if (bins.pass == 0) start(search, i % 2);
    if (is_nan(search.fraction)) return;
    const auto digits =
        static_cast<typename rule::order::word>(search.digits >> (64 - rule::order::width));
    const std::uint32_t first = bins.bin_of(digits, bins.pass).index;
    const std::int64_t rank = before(first) + search.rank;
    const std::uint32_t found =
        partition_point(rule::bins - 1, [&](std::uint32_t b) { return sums[b] <= rank; });
    search.rank = rank - before(found);
    const int bits = bins.pass == 0 ? rule::first_bits : bins.later_bits;
    search.digits |= std::uint64_t{found - first} << (64 - bits) >> bins.bits_before(bins.pass);
    // Searches with the same digits share the stretch of any one of them.
    cuda::std::atomic_ref<std::uint32_t>{bins.links[bins.pass * rule::bins + found]}.store(
        static_cast<std::uint32_t>(i + 1), cuda::std::memory_order_relaxed);
  }

 private:
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t before(std::uint32_t b) const {
    return b == 0 ? 0 : sums[b - 1];
  }

  THRAND_DETAIL_INLINE void start(rank_search& search, std::int64_t upper) const {
    const std::int64_t n = before(rule::bins);
    const double place = mul(search.probability, static_cast<double>(n - 1));
    const bool has_nan = real<T> && before(rule::bins - 1) != n;
    search.rank = min_of(static_cast<std::int64_t>(place) + upper, n - 1);
    search.fraction = n == 0 || has_nan ? not_a_number<double>() : sub(place, floor_of(place));
  }
};

template <class T>
struct interpolate_quantile {
  const rank_search* searches;
  double* out;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    using order = ordered_bits<T>;
    const auto value = [&](std::int64_t j) {
      return order::value(
          static_cast<typename order::word>(searches[j].digits >> (64 - order::width)));
    };
    out[i] = between(value(2 * i), value(2 * i + 1), searches[2 * i].fraction);
  }

  THRAND_DETAIL_INLINE static double between(double a, double b, double fraction) {
    if (is_nan(fraction)) return fraction;
    if (fraction == 0 || a == b) return a;
    const double gap = sub(b, a);
    return is_finite(gap) ? fma(fraction, gap, a) : fma(fraction, b, mul(sub(1., fraction), a));
  }
};

inline constexpr std::size_t most_quantiles = 1024;

template <class Policy, class View>
void select_quantiles(Policy& exec, const View& input, const std::vector<double>& probabilities,
                      double* out) {
  using number_type = widened<typename View::value_type>;
  using rule = digit_bins<number_type>;
  const auto wanted = static_cast<std::int64_t>(probabilities.size());
  const scratch<rank_search, Policy> searches{exec, 2 * wanted};
  for (std::int64_t first = 0; first < wanted; first += start_searches::most) {
    const auto count = min_of<std::int64_t>(wanted - first, start_searches::most);
    start_searches start{{}, searches.data() + 2 * first};
    for (std::int64_t i = 0; i < count; ++i) start.probabilities[i] = probabilities[first + i];
    detail::for_each_index(exec, 2 * count, start);
  }

  const int later_bits =
      rule::first_bits - static_cast<int>(std::bit_width(2 * probabilities.size() - 1));
  const int passes = 1 + cuda::ceil_div(rule::order::width - rule::first_bits, later_bits);
  const std::int64_t all_bins = std::int64_t{passes} * rule::bins;
  const scratch<std::uint32_t, Policy> links{exec, all_bins};
  const scratch<std::int64_t, Policy> counts{exec, all_bins};
  detail::set_all(exec, links.data(), all_bins);
  detail::set_all(exec, counts.data(), all_bins);
  for (rule bins{links.data(), later_bits}; bins.pass < passes; ++bins.pass) {
    std::int64_t* const own = counts.data() + bins.pass * std::int64_t{rule::bins};
    const auto sums = views::counted(own, rule::bins);
    detail::count_bins(exec, detail::leaves_of(input, bins), positions_of(input), own, bins);
    detail::scan_view<scan_kind::inclusive, std::int64_t>(exec, sums, sums, {}, cuda::std::plus<>{},
                                                          nullptr);
    detail::for_each_index(exec, 2 * wanted, next_digit<number_type>{bins, own, searches.data()});
  }
  detail::for_each_index(exec, wanted, interpolate_quantile<number_type>{searches.data(), out});
}

}  // namespace thrand::detail
