// A parameter along one row of an output, as a source. Its positions are those of the sequence.
#pragma once

#include "parameter.hpp"

#include <thrand/detail/base/report_fault.hpp>
#include <thrand/detail/distributions/parameters.hpp>
#include <thrand/detail/fusion/source.hpp>

namespace thrand::c {

inline constexpr const char* integer_past_range =
    "thrand: an integer parameter is outside the range of the output's type";

// Where a row lies in the sequence and in the output's row-major order.
struct row_span {
  int64 from, order, columns;

  // A GPU computes whole packets, also past the ends of a row. Those elements take the parameters
  // of the nearest one.
  [[nodiscard]] THRAND_DETAIL_INLINE int64 nearest_column(int64 position) const {
    return detail::min_of(detail::max_of<int64>(position - from, 0), columns - 1);
  }
};

template <class T>
struct parameter_source {
  static constexpr int packet_size = 1;
  static constexpr bool reads_memory = true;
  static constexpr bool is_costly = false;
  static constexpr bool is_slower_than_memory = false;
  static constexpr bool may_fault = true;

  cells array;  // has no data, if there is one number for all
  T one;
  int64 stride;
  int64 first = 0;
  row_span row{};

  [[nodiscard]] THRAND_DETAIL_INLINE parameter_source along(const row_span& span,
                                                            int64 offset) const {
    return {array, one, stride, offset, span};
  }

  template <class Mode>
  class reader {
   public:
    THRAND_DETAIL_INLINE reader(const parameter_source& source, int64 position)
        : source_{source}, column_{position - source.row.from} {
      THRAND_DETAIL_UNROLL
      for (T& x : values_) x = source.one;
    }

    THRAND_DETAIL_INLINE void load(int count) {
      const parameter_source& s = source_;
      if (s.array.data == nullptr) return;
      const int items = Mode::loop_limit(count);
      if (items == 1 || (column_ >= 0 && column_ + items <= s.row.columns)) [[likely]] {
        const int64 at = s.first + (items == 1 ? nearest(0) : column_) * s.stride;
        if (s.array.type == type_of<T>) return load_from<T>(at, items);
        if constexpr (std::is_same_v<T, double>) {
          if (s.array.type == THRAND_FLOAT32) return load_from<float>(at, items);
        }
      }
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < items; ++i)
        values_[i] =
            read_slowly(s.array, s.first + nearest(i) * s.stride, s.row.order + nearest(i));
    }

    THRAND_DETAIL_INLINE T operator[](int i) const { return values_[i]; }
    THRAND_DETAIL_INLINE void advance(std::uint32_t n) { column_ += n; }

   private:
    [[nodiscard]] THRAND_DETAIL_INLINE int64 nearest(int i) const {
      return source_.row.nearest_column(source_.row.from + column_ + i);
    }

    template <class Stored>
    THRAND_DETAIL_INLINE void load_from(int64 at, int items) {
      const Stored* const from = static_cast<const Stored*>(source_.array.data) + at;
#ifdef __CUDA_ARCH__
      constexpr std::size_t bytes = detail::load_alignment<Stored*, Mode::items_per_load>;
      if (bytes > sizeof(Stored) && source_.stride == 1 &&
          reinterpret_cast<std::uintptr_t>(from) % bytes == 0) {
        struct alignas(bytes) vector {
          Stored lanes[Mode::items_per_load];
        };
        const vector whole = *reinterpret_cast<const vector*>(from);
        THRAND_DETAIL_UNROLL
        for (int i = 0; i < items; ++i) values_[i] = whole.lanes[i];
        return;
      }
#endif
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < items; ++i) values_[i] = from[i * source_.stride];
    }

    parameter_source source_;
    int64 column_;
    T values_[Mode::items_per_load];
  };

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE bool is_aligned(int64 /*first*/,
                                                     std::uint32_t /*count*/) const {
    return true;
  }

  template <class Mode>
  [[nodiscard]] THRAND_DETAIL_INLINE reader<Mode> cursor(int64 start, std::uint32_t offset) const {
    return {*this, start + offset};
  }

  THRAND_DETAIL_COLD static T read_slowly(cells from, int64 at, int64 element) {
    bool fits = true;
    const T x = from.read<T>(at, fits);
    if (fits) return x;
    detail::report_fault(integer_past_range, element);
    return detail::invalid_value<T>();
  }
};

}  // namespace thrand::c
