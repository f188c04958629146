#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/keys/any_key.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/weight_sums.hpp>
#include <thrand/detail/sampling/with_status.hpp>

#include <cstdint>
#include <utility>

namespace thrand::detail {

// Lays the weights end to end, and reads them at `count` evenly spaced points with one random
// offset: Kitagawa, "Monte Carlo filter and smoother for non-Gaussian nonlinear state space models"
// (1996).
template <class Key, class Out>
struct pick_systematically {
  Key key;
  const __uint128_t* sums;
  std::int64_t n, count;
  const input_status* status;
  Out out;

  THRAND_DETAIL_INLINE void operator()(std::int64_t j) const {
    if (!status->ok()) return;
    const int excess = bits_past_64(sums[n - 1]);
    const auto sum = [&](std::int64_t i) { return static_cast<std::uint64_t>(sums[i] >> excess); };
    const std::uint64_t word = derive(read_key(key), purpose::resample, 0).seed();
    const __uint128_t point = __uint128_t{sum(n - 1)} * static_cast<std::uint64_t>(j) +
                              multiply_wide(word, sum(n - 1)).high;
    detail::write_at(out, j, partition_point(n, [&](std::int64_t i) {
                       return __uint128_t{sum(i)} * static_cast<std::uint64_t>(count) <= point;
                     }));
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct systematic_resample_function {
  template <detail::any_key Key, class Weights, detail::range_argument Out, class... Status>
    requires detail::status_place<Status...>
  void operator()(const exec_policy& exec, const Key& key, Weights&& weights, Out&& out,
                  Status&&... status) const {
    using detail::require;
    const detail::trace_range traced{"systematic_resample"};
    const auto input = detail::indexed_view<exec_policy>(std::forward<Weights>(weights));
    const auto output = detail::output_for<exec_policy>(std::forward<Out>(out), 0);
    if (output.empty()) return detail::report_no_fault(exec, status...);
    const std::int64_t n = input.size();
    require(n != 0, "thrand::systematic_resample: there are no weights");
    require(n <= std::int64_t{1} << 31, "thrand::systematic_resample: over 2^31 weights");
    require(detail::can_hold<decltype(output.begin())>(n - 1),
            "thrand::systematic_resample: the last index must fit the type of the output");
    require(!detail::overlap(input.begin(), n, output.begin(), output.size()),
            "thrand::systematic_resample: the output overlaps the weights");

    detail::in_order order{exec};
    order.reads(key, input).writes(output);
    const auto work = [&](input_status* found) {
      const auto sums = detail::sums_of_weights(exec, input.begin(), n, found);
      detail::for_each_index(exec, output.size(),
                             detail::pick_systematically<Key, decltype(output.begin())>{
                                 key, sums.data(), n, output.size(), found, output.begin()});
    };
    detail::with_status(exec, "thrand::systematic_resample", work, status...);
  }
};

/// systematic_resample(exec, key, weights, out) fills the range `out` with indices, in rising
/// order. Each index comes as often as its share of the weights asks, rounded up or down at random.
///
/// It waits, and throws for bad weights. Given a place for an input_status last, it does neither.
inline constexpr systematic_resample_function systematic_resample;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
