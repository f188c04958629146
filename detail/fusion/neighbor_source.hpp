// A source that shows each item with the one before it, and computes each once.
#pragma once

#include <thrand/detail/fusion/contracts.hpp>
#include <thrand/detail/fusion/iterator_traits.hpp>

#include <concepts>
#include <cstdint>

namespace thrand::detail {

// A load of these is kept on the stack.
template <class T>
concept neighbor_value = std::semiregular<T> && sizeof(T) <= 64;

template <class Mode, class How, class It, class Cursor>
class neighbor_cursor {  // NOLINT(clang-analyzer-optin.performance.Padding): its parts vary
 public:
  THRAND_DETAIL_ANY_SPACE
  template <class Source>
  THRAND_DETAIL_INLINE neighbor_cursor(const How& how, const It& first, const Source& source,
                                       std::int64_t start, std::uint32_t offset)
      : values_(source.template cursor<Mode>(start, offset)),
        how_{how},
        first_{first},
        position_{start + offset} {}

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void load(int count) {
    if (knows_last_) {
      items_[0] = items_[Mode::items_per_load];
    } else {
      items_[0] = detail::read_at(first_, position_ == 0 ? 0 : position_ - 1);
    }
    values_.load(count);
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Mode::loop_limit(count); ++i) {
      if (i < count) items_[i + 1] = values_[i];
    }
  }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE auto operator[](int i) {
    return how_.template apply<Mode>(position_ + i == 0, items_[i], items_[i + 1]);
  }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void advance(std::uint32_t n) {
    values_.advance(n);
    position_ += n;
    knows_last_ = n == Mode::items_per_load;
  }

 private:
  Cursor values_;
  How how_;
  It first_;
  std::int64_t position_;
  bool knows_last_ = false;
  value_of<It> items_[Mode::items_per_load + 1];
};

// `how.apply<Mode>(is_first, before, x)` for each element x of an iterator, given its source. The
// first element stands before itself.
template <class How, class It, source Source>
struct neighbor_source : Source {
  static constexpr bool may_fault = true;

  How how;
  It first;

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t start, std::uint32_t offset) const {
    using inner = decltype(Source::template cursor<Mode>(start, offset));
    return neighbor_cursor<Mode, How, It, inner>{how, first, static_cast<const Source&>(*this),
                                                 start, offset};
  }
};

}  // namespace thrand::detail
