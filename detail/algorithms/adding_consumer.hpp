// The forms that sum, count and moments share.
#pragma once

#include <thrand/algorithms/combine.hpp>
#include <thrand/detail/algorithms/add_parts.hpp>
#include <thrand/detail/algorithms/result_place.hpp>
#include <thrand/detail/algorithms/row_results.hpp>
#include <thrand/detail/algorithms/with_input.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/views/leaves.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace thrand::detail {

template <class T>
constexpr bool is_made_of_numbers() {
  if constexpr (has_parts<T>) {
    return []<std::size_t... I>(std::index_sequence<I...> /*each*/) {
      return (is_made_of_numbers<cuda::std::tuple_element_t<I, T>>() && ...);
    }(parts_of<T>{});
  } else {
    return number<T>;
  }
}

// The term of an element, from that of each number in it.
template <class Term>
struct of_numbers : part_by_part<Term> {
  static constexpr const char* name = Term::name;

  template <class T>
  static constexpr bool takes = is_made_of_numbers<T>();
};

template <class T>
struct start_partial {
  shard part;
  partial<T>* to;

  THRAND_HOST_DEVICE void operator()() const { new (to) partial<T>{part}; }
};

// A slice of the positions, which may be before a filter.
template <class View>
auto slice_of(const View& input, std::int64_t first, std::int64_t last) {
  const auto part = detail::candidates_of(input) | views::slice(first, last);
  if constexpr (is_filtered<View>) {
    return filtered_view{part};
  } else {
    return part;
  }
}

inline namespace THRAND_DETAIL_BACKEND {

// Adds up Term{}(x) over the elements x of a range.
template <class Term>
class adding_consumer {
  template <class Policy, class Range>
  static auto checked_view(Range&& range) {
    if constexpr (Term::template takes<element_for<Policy, Range>>) {
      return detail::view_under<Policy>(std::forward<Range>(range));
    } else {
      static_assert(never<Range>,
                    "thrand: sum and moments need numbers, or a cuda::std::tuple or array of them");
      return views::iota(0);
    }
  }

  template <class View>
  using term = std::invoke_result_t<Term, typename View::value_type>;

  template <class View>
  using result = std::conditional_t<std::is_same_v<term<View>, bool>, std::int64_t, term<View>>;

 public:
  template <class Policy, not_rows Range>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec, Range&& range) const {
    const auto input = checked_view<Policy>(std::forward<Range>(range));
    auto total = detail::new_scalar<result<decltype(input)>>(detail::policy_of(exec));
    (*this)(exec, input, total);
    return total;
  }

  template <class Policy, not_rows Range, class Out>
    requires(!std::is_same_v<std::remove_cvref_t<Out>, shard>)
  void operator()(const thrust::execution_policy<Policy>& any, Range&& range, Out&& out) const {
    const Policy& exec = detail::policy_of(any);
    const auto whole = checked_view<Policy>(std::forward<Range>(range));
    if constexpr (place_for<Out, result<decltype(whole)>>) {
      const trace_range traced{Term::name};
      detail::with_input(exec, whole, [&](const auto& input) {
        add_up(exec, input, positions_of(input), result_place{out, exec});
      });
    } else {
      static_assert(never<Out>,
                    "thrand: the place must be a scalar or device pointer of the result's type");
    }
  }

  template <class Policy, class View>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& exec,
                                const row_view<View>& rows) const {
    auto totals = detail::new_array<result<decltype(checked_view<Policy>(rows.elements()))>>(
        detail::policy_of(exec), static_cast<std::size_t>(rows.size()));
    (*this)(exec, rows, totals);
    return totals;
  }

  template <class Policy, class View, class Out>
  void operator()(const thrust::execution_policy<Policy>& any, const row_view<View>& rows,
                  Out&& out) const {
    const Policy& exec = detail::policy_of(any);
    const trace_range traced{Term::name};
    const auto input = checked_view<Policy>(rows.elements());
    detail::with_row_results<result<decltype(input)>>(
        exec, rows, std::forward<Out>(out),
        [&](row_extent extent, const auto& place) { add_up(exec, input, extent, place); });
  }

  // The range is the whole one, or the shard's own slice of it.
  template <class Policy, not_rows Range>
  [[nodiscard]] auto operator()(const thrust::execution_policy<Policy>& any, Range&& range,
                                const shard& part) const {
    Policy& exec = detail::policy_of(any);
    const trace_range traced{Term::name};
    const auto input = checked_view<Policy>(std::forward<Range>(range));
    using total = result<decltype(input)>;
    static_assert(!is_limited<std::remove_const_t<decltype(input)>>,
                  "thrand: a shard cannot tell where take ends after a filter");
    const std::int64_t size = positions_of(input);
    require(size == part.total() || size == part.size(),
            "thrand: a range must have the size of the shard, or of all shards together");
    const auto skipped = static_cast<std::uint64_t>(size == part.total() ? 0 : part.first());

    in_order order{exec};
    order.reads(input);
    auto found = detail::new_scalar<partial<total>>(exec);
    run_once(exec, start_partial<total>{part, found.data()});
    for_each_subtree(part, [&](int j, std::uint64_t first, std::uint64_t width) {
      const std::uint64_t last = min_of(first + width, static_cast<std::uint64_t>(part.last()));
      const auto slice = detail::slice_of(input, static_cast<std::int64_t>(first - skipped),
                                          static_cast<std::int64_t>(last - skipped));
      add_up(exec, slice, positions_of(slice), result_place{&found.data()->subtrees[j], exec});
    });
    return found;
  }

 private:
  template <class Policy, class View, class Extent, class T>
  static void add_up(const Policy& exec, const View& input, Extent n,
                     const result_place<T>& place) {
    using element = typename View::value_type;
    const auto terms = detail::leaves_of(input, Term{});
    // Only the sum of integers has integers of their size for terms.
    constexpr int digits = min_of(integer_digits<element>(), integer_digits<term<View>>());
    if constexpr (digits > 1) {
      if (digits >= 63 || length_of(n) >> (63 - min_of(digits, 63)) != 0) {
        return detail::sum_to_place<T>(exec, terms, n, place, T{});
      }
    }
    if constexpr (digits < 63) detail::reduce_to_place(exec, terms, n, place, T{}, add_parts{});
  }
};

}  // namespace THRAND_DETAIL_BACKEND
}  // namespace thrand::detail
