// What the segmented samplers share: their arguments, and an output in CSR layout.
#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/detail/sampling/segments.hpp>
#include <thrand/memory/scalar.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// Refuses what the host can see to be wrong. There are `bounds` offsets.
template <class It, class Offsets, class Out, class OutOffsets>
void check_segments(It first, std::int64_t n, Offsets offsets, std::int64_t bounds, Out out,
                    OutOffsets out_offsets, std::int64_t k) {
  check_on_device<It, Offsets, Out, OutOffsets>();
  static_assert(std::is_integral_v<value_of<Offsets>>,
                "thrand: the offsets of rows must be integers");
  require(n >= 0 && bounds >= 0, "thrand: a range of a segmented sample ends before it begins");
  require(max_of(n, bounds) <= first_fault::most_elements,
          "thrand: a segmented sample takes at most 2^40 elements and offsets");
  require(k >= 0, "thrand: the k of a segmented sample is negative");
  const std::int64_t picks = most_picks(max_of(bounds - 1, std::int64_t{0}), k, n);
  require(can_hold<OutOffsets>(picks),
          "thrand: the offsets of a segmented sample might not fit their type");
  // The output may be shorter than its bound, so only its start is known.
  const std::int64_t start = min_of(picks, std::int64_t{1});
  require(!overlap(first, n, out, start) && !overlap(offsets, bounds, out, start) &&
              !overlap(first, n, out_offsets, bounds) &&
              !overlap(offsets, bounds, out_offsets, bounds) &&
              !overlap(out_offsets, bounds, out, start),
          "thrand: an output of a segmented sample overlaps an input or the other output");
}

template <class Offsets>
struct check_offset {
  Offsets offsets;
  std::int64_t elements;

  THRAND_DETAIL_INLINE first_fault operator()(std::int64_t i) const {
    const auto here = detail::read_at(offsets, i);
    if (static_cast<std::uint64_t>(here) > static_cast<std::uint64_t>(elements)) {
      return first_fault::of(input_fault::offset_out_of_range, i);
    }
    const bool falls = i != 0 && here < detail::read_at(offsets, i - 1);
    return first_fault::of(falls ? input_fault::offset_decreases : input_fault::none, i);
  }
};

// Sets the segments' status, in stream order.
template <class Key, class Offsets>
scalar<first_fault> check_offsets(exec_policy exec, const csr_segments<Key, Offsets>& segments) {
  scalar<first_fault> found{exec};
  const check_offset<Offsets> look{segments.offsets, segments.elements};
  detail::reduce_source_into(exec, detail::transformed(look, indices{0}), segments.count + 1,
                             first_fault{}, cuda::std::plus<>{}, found.data());
  detail::run_once(exec, deliver_status{found.data(), segments.status});
  return found;
}

// How many of a segment's elements could be picked.
template <class Segments>
struct up_to_k {
  Segments segments;
  std::int64_t k;

  THRAND_DETAIL_INLINE std::int64_t operator()(std::int64_t segment) const {
    return min_of(segments.span(segment).size, k);
  }
};

template <class Size>
struct size_of_previous {
  Size size;

  THRAND_DETAIL_INLINE auto operator()(std::int64_t segment) const {
    return segment == 0 ? 0 : size(segment - 1);
  }
};

// The offsets of segments that have size(segment) elements each.
template <class Size>
uvector<std::int64_t> lay_out(const exec_policy& exec, std::int64_t segments, const Size& size) {
  uvector<std::int64_t> starts(static_cast<std::size_t>(segments + 1), exec);
  detail::running_sums(exec, segments + 1, size_of_previous<Size>{size}, starts.data());
  return starts;
}

template <class Segments, class Pick, class Out, class OutOffsets>
struct write_pick {
  Segments segments;
  const std::int64_t* starts;
  Pick pick;
  Out out;
  OutOffsets out_offsets;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    if (!segments.status->ok()) return;
    if (i <= segments.count) detail::write_at(out_offsets, i, starts[i]);
    if (i >= starts[segments.count]) return;
    const std::int64_t segment =
        partition_point<std::int64_t>(segments.count,
                                      [&](std::int64_t r) { return starts[r] <= i; }) -
        1;
    detail::write_at(out, i, pick(segment, i - starts[segment]));
  }
};

// Writes pick(segment, j) for j below size(segment), which is at most k. Work is shared out by
// pick, so the lengths of segments do not matter.
template <class Segments, class Size, class Pick, class Out, class OutOffsets>
void write_segments(const exec_policy& exec, const Segments& segments, std::int64_t k,
                    const Size& size, const Pick& pick, Out out, OutOffsets out_offsets) {
  const auto starts = detail::lay_out(exec, segments.count, size);
  detail::for_each_index(
      exec, max_of(most_picks(segments.count, k, segments.elements), segments.count + 1),
      write_pick<Segments, Pick, Out, OutOffsets>{segments, starts.data(), pick, out, out_offsets});
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
