#pragma once

#include <thrand/detail/base/require.hpp>
#include <thrand/detail/fusion/iterator_traits.hpp>
#include <thrand/detail/runtime/owner.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/std/array>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

namespace thrand {
namespace detail::pipes {

// The base of views, through which argument-dependent lookup finds operator|.
struct view_base {};

}  // namespace detail::pipes

namespace detail {

// Those of the containers under a view. A pointer may be null.
template <std::size_t N>
using owner_list = cuda::std::array<owner*, N>;

}  // namespace detail

/// A range that owns nothing and computes its elements when they are read. Any Thrust or CUB
/// algorithm takes its iterators, and a kernel can take it by value.
template <class It, std::size_t Containers = 0>
class view : detail::pipes::view_base {
 public:
  using iterator = It;
  using value_type = detail::value_of<It>;

  view(It first, std::int64_t size, detail::owner_list<Containers> owners = {})
      : first_{std::move(first)}, size_{size}, owners_{owners} {
    detail::require(size >= 0, "thrand: the size of a view is negative");
  }

  [[nodiscard]] THRAND_DETAIL_INLINE It begin() const { return first_; }
  [[nodiscard]] THRAND_DETAIL_INLINE It end() const { return first_ + size_; }
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t size() const { return size_; }
  [[nodiscard]] THRAND_DETAIL_INLINE bool empty() const { return size_ == 0; }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE value_type operator[](std::int64_t i) const { return *(first_ + i); }

 private:
  friend detail::owner_list<Containers> owners_of(const view& self) { return self.owners_; }

  template <class Visit>
  friend void for_each_part(const view& self, const Visit& visit) {
    visit(self.first_);
    for (detail::owner* const each : self.owners_) visit(each);
  }

  It first_;
  std::int64_t size_;
  detail::owner_list<Containers> owners_;
};

/// What a filter gives. Only a consumer can tell its size, so it has no iterators of its own.
template <class It, std::size_t Containers = 0, bool Limited = false>
class filtered_view : detail::pipes::view_base {
 public:
  using value_type = typename detail::value_of<It>::value_type;

  explicit filtered_view(const view<It, Containers>& candidates)
    requires(!Limited)
      : candidates_{candidates} {}
  filtered_view(const view<It, Containers>& candidates, std::int64_t limit)
    requires Limited
      : candidates_{candidates}, limit_{limit} {}

  /// A cuda::std::optional for each element before the filter, empty where that was dropped.
  [[nodiscard]] const view<It, Containers>& candidates() const { return candidates_; }

  /// The view ends after so many of those that were kept.
  [[nodiscard]] std::int64_t limit() const { return limit_; }

 private:
  template <class Visit>
  friend void for_each_part(const filtered_view& self, const Visit& visit) {
    visit(self.candidates_);
  }

  view<It, Containers> candidates_;
  std::int64_t limit_ = std::numeric_limits<std::int64_t>::max();
};

template <class It, std::size_t Containers>
filtered_view(view<It, Containers>, std::int64_t) -> filtered_view<It, Containers, true>;

/// What views::rows gives: the elements of a view, as a row-major matrix.
template <class View>
class row_view {
 public:
  row_view(const View& elements, std::int64_t columns) : elements_{elements}, columns_{columns} {
    detail::require(columns > 0, "thrand::views::rows: the number of columns must be positive");
    if (elements.size() % columns == 0) return;
    throw std::invalid_argument{"thrand::views::rows: " + std::to_string(elements.size()) +
                                " elements do not make whole rows of " + std::to_string(columns)};
  }

  [[nodiscard]] const View& elements() const { return elements_; }
  [[nodiscard]] std::int64_t columns() const { return columns_; }

  /// The number of rows.
  [[nodiscard]] std::int64_t size() const { return elements_.size() / columns_; }

 private:
  View elements_;
  std::int64_t columns_;
};

}  // namespace thrand
