// Where a reduction of rows leaves its results.
#pragma once

#include <thrand/detail/algorithms/result_place.hpp>
#include <thrand/detail/iterators/overlap.hpp>

#include <type_traits>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class Policy, class Out>
using row_result =
    typename decltype(detail::output_for<Policy>(std::declval<Out>(), 0))::value_type;

// Calls reduce(extent, place), in order with the containers of both.
template <class T, class Policy, class View, class Out, class Reduce>
void with_row_results(const Policy& exec, const row_view<View>& rows, Out&& out,
                      const Reduce& reduce) {
  const auto input = detail::view_under<Policy>(rows.elements());
  const auto output = detail::output_for<Policy>(std::forward<Out>(out), rows.size());
  if constexpr (std::is_same_v<thrust::try_unwrap_contiguous_iterator_t<decltype(output.begin())>,
                               T*>) {
    require(!detail::overlap(input.begin(), input.size(), output.begin(), rows.size()),
            "thrand: the results of the rows overlap the input");
    if (rows.size() == 0) return;
    in_order order{exec};
    order.reads(input).writes(output);
    reduce(row_extent{rows.size(), rows.columns()}, result_place{output.begin(), exec});
  } else {
    static_assert(never<Out>, "thrand: the results of rows need an array of their own type");
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
