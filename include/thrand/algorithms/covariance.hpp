#pragma once

#include <thrand/detail/algorithms/covariance_tiles.hpp>
#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/algorithms/with_input.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <cstddef>
#include <utility>

namespace thrand::detail {

template <class T>
constexpr bool has_number_parts() {
  if constexpr (has_parts<T>) {
    return []<std::size_t... I>(std::index_sequence<I...> /*each*/) {
      return sizeof...(I) != 0 && (number<cuda::std::tuple_element_t<I, T>> && ...);
    }(parts_of<T>{});
  }
  return false;
}

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct covariance_function {
  template <class Policy, detail::not_rows Range>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& any, Range&& range) const {
    Policy& exec = detail::policy_of(any);
    using element = detail::element_for<Policy, Range>;
    if constexpr (detail::has_number_parts<element>()) {
      const detail::trace_range traced{"covariance"};
      const detail::variables_of_parts<element> variables;
      auto found = detail::new_array<double>(exec, variables.size * variables.size);
      detail::with_input(exec, detail::view_under<Policy>(std::forward<Range>(range)),
                         [&](const auto& elements) {
                           detail::find_covariance(exec, elements, variables, found.data());
                         });
      return found;
    } else {
      static_assert(
          detail::never<Range>,
          "thrand: covariance needs tuples or arrays of numbers, or views::rows of numbers");
      return detail::new_array<double>(exec, 0);
    }
  }

  template <class Policy, class View>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& any,
                                const row_view<View>& rows) const {
    static_assert(detail::number<typename View::value_type>,
                  "thrand: covariance needs rows of numbers");
    Policy& exec = detail::policy_of(any);
    const detail::trace_range traced{"covariance"};
    detail::require(rows.columns() <= 1 << 20,
                    "thrand::covariance: there may be at most 2^20 columns");
    const auto input = detail::view_under<Policy>(rows.elements());
    auto found =
        detail::new_array<double>(exec, static_cast<std::size_t>(rows.columns() * rows.columns()));
    auto first = thrust::try_unwrap_contiguous_iterator(input.begin());
    detail::in_order order{exec};
    order.reads(input);
    detail::find_covariance(exec, views::iota(rows.size()),
                            detail::variables_of_rows<decltype(first)>{first, rows.columns()},
                            found.data());
    return found;
  }
};

/// covariance(exec, range) is a `uvector<double>` with the covariance matrix, row by row, of the
/// parts of tuples or arrays. For views::rows, each row is one observation. It divides by one less
/// than their number, and is NaN for under two. It reads the range more than once, and stores none
/// of it.
inline constexpr covariance_function covariance;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
