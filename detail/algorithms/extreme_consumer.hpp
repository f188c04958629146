// The least or the greatest number of a range or of each row, or its position.
#pragma once

#include <thrand/detail/algorithms/row_results.hpp>
#include <thrand/detail/iterators/read_source.hpp>
#include <thrand/detail/runtime/trace.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace thrand::detail {

template <class T>
struct number_at {
  T value;
  std::int64_t position;
};

template <class Element>
struct with_position {
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE number_at<widened<Element>> apply(
      const Element& x, std::int64_t position) const {
    return {x, position};
  }
};

// As in NumPy, a NaN beats any number. The first of equals wins.
template <bool Greatest>
struct extreme_or_nan : wrapping_functor {
  static constexpr bool only_chooses = true;

  template <class Mode, class T>
  [[nodiscard]] THRAND_DETAIL_INLINE number_at<T> apply(const number_at<T>& left,
                                                        const number_at<T>& right) const {
    // NOLINTNEXTLINE(misc-const-correctness): only floats change it
    bool holds = Greatest ? left.value >= right.value : left.value <= right.value;
    if constexpr (real<T>) {
#if __FINITE_MATH_ONLY__
      holds &= !is_nan(right.value);
#endif
      holds |= is_nan(left.value);
    }
    return {holds ? left.value : right.value, holds ? left.position : right.position};
  }
};

template <class Element, bool Position>
using extreme_result = std::conditional_t<Position, std::int64_t, Element>;

template <class Element, bool Position>
struct store_extreme {
  extreme_result<Element, Position>* to;

  THRAND_DETAIL_INLINE void operator()(const number_at<widened<Element>>& found) const {
    if constexpr (Position) {
      *to = found.position;
    } else {
      *to = found.value;
    }
  }
};

template <class Source, class Element, bool Greatest, bool Position>
struct extremes_of_rows {
  using value_type = number_at<widened<Element>>;

  Source all;
  std::int64_t columns;
  extreme_result<Element, Position>* to;

  THRAND_DETAIL_ANY_SPACE
  [[nodiscard]] THRAND_DETAIL_INLINE auto source(std::int64_t row) const {
    return detail::map(with_position<Element>{}, later_source<Source>{all, row * columns},
                       position_source<std::int64_t>{});
  }

  [[nodiscard]] THRAND_DETAIL_INLINE extreme_or_nan<Greatest> op(std::int64_t /*row*/) const {
    return {};
  }

  THRAND_DETAIL_INLINE void finish(std::int64_t row, const value_type& found) const {
    store_extreme<Element, Position>{to + row}(found);
  }
};

inline namespace THRAND_DETAIL_BACKEND {

template <bool Greatest, bool Position>
class extreme_consumer {
  template <class Policy, class Range>
  static auto checked_view(Range&& range) {
    if constexpr (is_filtered<view_for<Policy, Range>>) {
      static_assert(never<Range>,
                    "thrand: after a filter, take the least and the greatest from moments");
      return views::iota(0);
    } else if constexpr (!number<element_for<Policy, Range>>) {
      static_assert(never<Range>, "thrand: min, max, argmin and argmax need numbers");
      return views::iota(0);
    } else {
      return detail::view_under<Policy>(std::forward<Range>(range));
    }
  }

  template <class View>
  using result = extreme_result<typename View::value_type, Position>;

  static constexpr const char* name = Greatest ? "max" : "min";

 public:
  template <class Policy, not_rows Range>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range) const {
    const auto input = checked_view<Policy>(std::forward<Range>(range));
    auto found = detail::new_scalar<result<decltype(input)>>(detail::policy_of(exec));
    (*this)(exec, input, found);
    return found;
  }

  template <class Policy, not_rows Range, class Out>
  void operator()(const thrust::execution_policy<Policy>& any, Range&& range, Out&& out) const {
    Policy& exec = detail::policy_of(any);
    const trace_range traced{name};
    const auto input = checked_view<Policy>(std::forward<Range>(range));
    using element = typename decltype(input)::value_type;
    if constexpr (place_for<Out, result<decltype(input)>>) {
      require(!input.empty(), "thrand: an empty range has no least or greatest element");
      in_order order{exec};
      order.reads(input);
      const auto numbers = detail::map(with_position<element>{}, detail::read_source(input.begin()),
                                       position_source<std::int64_t>{});
      result_place{out, exec}.fill(exec, [&](auto* to) {
        detail::reduce_source_then(exec, numbers, input.size(), number_at<widened<element>>{},
                                   extreme_or_nan<Greatest>{},
                                   store_extreme<element, Position>{to});
      });
    } else {
      static_assert(never<Out>,
                    "thrand: the place must be a scalar or device pointer of the result's type");
    }
  }

  template <class Policy, class View>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec,
                                const row_view<View>& rows) const {
    auto found = detail::new_array<result<decltype(checked_view<Policy>(rows.elements()))>>(
        detail::policy_of(exec), static_cast<std::size_t>(rows.size()));
    (*this)(exec, rows, found);
    return found;
  }

  template <class Policy, class View, class Out>
  void operator()(const thrust::execution_policy<Policy>& any, const row_view<View>& rows,
                  Out&& out) const {
    Policy& exec = detail::policy_of(any);
    const trace_range traced{name};
    const auto input = checked_view<Policy>(rows.elements());
    auto all = detail::read_source(input.begin());
    using reduction =
        extremes_of_rows<decltype(all), typename decltype(input)::value_type, Greatest, Position>;
    detail::with_row_results<result<decltype(input)>>(
        exec, rows, std::forward<Out>(out), [&](row_extent extent, const auto& place) {
          place.fill(exec, [&](auto* to) {
            detail::reduce_rows(exec, reduction{all, extent.columns, to}, extent);
          });
        });
  }
};

}  // namespace THRAND_DETAIL_BACKEND
}  // namespace thrand::detail
