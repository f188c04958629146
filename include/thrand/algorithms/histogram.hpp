#pragma once

#include <thrand/detail/algorithms/bins.hpp>
#include <thrand/detail/algorithms/with_input.hpp>
#include <thrand/detail/kernels/dispatch.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/views/leaves.hpp>
#include <thrand/memory/uvector.hpp>

#include <thrust/fill.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct histogram_function {
  template <class Policy, class Range, class Bins, std::convertible_to<double> Lower = double,
            std::convertible_to<double> Upper = double>
  auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range, Bins&& bins,
                  Lower lower, Upper upper) const {
    using element = detail::widened<detail::element_for<Policy, Range>>;
    if constexpr (detail::number<element>) {
      return tally(detail::policy_of(exec), detail::view_under<Policy>(std::forward<Range>(range)),
                   std::forward<Bins>(bins), [&](std::uint32_t size) {
                     return detail::even_bins<detail::binned_as<element>>{size, bound(lower),
                                                                          bound(upper)};
                   });
    } else {
      static_assert(detail::never<Range>, "thrand: a histogram needs numbers");
    }
  }

  template <class Policy, class Range, class Bins>
  auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range, Bins&& bins) const {
    if constexpr (std::is_integral_v<detail::element_for<Policy, Range>>) {
      return tally(detail::policy_of(exec), detail::view_under<Policy>(std::forward<Range>(range)),
                   std::forward<Bins>(bins),
                   [](std::uint32_t size) { return detail::bins_by_value{size}; });
    } else {
      static_assert(detail::never<Range>, "thrand: a histogram without bounds needs integers");
    }
  }

 private:
  // The sign turns a reference into device memory, or an enumerator, into its number.
  template <class Bound>
  static auto bound(const Bound& x) {
    if constexpr (requires { requires detail::integer<decltype(+x)>; }) {
      return static_cast<detail::binned_as<decltype(+x)>>(+x);
    } else {
      return static_cast<double>(x);
    }
  }

  template <detail::integer Size>
  static std::uint32_t checked(Size bins) {
    detail::require(bins >= 1 && detail::fits<std::int32_t>(bins),
                    "thrand::histogram: the number of bins must be from 1 to 2^31 - 1");
    return static_cast<std::uint32_t>(bins);
  }

  template <class Policy, class View, class Bins, class MakeRule>
  static auto tally(Policy& exec, const View& input, Bins&& bins, const MakeRule& make_rule) {
    if constexpr (detail::integer<std::remove_cvref_t<Bins>>) {
      make_rule(checked(bins));  // throws before the allocation does
      auto counts = detail::new_array<std::int64_t>(exec, static_cast<std::size_t>(bins));
      tally(exec, input, counts, make_rule);
      return counts;
    } else if constexpr (std::is_same_v<thrust::try_unwrap_contiguous_iterator_t<
                                            typename detail::view_for<Policy, Bins>::iterator>,
                                        std::int64_t*>) {
      const detail::trace_range traced{"histogram"};
      const auto counts = detail::view_under<Policy>(std::forward<Bins>(bins));
      const std::uint32_t size = checked(counts.size());
      const auto rule = make_rule(size);
      detail::require(!detail::overlap(detail::candidates_of(input).begin(),
                                       detail::positions_of(input), counts.begin(), size),
                      "thrand::histogram: the counts overlap the input");
      detail::in_order order{exec};
      order.writes(counts);
      detail::with_input(exec, input, [&](const auto& elements) {
        thrust::fill_n(exec, counts.begin(), size, 0);
        detail::count_bins(exec, detail::leaves_of(elements, rule), detail::positions_of(elements),
                           thrust::unwrap_contiguous_iterator(counts.begin()), rule);
      });
    } else {
      static_assert(detail::never<Bins>, "thrand: a histogram counts in an array of std::int64_t");
    }
  }
};

/// histogram(exec, range, bins, lower, upper) is a `uvector<std::int64_t>` with the counts in even
/// bins from `lower` to just below `upper`. No rounding moves an element to another bin. Without
/// bounds, bin b counts the integer b. Other elements are not counted. In place of `bins`, an array
/// of that size receives the counts.
inline constexpr histogram_function histogram;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
