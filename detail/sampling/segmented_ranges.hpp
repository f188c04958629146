// The form of the segmented samplers that takes ranges.
#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/sampling/segmented_output.hpp>
#include <thrand/detail/sampling/with_status.hpp>

#include <cstdint>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class Sampler>
struct takes_segmented_ranges {
  // Only the device knows how many picks there are, so `out` must have room for the most.
  template <any_key Key, range_argument Range, class Offsets, class Out, class OutOffsets,
            class... Status>
    requires status_place<Status...>
  void operator()(const exec_policy& exec, const Key& key, Range&& range, Offsets&& offsets,
                  Out&& out, OutOffsets&& out_offsets, std::int64_t k, Status&&... status) const {
    const auto input = detail::indexed_view<exec_policy>(std::forward<Range>(range));
    const auto bounds = detail::indexed_view<exec_policy>(std::forward<Offsets>(offsets));
    const std::int64_t rows = max_of(bounds.size() - 1, std::int64_t{0});
    const auto picks = detail::output_for<exec_policy>(
        std::forward<Out>(out), most_picks(rows, max_of(k, std::int64_t{0}), input.size()));
    const auto starts =
        detail::output_for<exec_policy>(std::forward<OutOffsets>(out_offsets), bounds.size());
    in_order order{exec};
    order.reads(input, bounds).writes(picks, starts);
    static_cast<const Sampler&>(*this)(exec, key, input.begin(), input.end(), bounds.begin(),
                                       bounds.end(), picks.begin(), starts.begin(), k, status...);
  }
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
