#pragma once

#include <thrand/algorithms/count.hpp>
#include <thrand/detail/algorithms/scan_view.hpp>
#include <thrand/detail/iterators/store.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/memory/uvector.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct copy_function {
  template <class Policy, class Range, class Out>
  auto operator()(const thrust::execution_policy<Policy>& any, Range&& range, Out&& out) const {
    Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"copy"};
    const auto input = detail::view_under<Policy>(std::forward<Range>(range));
    const auto output = detail::output_after<Policy>(input, std::forward<Out>(out));
    if constexpr (detail::is_filtered<detail::view_for<Policy, Range>>) {
      auto kept = detail::new_scalar<std::int64_t>(exec);
      (*this)(exec, input, output, kept);
      return kept;
    } else if constexpr (detail::check_output<detail::element_for<Policy, Range>,
                                              decltype(output)>()) {
      detail::require_apart_or_in_step(input.begin(), input.size(), output.begin());
      detail::in_order order{exec};
      order.reads(input).writes(output);
      detail::store(exec, detail::copied(input.begin()), input.size(), output.begin());
    }
  }

  template <class Policy, class View, class Out, detail::place_for<std::int64_t> Kept>
    requires detail::is_filtered<View>
  void operator()(const thrust::execution_policy<Policy>& any, const View& range, Out&& out,
                  Kept&& kept) const {
    using value_type = typename View::value_type;
    const Policy& exec = detail::policy_of(any);
    const auto input = detail::view_under<Policy>(range);
    const auto output = detail::output_after<Policy>(input, std::forward<Out>(out));
    detail::result_place{kept, exec}.fill(exec, [&](std::int64_t* total) {
      detail::scan_view<detail::scan_kind::copy, value_type>(exec, input, output, {},
                                                             detail::nothing{}, total);
    });
  }
};

/// copy(exec, range, out) writes the elements to a range or an iterator. After a filter it returns
/// a scalar with their number, which is a fault if it is more than the output holds. A fourth
/// argument is a place for that number.
inline constexpr copy_function copy;

struct to_uvector_function {
  template <class Policy, class Range>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range) const {
    static_assert(!detail::host_only_policy<Policy>,
                  "thrand: this policy runs on the host, and cannot fill a uvector: copy to a host "
                  "container");
    const auto input = detail::view_under<Policy>(std::forward<Range>(range));
    std::int64_t size = detail::positions_of(input);
    if constexpr (detail::is_filtered<detail::view_for<Policy, Range>>) {
      size = detail::min_of(count(exec, filtered_view{input.candidates()}).get(), input.limit());
    }
    auto result = detail::new_array<detail::element_for<Policy, Range>>(
        detail::policy_of(exec), static_cast<std::size_t>(size));
    if (size != 0) copy(exec, input, result);
    return result;
  }
};

/// to_uvector(exec, range) has the elements. After a filter it waits to learn their number.
inline constexpr to_uvector_function to_uvector;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
