#pragma once

#include <thrand/detail/iterators.hpp>
#include <thrand/detail/require.hpp>

#include <cstdint>
#include <utility>

namespace thrand {
namespace detail::pipes {

// The base of views, through which argument-dependent lookup finds operator|.
struct view_base {};

}  // namespace detail::pipes

// A range that owns nothing and computes its elements when they are read. Any Thrust or CUB
// algorithm takes its iterators, and a kernel can take it by value.
template <class It>
class view : detail::pipes::view_base {
 public:
  using iterator = It;
  using value_type = detail::value_of<It>;

  view(It first, std::int64_t size) : first_{std::move(first)}, size_{size} {
    detail::require(size >= 0, "thrand: the size of a view is negative");
  }

  [[nodiscard]] THRAND_INLINE It begin() const { return first_; }
  [[nodiscard]] THRAND_INLINE It end() const { return first_ + size_; }
  [[nodiscard]] THRAND_INLINE std::int64_t size() const { return size_; }
  [[nodiscard]] THRAND_INLINE bool empty() const { return size_ == 0; }

  THRAND_ANY_SPACE
  THRAND_INLINE value_type operator[](std::int64_t i) const { return *(first_ + i); }

 private:
  It first_;
  std::int64_t size_;
};

// What a filter gives. Only a consumer can tell its size, so it has no iterators of its own.
template <class It>
class filtered_view : detail::pipes::view_base {
 public:
  using value_type = typename detail::value_of<It>::value_type;

  explicit filtered_view(const view<It>& candidates) : candidates_{candidates} {}

  // A cuda::std::optional for each element before the filter, empty where that was dropped.
  [[nodiscard]] const view<It>& candidates() const { return candidates_; }

 private:
  view<It> candidates_;
};

}  // namespace thrand
