// Two registers as one. A try is a long chain of steps that each wait for the last, and a
// processor cannot look far enough ahead to start on the next register meanwhile.
#pragma once

#include <thrand/detail/simd/lanes.hpp>

#include <utility>

namespace thrand::detail {

// Stands for an instruction set whose registers are twice as wide.
template <class Isa>
struct twice {};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define THRAND_DETAIL_UNARY(function)                        \
  THRAND_DETAIL_LANES friend auto function(const lanes& a) { \
    return both(function(a.low), function(a.high));          \
  }

#define THRAND_DETAIL_BINARY(function)                                       \
  THRAND_DETAIL_LANES friend auto function(const lanes& a, const lanes& b) { \
    return both(function(a.low, b.low), function(a.high, b.high));           \
  }

#define THRAND_DETAIL_OPERATOR(op)                                              \
  THRAND_DETAIL_LANES friend auto operator op(const lanes& a, const lanes& b) { \
    return both(a.low op b.low, a.high op b.high);                              \
  }

template <class T, class Isa>
THRAND_DETAIL_LANES auto both(const lanes<T, Isa>& low, const lanes<T, Isa>& high) {
  return lanes<T, twice<Isa>>{low, high};
}

template <class T, class Isa>
struct lanes<T, twice<Isa>> {
  using half = lanes<T, Isa>;
  static constexpr int size = 2 * half::size;

  half low, high;

  lanes() = default;
  THRAND_DETAIL_LANES lanes(const half& low, const half& high) : low{low}, high{high} {}
  THRAND_DETAIL_LANES explicit lanes(T x) : low{x}, high{low} {}

  THRAND_DETAIL_LANES void store(T* to) const {
    low.store(to);
    high.store(to + half::size);
  }

  THRAND_DETAIL_LANES friend lanes operator-(const lanes& a) { return {-a.low, -a.high}; }
  THRAND_DETAIL_LANES friend lanes operator~(const lanes& a) { return {~a.low, ~a.high}; }
  THRAND_DETAIL_LANES friend lanes operator>>(const lanes& a, int n) {
    return {a.low >> n, a.high >> n};
  }
  THRAND_DETAIL_LANES friend lanes operator<<(const lanes& a, int n) {
    return {a.low << n, a.high << n};
  }
  THRAND_DETAIL_OPERATOR(+)
  THRAND_DETAIL_OPERATOR(-)
  THRAND_DETAIL_OPERATOR(&)
  THRAND_DETAIL_OPERATOR(|)
  THRAND_DETAIL_OPERATOR(^)
  THRAND_DETAIL_OPERATOR(<)
  THRAND_DETAIL_OPERATOR(>)
  THRAND_DETAIL_OPERATOR(<=)
  THRAND_DETAIL_OPERATOR(>=)
  THRAND_DETAIL_OPERATOR(==)
  THRAND_DETAIL_OPERATOR(&&)
  THRAND_DETAIL_OPERATOR(||)
  THRAND_DETAIL_UNARY(to_bits)
  THRAND_DETAIL_UNARY(from_bits)
  THRAND_DETAIL_UNARY(sqrt)
  THRAND_DETAIL_UNARY(floor_of)
  THRAND_DETAIL_UNARY(signed_to_float)
  THRAND_DETAIL_BINARY(add)
  THRAND_DETAIL_BINARY(sub)
  THRAND_DETAIL_BINARY(mul)
  THRAND_DETAIL_BINARY(div)
  THRAND_DETAIL_BINARY(smaller)
  THRAND_DETAIL_BINARY(larger)

  THRAND_DETAIL_LANES friend lanes fma(const lanes& a, const lanes& b, const lanes& c) {
    return {fma(a.low, b.low, c.low), fma(a.high, b.high, c.high)};
  }

  template <class V>
  THRAND_DETAIL_LANES friend V blend(const lanes& test, const V& yes, const V& no) {
    return {blend(test.low, yes.low, no.low), blend(test.high, yes.high, no.high)};
  }

  THRAND_DETAIL_LANES friend unsigned lane_bits(const lanes& test) {
    return lane_bits(test.low) | lane_bits(test.high) << half::size;
  }
};

#undef THRAND_DETAIL_OPERATOR
#undef THRAND_DETAIL_BINARY
#undef THRAND_DETAIL_UNARY
// NOLINTEND(bugprone-macro-parentheses)

template <class V, int Columns>
THRAND_DETAIL_LANES auto both(const lane_row<V, Columns>& low, const lane_row<V, Columns>& high) {
  return [&]<int... J>(std::integer_sequence<int, J...>) __attribute__((always_inline)) {
    return lane_row<decltype(both(V{}, V{})), Columns>{{both(low.column[J], high.column[J])...}};
  }(std::make_integer_sequence<int, Columns>{});
}

template <class Word, class Isa>
THRAND_DETAIL_LANES auto consecutive_rows(twice<Isa> /*isa*/, const void* rows) {
  return both(
      consecutive_rows<Word>(Isa{}, rows),
      consecutive_rows<Word>(Isa{}, static_cast<const char*>(rows) + 16L * lanes<Word, Isa>::size));
}

template <class T, int Columns, class Isa>
THRAND_DETAIL_LANES auto row_at(const table_row<T, Columns>* rows,
                                const lanes<word_for<T>, twice<Isa>>& index) {
  return both(row_at(rows, index.low), row_at(rows, index.high));
}

}  // namespace thrand::detail
