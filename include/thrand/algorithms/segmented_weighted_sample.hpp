#pragma once

#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/segmented_output.hpp>
#include <thrand/detail/sampling/segmented_ranges.hpp>
#include <thrand/detail/sampling/top_k.hpp>
#include <thrand/detail/sampling/with_status.hpp>

#include <cstddef>
#include <cstdint>

namespace thrand::detail {

// Holds the winners, with room for as many as each row could have, until their numbers are known.
template <class Segments>
struct held_by_segment {
  Segments segments;
  const std::int64_t* starts;
  std::int64_t* indices;
  std::int64_t* counts;

  THRAND_DETAIL_INLINE void put(std::int64_t segment, std::int64_t rank, std::int64_t index) const {
    indices[starts[segment] + rank] = index;
  }
  THRAND_DETAIL_INLINE void count(std::int64_t segment, std::int64_t number) const {
    counts[segment] = number;
  }

  // The size of a row's sample, and its elements.
  THRAND_DETAIL_INLINE std::int64_t operator()(std::int64_t segment) const {
    return starts[segment] == starts[segment + 1] ? 0 : counts[segment];
  }
  THRAND_DETAIL_INLINE std::int64_t operator()(std::int64_t segment, std::int64_t rank) const {
    return segments.span(segment).first + indices[starts[segment] + rank];
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct segmented_weighted_sample_function
    : detail::takes_segmented_ranges<segmented_weighted_sample_function> {
  using takes_segmented_ranges::operator();

  template <detail::any_key Key, detail::random_access It, detail::random_access Offsets,
            detail::random_access Out, detail::random_access OutOffsets, class... Status>
    requires detail::status_place<Status...>
  void operator()(exec_policy exec, const Key& key, It first, It last, Offsets offsets_first,
                  Offsets offsets_last, Out out, OutOffsets out_offsets, std::int64_t k,
                  Status&&... status) const {
    const detail::trace_range range{"segmented_weighted_sample"};
    const std::int64_t n = last - first;
    const std::int64_t bounds = offsets_last - offsets_first;
    detail::check_segments(first, n, offsets_first, bounds, out, out_offsets, k);
    k = detail::min_of(k, n);
    detail::require(k <= detail::exponential_keys::max_k,
                    "thrand::segmented_weighted_sample: k must be below 2^31");
    detail::require(
        n == 0 || detail::can_hold<Out>(n - 1),
        "thrand::segmented_weighted_sample: the last index must fit the type of the output");
    if (bounds == 0) return detail::report_no_fault(exec, status...);

    detail::in_order order{exec};
    order.reads(key, first);
    const auto work = [&](input_status* outcome) {
      using segments_type = detail::csr_segments<Key, Offsets>;
      const segments_type segments{key, offsets_first, bounds - 1, n, outcome};
      auto found = detail::check_offsets(exec, segments);
      const auto starts =
          detail::lay_out(exec, segments.count, detail::up_to_k<segments_type>{segments, k});
      const std::int64_t room = detail::most_picks(segments.count, k, n);
      uvector<std::int64_t> held(static_cast<std::size_t>(room + segments.count), exec);
      const detail::held_by_segment<segments_type> selected{segments, starts.data(), held.data(),
                                                            held.data() + room};
      if (room != 0) detail::select_top_k(exec, segments, first, k, selected, found.data());
      detail::run_once(exec, detail::deliver_status{found.data(), outcome});
      detail::write_segments(exec, segments, k, selected, selected, out, out_offsets);
    };
    detail::with_status(exec, "thrand::segmented_weighted_sample", work, status...);
  }
};

/// segmented_weighted_sample(exec, key, first, last, offsets_first, offsets_last, out, out_offsets,
/// k) samples each row of a CSR layout as `weighted_sample` does under key.fold_in(row). A row with
/// fewer than k weights above zero gives all of those. The indices, which count from `first`, go to
/// `out` without gaps, and their offsets to `out_offsets`.
///
/// A range may stand for each pair of iterators, and then also for each output.
///
/// It waits, and throws for bad offsets or weights. Given a place for an input_status after k, it
/// does neither.
inline constexpr segmented_weighted_sample_function segmented_weighted_sample;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
