// Scans and the copying of filtered elements are one operation. The prefix of a position is `init`
// combined, from the left, with the largest subtrees of the fixed tree that lie before it. Its
// count says where the element's result goes.
#pragma once

#include <thrand/detail/base/report_fault.hpp>
#include <thrand/detail/fusion/iterator_traits.hpp>
#include <thrand/detail/fusion/tree.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail {

enum class scan_kind : std::uint8_t { copy, inclusive, exclusive };

template <scan_kind Kind, bool Filtered, class T, class Op, class Out>
struct scan_job {
  static constexpr bool scans = Kind != scan_kind::copy;
  static constexpr bool is_filtered = Filtered;
  using value_type = T;
  using carried = std::conditional_t<scans, T, nothing>;
  using prefix = maybe<carried, std::int64_t>;

  prefix init;
  Op op;
  Out out;
  // Results past it are not written.
  std::int64_t capacity;
  // Results past it are not wanted. Any others that are not written are a fault.
  std::int64_t limit;
  // Receives the number of results, unless it is null.
  std::int64_t* total;

  // What an element is to the tree, given the mark that the source has for it.
  THRAND_DETAIL_INLINE static T node_of(const T& x, bool /*mark*/) { return x; }

  // The result for an element that is there.
  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  THRAND_DETAIL_INLINE T result([[maybe_unused]] const maybe<carried>& before, const T& x) {
    if constexpr (Kind == scan_kind::copy) {
      return x;
    } else if constexpr (Kind == scan_kind::exclusive) {
      return before.value;
    } else {
      return combine<Mode>(op, before, maybe<T>{x, true}).value;
    }
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t place(const prefix& before) const {
    return before.count - init.count;
  }

  THRAND_DETAIL_INLINE void close(std::int64_t results) const {
    const std::int64_t wanted = min_of(results, limit);
    if (total != nullptr) *total = wanted;
    if (wanted <= capacity) return;
    report_fault(
        "thrand: {} elements pass the filter, more than the output holds: "
        "views::take(k) after the filter asks for the first k",
        wanted);
  }

  THRAND_DETAIL_INLINE void write(std::int64_t at, const T& x) { detail::write_at(out, at, x); }
};

}  // namespace thrand::detail
