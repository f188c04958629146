// The two methods of count_sampler.hpp, as tries in SIMD lanes.
#pragma once

#include <thrand/detail/distributions/count_hats.hpp>
#include <thrand/detail/distributions/count_laws.hpp>
#include <thrand/detail/distributions/tries.hpp>
#include <thrand/detail/distributions/variates.hpp>

namespace thrand::detail {

// Finds the first 24 bits of the uniform among the sums P(0) + ... + P(k), here called edges.
//
// Both these sums and the sampler's search round a few times for each of at most 128 terms, so they
// agree on an edge to within 2^-40. A lane that is 2^-24 or more from every edge thus has the
// search's count. The others stop, as do those in the far tail.
class inversion_try {
 public:
  using word_type = std::uint32_t;
  using lane_type = std::uint32_t;
  static constexpr int most_words = 2;
  static constexpr bool can_hurry = false;

  template <class Law>
  THRAND_DETAIL_NVRTC inversion_try(const Law& law, double inverse_of_zero) {
    double term = div(0x1p24, inverse_of_zero);
    double sum = 0;
    double k = 0;
    float edge = -margin;
    for (; size_ < most_rows && sum < 0x1p24 - 0x1p11; ++size_) {
      rows_[size_].column[0] = edge;
      for (int j = 1; j < 4; ++j) {
        sum = add(sum, term);
        edge = static_cast<float>(static_cast<int>(sum));
        rows_[size_].column[j] = edge;
        ++k;
        term = mul(term, div(law.rise(k), law.fall(k)));
      }
    }
  }

  THRAND_DETAIL_NVRTC static constexpr int words() { return most_words; }

  template <class Words>
  THRAND_DETAIL_LANES auto operator()(Words& words) const {
    using word = typename Words::word_lanes;
    using V = decltype(from_bits(word{}));
    words.next();  // the uniform's low half
    const V x = signed_to_float(words.next() >> 8);

    // A comparison that holds is -1.
    word row{0U};
    for (int i = 1; i < size_; ++i) row = row - (x > V{rows_[i].column[0]});
    const auto edges = row_at(rows_, row);
    const V second = sub(x, edges.column[1]);
    const V third = sub(x, edges.column[2]);
    const V clearance = smaller(smaller(sub(x, edges.column[0]), sub(edges.column[3], x)),
                                smaller(abs(second), abs(third)));
    words.stop_unless(clearance >= V{margin});
    return row + row + row - (second > V{0.f}) - (third > V{0.f});
  }

 private:
  static constexpr float margin = 2;  // since both x and the edges are rounded down
  static constexpr int most_rows = 24;

  // Row i has the four edges around the counts from 3 i to 3 i + 2.
  table_row<float, 4> rows_[most_rows]{};
  int size_ = 0;
};

// One point under the hat. In haste it leaves out the logarithms, which most points do not need.
template <class Law>
struct rejection_try {
  using word_type = std::uint64_t;
  using lane_type = double;
  static constexpr int most_words = 2;
  static constexpr bool can_hurry = true;

  Law law;
  transformed_hat hat;
  double log_of_mode;
  split_mean mean{law.mean};

  THRAND_DETAIL_NVRTC static constexpr int words() { return most_words; }

  template <class Words>
  THRAND_DETAIL_LANES auto operator()(Words& words) const {
    using V = drawn<double, Words>;
    const V u = next_centred<double>(words);
    const V v = next_unit<double>(words);
    const V margin = transformed_hat::margin_of(u);
    const V k = mean.count_at(hat.offset(u, margin));
    auto accepted = hat.is_surely_under(v, margin);

    if (words.is_hasty()) {
      words.stop_unless(accepted);
    } else {
      // Lanes have no table for the counts next to either end.
      const V inner = clamp(k, least_for_series, sub(law.last(), least_for_series));
      const auto is_inner = inner == k;
      const auto is_under = log_of_normal(hat.height(v, mul(margin, margin))) <=
                            sub(law.log_weight(inner), V{log_of_mode});
      accepted = accepted || (is_inner && is_under);
      words.stop_unless(accepted, is_inner || k < V{0.} || k > V{law.last()});
    }
    return blend(accepted, k, V{0.});
  }
};

}  // namespace thrand::detail
