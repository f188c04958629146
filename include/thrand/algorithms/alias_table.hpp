#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/alias_build.hpp>
#include <thrand/detail/sampling/count_weights.hpp>
#include <thrand/detail/sampling/with_status.hpp>
#include <thrand/distributions/alias_distribution.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Owns a table in device memory from which a weighted draw takes one word and one read. It follows
/// a stream and a resource as a uvector does.
template <detail::integer T = int>
class alias_table {
 public:
  /// Draws index i in proportion to first[i]. It waits, and throws for bad weights. Given a place
  /// for an input_status it does neither, and a table of bad weights draws only 0. A range on the
  /// host is copied, and a raw pointer is taken to point to the device.
  template <detail::random_access It, class... Status>
    requires detail::status_place<Status...>
  alias_table(const exec_policy& exec, It first, It last, Status&&... status)
      : size_{checked(last - first)}, entries_(2 * std::bit_ceil(size_), exec) {
    const detail::trace_range range{"alias_table"};
    detail::in_order order{exec};
    order.reads(first);
    const auto work = [&](input_status* found) {
      if constexpr (std::is_pointer_v<It> || detail::device_iterator<It>) {
        detail::build_alias_table(exec, first, last - first, entries_, found);
      } else {
        const uvector<detail::value_of<It>> copy(first, last, exec);
        detail::build_alias_table(exec, copy.data(), last - first, entries_, found);
      }
    };
    detail::with_status(exec, "thrand::alias_table", work, status...);
    if (sizeof...(Status) == 0 && !detail::is_capturing(exec.stream()))
      owner_of(entries_)->set_finished();
  }

  /// The same for a container, span or view. A span is taken to refer to the device.
  template <detail::has_iterators Range, class... Status>
    requires detail::status_place<Status...>
  alias_table(const exec_policy& exec, const Range& weights, Status&&... status) : entries_{exec} {
    detail::in_order order{exec};
    order.reads(weights);
    if constexpr (detail::is_span<Range>) {
      *this = alias_table{exec, weights.data(), weights.data() + weights.size(), status...};
    } else if constexpr (!detail::is_view<Range> && std::is_pointer_v<decltype(weights.begin())>) {
      *this = alias_table{exec, std::move_iterator{weights.begin()},
                          std::move_iterator{weights.end()}, status...};
    } else {
      *this = alias_table{exec, weights.begin(), weights.end(), status...};
    }
  }

  /// The iterators are wrapped, since they are raw pointers.
  alias_table(const exec_policy& exec, std::initializer_list<double> weights)
      : alias_table{exec, std::move_iterator{weights.begin()}, std::move_iterator{weights.end()}} {}

  /// Draws from a family, faster than the family does but with other values. It does not wait.
  template <thrand::distribution Family>
  alias_table(const exec_policy& exec, const Family& family) : entries_{exec} {
    if constexpr (requires(detail::count_weights<T> w) { w = detail::weights_of(family); }) {
      const auto counts = detail::weights_of(family);

      scalar<input_status> unread{exec};
      *this = alias_table{exec, counts.weights.begin(), counts.weights.end(), unread};
      first_ = counts.first;
    } else {
      static_assert(detail::never<Family>,
                    "thrand: a table takes a poisson, binomial, hypergeometric, geometric or "
                    "negative_binomial of its own result type");
    }
  }

  /// A view for make_random_iterator. It serves calls that are made while the table lives.
  [[nodiscard]] alias_distribution<T> distribution() const& {
    detail::require(!entries_.empty(), "thrand::alias_table: the table has been moved from");
    return {entries_.data(), static_cast<std::uint32_t>(entries_.size() / 2 - 1), first_,
            owner_of(entries_)};
  }
  void distribution() const&& = delete;

  /// It draws the size() values from first() on.
  [[nodiscard]] T first() const { return first_; }
  [[nodiscard]] std::size_t size() const { return entries_.empty() ? 0 : size_; }

  [[nodiscard]] stream_ref stream() const { return entries_.stream(); }
  [[nodiscard]] resource_ref resource() const { return entries_.resource(); }
  void set_stream(stream_ref next) { entries_.set_stream(next); }

 private:
  static std::size_t checked(std::int64_t n) {
    detail::require(n >= 0, "thrand::alias_table: the range ends before it begins");
    detail::require(n != 0, "thrand::alias_table: there are no weights");
    detail::require(n <= std::int64_t{1} << 31, "thrand::alias_table: over 2^31 weights");
    detail::require(detail::fits<T>(n - 1),
                    "thrand::alias_table: the last index must fit the result type");
    return static_cast<std::size_t>(n);
  }

  std::size_t size_ = 0;
  T first_ = 0;
  uvector<std::uint32_t> entries_;
};

template <distribution Family>
alias_table(const exec_policy&, Family)
    -> alias_table<std::conditional_t<detail::integer<typename Family::result_type>,
                                      typename Family::result_type, int>>;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
