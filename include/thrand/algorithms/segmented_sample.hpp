#pragma once

#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/permutation.hpp>
#include <thrand/detail/sampling/segmented_output.hpp>
#include <thrand/detail/sampling/segmented_ranges.hpp>
#include <thrand/detail/sampling/with_status.hpp>

#include <cstdint>

namespace thrand::detail {

template <class Segments, class It>
struct pick_uniformly {
  Segments segments;
  It first;

  THRAND_DETAIL_INLINE value_of<It> operator()(std::int64_t segment, std::int64_t j) const {
    const segment_span span = segments.span(segment);
    const permutation order{segments.key_of(segment), static_cast<std::uint64_t>(span.size)};
    const auto place = static_cast<std::int64_t>(order.at(static_cast<std::uint64_t>(j)));
    return detail::read_at(first, span.first + place);
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct segmented_sample_function : detail::takes_segmented_ranges<segmented_sample_function> {
  using takes_segmented_ranges::operator();

  template <detail::any_key Key, detail::random_access It, detail::random_access Offsets,
            detail::random_access Out, detail::random_access OutOffsets, class... Status>
    requires detail::status_place<Status...>
  void operator()(const exec_policy& exec, const Key& key, It first, It last, Offsets offsets_first,
                  Offsets offsets_last, Out out, OutOffsets out_offsets, std::int64_t k,
                  Status&&... status) const {
    const detail::trace_range range{"segmented_sample"};
    const std::int64_t n = last - first;
    const std::int64_t bounds = offsets_last - offsets_first;
    detail::check_segments(first, n, offsets_first, bounds, out, out_offsets, k);
    if (bounds == 0) return detail::report_no_fault(exec, status...);

    detail::in_order order{exec};
    order.reads(key, first);
    const auto work = [&](input_status* outcome) {
      using segments_type = detail::csr_segments<Key, Offsets>;
      const segments_type segments{key, offsets_first, bounds - 1, n, outcome};
      detail::check_offsets(exec, segments);
      detail::write_segments(exec, segments, k, detail::up_to_k<segments_type>{segments, k},
                             detail::pick_uniformly<segments_type, It>{segments, first}, out,
                             out_offsets);
    };
    detail::with_status(exec, "thrand::segmented_sample", work, status...);
  }
};

/// segmented_sample(exec, key, first, last, offsets_first, offsets_last, out, out_offsets, k)
/// samples each row of a CSR layout as `sample` does under key.fold_in(row). A row with fewer than
/// k elements gives them all. The samples go to `out` without gaps, and their offsets to
/// `out_offsets`.
///
/// A range may stand for each pair of iterators, and then also for each output.
///
/// It waits, and throws for bad offsets. Given a place for an input_status after k, it does
/// neither.
inline constexpr segmented_sample_function segmented_sample;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
