// A source, read backward.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/fusion/contracts.hpp>

#include <cstdint>
#include <new>
#include <utility>

namespace thrand::detail {

// A cursor only moves forward, so each load makes a new one.
template <class Source, class Mode>
class reversed_cursor {
  using forward = decltype(std::declval<const Source&>().template cursor<Mode>(0, 0));

 public:
  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE reversed_cursor(const Source& source, std::int64_t end)
      : source_{source}, end_{end}, values_(source.template cursor<Mode>(end, 0)) {}

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE void load(int count) {
    count_ = Mode::aligned ? Mode::items_per_load : count;
    values_.~forward();
    new (&values_) forward(source_.template cursor<Mode>(end_ - count_, 0));
    values_.load(count_);
  }

  THRAND_DETAIL_ANY_SPACE
  THRAND_DETAIL_INLINE decltype(auto) operator[](int i) { return values_[count_ - 1 - i]; }

  THRAND_DETAIL_INLINE void advance(std::uint32_t n) { end_ -= n; }

 private:
  Source source_;
  std::int64_t end_;
  int count_ = 0;
  forward values_;
};

// Position i is position -1 - i of the other source.
template <source Source>
struct reversed_source {
  static constexpr int packet_size = Source::packet_size;
  static constexpr bool reads_memory = Source::reads_memory;
  static constexpr bool is_costly = Source::is_costly;
  static constexpr bool is_slower_than_memory = Source::is_slower_than_memory;
  static constexpr bool may_fault = Source::may_fault;

  Source forward;

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(std::int64_t first,
                                                     std::uint32_t count) const {
    const auto whole = max_of(count, std::uint32_t{Mode::items_per_load});
    return forward.template is_aligned<typename mode_alone<Mode>::type>(-first - whole, whole);
  }

  THRAND_DETAIL_ANY_SPACE
  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE auto cursor(std::int64_t first, std::uint32_t offset) const {
    return reversed_cursor<Source, typename mode_alone<Mode>::type>{forward, -first - offset};
  }
};

}  // namespace thrand::detail
