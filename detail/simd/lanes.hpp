// SIMD counterparts of the primitives in math/scalar.hpp. An instruction set supplies the few that
// need its intrinsics; the rest are written here once, and compile to whichever set inlines them.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/math/table.hpp>

#include <concepts>
#include <cstdint>

#define THRAND_DETAIL_LANES inline __attribute__((always_inline))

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
  THRAND_DETAIL_LANES friend lanes operator&(const lanes& a, const lanes& b) {
    return of(a.v & b.v);
  }
  THRAND_DETAIL_LANES friend lanes operator|(const lanes& a, const lanes& b) {
    return of(a.v | b.v);
  }
  THRAND_DETAIL_LANES friend lanes operator^(const lanes& a, const lanes& b) {
    return of(a.v ^ b.v);
  }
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

// Within each 16 bytes, `low` alternates the first halves of two registers and `high` the second.
template <class V>
struct interleaved {
  V low, high;
};

// Loads the 16-byte row of each lane and transposes them, which beats gather instructions.
template <class Table, int First = 0, int Copies = 1, class Word, class Isa>
THRAND_DETAIL_LANES auto look_up(const lanes<Word, Isa>& index) {
  using T = real_for<Word>;
  using V = lanes<T, Isa>;
  constexpr int columns = 16 / sizeof(T);
  static_assert(stored_table<Table, T, 1>::columns == columns);

  // Reloading the offsets is faster than extracting them from their register.
  alignas(Isa::bytes) Word offsets[V::size];
  spill((index + lanes<Word, Isa>{Word{0} - First}) << 4, offsets);
  asm("" : "+m"(offsets));
  const auto* const rows = reinterpret_cast<const char*>(table_rows<Table, T>());

  struct {
    V column[columns];
  } result;
  const auto rows_at = [&](int k) __attribute__((always_inline)) {
    return V::of(load_rows(Isa{}, rows, offsets + k, columns).v);
  };
  if constexpr (columns == 2) {
    const auto both = interleave(rows_at(0), rows_at(1));
    result = {{both.low, both.high}};
  } else {
    const auto even = interleave(rows_at(0), rows_at(2));
    const auto odd = interleave(rows_at(1), rows_at(3));
    const auto first = interleave(even.low, odd.low);
    const auto second = interleave(even.high, odd.high);
    result = {{first.low, first.high, second.low, second.high}};
  }
  return result;
}

}  // namespace thrand::detail
