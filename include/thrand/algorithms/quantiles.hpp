#pragma once

#include <thrand/detail/algorithms/radix_select.hpp>
#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/algorithms/with_input.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <utility>
#include <vector>

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct quantiles_function {
  template <class Policy, class Range>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& any, Range&& range,
                                const std::vector<double>& probabilities) const {
    Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"quantiles"};
    const auto input = detail::view_under<Policy>(std::forward<Range>(range));
    detail::require(probabilities.size() <= detail::most_quantiles,
                    "thrand::quantiles: there may be at most 1024 probabilities");
    for (const double p : probabilities) {
      detail::require(detail::is_within(p, 0, 1),
                      "thrand::quantiles: each probability must be from 0 to 1");
    }
    auto found = detail::new_array<double>(exec, probabilities.size());
    if constexpr (!detail::number<detail::element_for<Policy, Range>>) {
      static_assert(detail::never<Range>, "thrand: quantiles need numbers");
    } else if (!probabilities.empty()) {
      detail::with_input(exec, input, [&](const auto& elements) {
        detail::select_quantiles(exec, elements, probabilities, found.data());
      });
    }
    return found;
  }
};

/// quantiles(exec, range, {0.05, 0.5, 0.95}) is a `uvector<double>` with the quantiles of those
/// probabilities. They are exact, and interpolate between neighbours as NumPy's do by default. With
/// a NaN among the numbers, or with none, all are NaN. It reads the range several times, and stores
/// none of it.
inline constexpr quantiles_function quantiles;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
