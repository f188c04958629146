#pragma once

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/detail/iterators/overlap.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/top_k.hpp>
#include <thrand/detail/sampling/with_status.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace thrand::detail {

// Holds the winners until all weights are known to be good.
struct held_indices {
  std::int64_t* indices;
  std::int64_t* number;

  THRAND_DETAIL_INLINE void put(std::int64_t /*segment*/, std::int64_t rank,
                                std::int64_t index) const {
    indices[rank] = index;
  }
  THRAND_DETAIL_INLINE void count(std::int64_t /*segment*/, std::int64_t n) const { *number = n; }
};

template <class Out>
struct write_selected {
  held_indices selected;
  std::int64_t k;
  const first_fault* found;
  input_status* status;
  Out out;

  THRAND_DETAIL_INLINE void operator()(std::int64_t rank) const {
    const input_status outcome = found->status(*selected.number, k);
    if (rank == 0) deliver(status, outcome);
    if (outcome.ok()) detail::write_at(out, rank, selected.indices[rank]);
  }
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct weighted_sample_function {
  template <detail::any_key Key, detail::random_access It, detail::random_access Out,
            class... Status>
    requires detail::status_place<Status...>
  Out operator()(const exec_policy& exec, const Key& key, It first, It last, Out out,
                 std::int64_t k, Status&&... status) const {
    using detail::require;
    detail::check_on_device<It, Out>();
    const detail::trace_range range{"weighted_sample"};
    const std::int64_t n = last - first;
    require(n >= 0, "thrand::weighted_sample: the range ends before it begins");
    require(n <= detail::first_fault::most_elements, "thrand::weighted_sample: over 2^40 weights");
    require(k >= 0, "thrand::weighted_sample: k is negative");
    require(k <= n, "thrand::weighted_sample: k is above the number of weights");
    require(k <= detail::exponential_keys::max_k, "thrand::weighted_sample: k must be below 2^31");
    if (k == 0) {
      detail::report_no_fault(exec, status...);
      return out;
    }
    require(detail::can_hold<Out>(n - 1),
            "thrand::weighted_sample: the last index must fit the type of the output");
    require(!detail::overlap(first, n, out, k),
            "thrand::weighted_sample: the output overlaps the weights");

    detail::in_order order{exec};
    order.reads(key, first);
    const auto work = [&](input_status* outcome) {
      scalar<detail::first_fault> found{detail::first_fault{}, exec};
      uvector<std::int64_t> held(static_cast<std::size_t>(k + 1), exec);
      const detail::held_indices selected{held.data(), held.data() + k};
      detail::select_top_k(exec, detail::one_segment<Key>{key, n}, first, k, selected,
                           found.data());
      detail::for_each_index(exec, k,
                             detail::write_selected<Out>{selected, k, found.data(), outcome, out});
    };
    detail::with_status(exec, "thrand::weighted_sample", work, status...);
    return out + static_cast<detail::difference_of<Out>>(k);
  }

  template <detail::any_key Key, detail::range_argument Range, class Out, class... Status>
    requires detail::status_place<Status...>
  void operator()(const exec_policy& exec, const Key& key, Range&& weights, Out&& out,
                  std::int64_t k, Status&&... status) const {
    const auto input = detail::indexed_view<exec_policy>(std::forward<Range>(weights));
    const auto output = detail::output_for<exec_policy>(std::forward<Out>(out), k);
    detail::in_order order{exec};
    order.reads(input).writes(output);
    (*this)(exec, key, input.begin(), input.end(), output.begin(), k, status...);
  }
};

/// weighted_sample(exec, key, first, last, out, k) writes k indices in the order drawn, each in
/// proportion to its weight among those not yet drawn. It returns the end of the output.
/// weighted_sample(exec, key, weights, out, k) does the same into a range or an iterator.
///
/// It waits, and throws for bad weights. Given a place for an input_status after k, it does
/// neither.
inline constexpr weighted_sample_function weighted_sample;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
