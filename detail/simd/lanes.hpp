// SIMD counterparts of the primitives in math/scalar.hpp. An instruction set supplies the few that
// need its intrinsics; the rest are written here once, and compile to whichever set inlines them.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/table.hpp>

#include <concepts>
#include <cstdint>
#include <cuda/std/bit>
#include <utility>

namespace thrand::detail {

// One register. A bare vector is passed differently by functions compiled for different instruction
// sets, which breaks wherever a call is not inlined. A class with its own copy constructor is
// always passed by address.
template <class T, class Isa>
struct lanes {
  static constexpr int size = Isa::bytes / sizeof(T);
  // NOLINTNEXTLINE(modernize-use-using): GCC drops these attributes from an alias
  typedef T vector __attribute__((vector_size(Isa::bytes), aligned(Isa::bytes)));
  // NOLINTNEXTLINE(modernize-use-using)
  typedef T in_memory __attribute__((vector_size(Isa::bytes), aligned(1), may_alias));

  vector v;

  lanes() = default;
  // NOLINTNEXTLINE(modernize-use-equals-default)
  THRAND_DETAIL_LANES lanes(const lanes& other) : v{other.v} {}
  // NOLINTNEXTLINE(modernize-use-equals-default)
  THRAND_DETAIL_LANES lanes& operator=(const lanes& other) {
    v = other.v;
    return *this;
  }

  THRAND_DETAIL_LANES explicit lanes(T x) { broadcast(*this, x); }

  // The bits of any vector of this size.
  template <class Vector>
  THRAND_DETAIL_LANES static lanes of(const Vector& bits) {
    static_assert(sizeof bits == Isa::bytes);
    lanes x;
    x.v = *reinterpret_cast<const in_memory*>(&bits);
    return x;
  }

  THRAND_DETAIL_LANES static lanes load(const void* from) {
    lanes x;
    x.v = *static_cast<const in_memory*>(from);
    return x;
  }

  THRAND_DETAIL_LANES void store(void* to) const { *static_cast<in_memory*>(to) = v; }

  THRAND_DETAIL_LANES friend lanes operator-(const lanes& a) { return of(-a.v); }
  THRAND_DETAIL_LANES friend lanes operator~(const lanes& a) { return of(~a.v); }
  THRAND_DETAIL_LANES friend lanes operator>>(const lanes& a, int n) { return of(a.v >> n); }
  THRAND_DETAIL_LANES friend lanes operator<<(const lanes& a, int n) { return of(a.v << n); }
  THRAND_DETAIL_LANES friend lanes operator+(const lanes& a, const lanes& b) {
    return of(a.v + b.v);
  }
  THRAND_DETAIL_LANES friend lanes operator-(const lanes& a, const lanes& b) {
    return of(a.v - b.v);
  }
  THRAND_DETAIL_LANES friend lanes operator&(const lanes& a, const lanes& b) {
    return of(a.v & b.v);
  }
  THRAND_DETAIL_LANES friend lanes operator|(const lanes& a, const lanes& b) {
    return of(a.v | b.v);
  }
  THRAND_DETAIL_LANES friend lanes operator^(const lanes& a, const lanes& b) {
    return of(a.v ^ b.v);
  }

  // Comparisons of real numbers give words of all ones or all zeros, which the last two combine.
  THRAND_DETAIL_LANES friend auto operator<(const lanes& a, const lanes& b) { return less(a, b); }
  THRAND_DETAIL_LANES friend auto operator>(const lanes& a, const lanes& b) { return less(b, a); }
  THRAND_DETAIL_LANES friend auto operator<=(const lanes& a, const lanes& b) {
    return at_most(a, b);
  }
  THRAND_DETAIL_LANES friend auto operator>=(const lanes& a, const lanes& b) {
    return at_most(b, a);
  }
  THRAND_DETAIL_LANES friend auto operator==(const lanes& a, const lanes& b) { return equal(a, b); }
  THRAND_DETAIL_LANES friend lanes operator&&(const lanes& a, const lanes& b) { return a & b; }
  THRAND_DETAIL_LANES friend lanes operator||(const lanes& a, const lanes& b) { return a | b; }
};

template <class T, class Isa>
struct scalar_of<lanes<T, Isa>> {
  using type = T;
};

template <real T, class Isa>
THRAND_DETAIL_LANES auto to_bits(const lanes<T, Isa>& x) {
  return lanes<typename float_format<T>::bits, Isa>::of(x.v);
}

template <std::unsigned_integral Word, class Isa>
THRAND_DETAIL_LANES auto from_bits(const lanes<Word, Isa>& x) {
  return lanes<real_for<Word>, Isa>::of(x.v);
}

template <real T, class Isa>
THRAND_DETAIL_LANES auto abs(const lanes<T, Isa>& x) {
  return from_bits(to_bits(x) & decltype(to_bits(x)){~float_format<T>::sign});
}

template <real T, class Isa>
THRAND_DETAIL_LANES auto min_of(const lanes<T, Isa>& a, const lanes<T, Isa>& b) {
  return smaller(b, a);
}

// A NaN stays one.
template <real T, class Isa>
THRAND_DETAIL_LANES auto clamp(const lanes<T, Isa>& x, T low, T high) {
  return smaller(lanes<T, Isa>{high}, larger(lanes<T, Isa>{low}, x));
}

// Each half becomes exact as the fraction of a power of two. Only the last sum rounds.
template <class Isa>
THRAND_DETAIL_LANES auto signed_to_float(const lanes<std::uint64_t, Isa>& x) {
  using word = lanes<std::uint64_t, Isa>;
  using format = float_format<double>;
  const auto high = from_bits((x >> 32) ^ word{format::power(84) | format::sign >> 32});
  const auto low = from_bits((x & word{0xffffffffU}) | word{format::power(52)});
  return add(sub(high, lanes<double, Isa>{0x1p84 + 0x1p63 + 0x1p52}), low);
}

// Within each 16 bytes, `low` alternates the first halves of two registers and `high` the second.
template <class V>
struct interleaved {
  V low, high;
};

template <class V, int Columns>
struct lane_row {
  V column[Columns];
};

// Loads 16 bytes for each lane and transposes them, which beats gather instructions.
template <class Isa, class Word>
THRAND_DETAIL_LANES auto transposed(const void* base, const Word* offsets) {
  using V = lanes<real_for<Word>, Isa>;
  constexpr int columns = 16 / sizeof(Word);
  const auto rows = [&](int k) __attribute__((always_inline)) {
    return V::of(load_rows(Isa{}, static_cast<const char*>(base), offsets + k, columns).v);
  };
  if constexpr (columns == 2) {
    const auto both = interleave(rows(0), rows(1));
    return lane_row<V, 2>{{both.low, both.high}};
  } else {
    const auto even = interleave(rows(0), rows(2));
    const auto odd = interleave(rows(1), rows(3));
    const auto first = interleave(even.low, odd.low);
    const auto second = interleave(even.high, odd.high);
    return lane_row<V, 4>{{first.low, first.high, second.low, second.high}};
  }
}

// Lane i gets the 16 bytes of row i.
template <class Word, class Isa>
THRAND_DETAIL_LANES auto consecutive_rows(Isa /*isa*/, const void* rows) {
  return [&]<int... I>(std::integer_sequence<int, I...>) __attribute__((always_inline)) {
    static constexpr Word offsets[] = {16 * I...};
    return transposed<Isa>(rows, offsets);
  }(std::make_integer_sequence<int, lanes<Word, Isa>::size>{});
}

// Each lane gets the row that it names.
template <class T, int Columns, class Isa>
THRAND_DETAIL_LANES auto row_at(const table_row<T, Columns>* rows,
                                const lanes<word_for<T>, Isa>& index) {
  constexpr int part = 16 / sizeof(T);
  static_assert(Columns % part == 0);
  // Reloading the offsets is faster than extracting them from their register.
  alignas(Isa::bytes) word_for<T> offsets[lanes<T, Isa>::size];
  spill(index << cuda::std::countr_zero(sizeof *rows), offsets);
  asm("" : "+m"(offsets));
  if constexpr (Columns == part) {
    return transposed<Isa>(rows, offsets);
  } else {
    lane_row<lanes<T, Isa>, Columns> row;
    for (int first = 0; first < Columns; first += part) {
      const auto some = transposed<Isa>(rows->column + first, offsets);
      for (int j = 0; j < part; ++j) row.column[first + j] = some.column[j];
    }
    return row;
  }
}

template <class Table, int First = 0, int Copies = 1, class Word, class Isa>
THRAND_DETAIL_LANES auto look_up(const lanes<Word, Isa>& index) {
  return row_at(table_rows<Table, real_for<Word>>(), index - lanes<Word, Isa>{Word{First}});
}

}  // namespace thrand::detail
