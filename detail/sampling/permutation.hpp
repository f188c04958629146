// A keyed bijection of 0 to n - 1. The numbers fill a grid of about sqrt(n) rows, row by row, and a
// round rotates every column, then every row, by a hash of its number: the Feistel network of Black
// and Rogaway, "Ciphers with arbitrary finite domains" (2002). A result in the unused end of the
// last row is mapped again.
//
// Rotating, unlike the usual XOR, also gives odd permutations. And as the grid is only a row too
// large, sizes between powers of two are no slower.
#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/keys/any_key.hpp>

#include <cstdint>
#include <cuda/std/bit>

namespace thrand::detail {

class permutation {
 public:
  static constexpr std::uint64_t most_elements = std::uint64_t{1} << 63;

  permutation() = default;

  template <class Engine>
  THRAND_DETAIL_INLINE permutation(const basic_key<Engine>& k, std::uint64_t n)
      : permutation{k, n, rounds_for(n)} {}

  template <class Engine>
  THRAND_DETAIL_INLINE permutation(const basic_key<Engine>& k, std::uint64_t n,
                                   std::uint32_t rounds)
      : n_{n},
        rounds_{rounds},
        shift_{(bits_of(n) + 1) / 2},
        rows_{static_cast<std::uint32_t>(((n - 1) >> shift_) + 1)},
        row_drop_{32 - bits_of(rows_)} {
    const auto child = derive(k, purpose::shuffle, n);
    first_ = halves(child.seed());
    step_ = halves(child.subsequence());
  }

  // Two numbers in one row keep their distance through a round with chance 1 / rows, and that is
  // the network's slowest bias to fade (Patarin). With this many rounds, ideal hashes would need
  // 2^64 elements to show it. Large sizes get one or two more, for the hash's own flaws.
  THRAND_DETAIL_INLINE static std::uint32_t rounds_for(std::uint64_t n) {
    return max_of(3 + 63 / max_of(bits_of(n) - 1, 2U), 6U);
  }

  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t size() const { return n_; }

  // Numbers from n on stay as they are.
  template <bool Inverse = false>
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t at(std::uint64_t i) const {
    if (i >= n_) return i;
    std::uint64_t x[] = {i};
    do {
      pass<Inverse>(x);
    } while (x[0] >= n_);
    return x[0];
  }

  // `at` for consecutive numbers, side by side.
  template <bool Inverse, int Lanes>
  THRAND_DETAIL_INLINE void at_consecutive(std::uint64_t first, std::uint64_t (&x)[Lanes]) const {
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Lanes; ++i) x[i] = first + static_cast<unsigned>(i);
    pass<Inverse>(x);
    bool done = first < n_ && n_ - first >= Lanes;
    THRAND_DETAIL_UNROLL
    for (const std::uint64_t y : x) done &= y < n_;
    if (done) return;
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Lanes; ++i) {
      const std::uint64_t from = first + static_cast<unsigned>(i);
      if (from >= n_ || x[i] >= n_) x[i] = at<Inverse>(from);
    }
  }

  // `at` where n is a power of two, and i is below it. The grid is then full, and a rotation is a
  // sum under a mask.
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t at_in_full_grid(std::uint64_t i) const {
    std::uint64_t x[] = {i};
    pass<false, true>(x);
    return x[0] & (n_ - 1);  // A grid has two columns even for one number.
  }

 private:
  friend class many_permutations;

  // The key of one hash.
  struct salt {
    std::uint32_t add, flip;
  };

  THRAND_DETAIL_INLINE static salt halves(std::uint64_t x) {
    return {static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(x >> 32)};
  }

  THRAND_DETAIL_INLINE static std::uint32_t bits_of(std::uint64_t n) {
    return static_cast<std::uint32_t>(cuda::std::bit_width((n - 1) | 1));
  }

  // The multipliers are Philox's.
  THRAND_DETAIL_INLINE static std::uint32_t hash(std::uint32_t x, salt with) {
    x = x * 0xD2511F53 + with.add;
    return xor_of(x, x >> 16, with.flip) * 0xCD9E8D57;
  }

  // The two halves of a round.
  THRAND_DETAIL_INLINE static std::uint32_t next_row(std::uint32_t row, std::uint32_t column,
                                                     salt with, std::uint32_t rows) {
    row += multiply_wide(hash(column, with), rows).high;
    return min_of(row, row - rows);
  }

  THRAND_DETAIL_INLINE static std::uint32_t next_column(std::uint32_t row, std::uint32_t column,
                                                        salt with, std::uint32_t shift) {
    return (column + (hash(row, with) >> (32 - shift))) & ~0U >> (32 - shift);
  }

  // The step is part of the key, so any two salts are independent.
  [[nodiscard]] THRAND_DETAIL_INLINE salt moved(salt from, std::uint32_t steps) const {
    return {from.add + steps * step_.add, from.flip + steps * step_.flip};
  }

  // Once through the network.
  template <bool Inverse, bool Full = false, int Lanes>
  THRAND_DETAIL_INLINE void pass(std::uint64_t (&x)[Lanes]) const {
    const std::uint32_t drop = 32 - shift_;
    const std::uint32_t mask = ~0U >> drop;
    std::uint32_t row[Lanes];
    std::uint32_t column[Lanes];
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Lanes; ++i) {
      row[i] = static_cast<std::uint32_t>(x[i] >> shift_);
      column[i] = static_cast<std::uint32_t>(x[i]) & mask;
    }
    salt down = moved(first_, Inverse ? 2 * rounds_ - 2 : 0);
    THRAND_DETAIL_NO_UNROLL
    for (std::uint32_t round = 0; round != rounds_; ++round) {
      const salt across = moved(down, 1);
      THRAND_DETAIL_UNROLL
      for (int i = 0; i < Lanes; ++i) {
        if constexpr (Inverse) {
          column[i] = (column[i] - (hash(row[i], across) >> drop)) & mask;
          row[i] -= multiply_wide(hash(column[i], down), rows_).high;
          row[i] = min_of(row[i], row[i] + rows_);
        } else {
          if constexpr (Full) {
            row[i] = (row[i] + (hash(column[i], down) >> row_drop_)) & (rows_ - 1);
          } else {
            row[i] = next_row(row[i], column[i], down, rows_);
          }
          column[i] = next_column(row[i], column[i], across, shift_);
        }
      }
      down = moved(down, Inverse ? 0U - 2 : 2);
    }
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Lanes; ++i) x[i] = std::uint64_t{row[i]} << shift_ | column[i];
  }

  std::uint64_t n_ = 0;
  std::uint32_t rounds_ = 0;
  std::uint32_t shift_ = 1;  // there are 2^shift_ columns
  std::uint32_t rows_ = 1;
  std::uint32_t row_drop_ = 31;  // the bits of a hash that a row number does not need
  salt first_{}, step_{};
};

// A permutation that is made at once or, for a device key, when a kernel runs.
template <any_key Key>
struct keyed_permutation {
  keyed_permutation() = default;
  THRAND_DETAIL_INLINE keyed_permutation(const Key& k, std::uint64_t n) : made{k, n} {}

  [[nodiscard]] THRAND_DETAIL_INLINE permutation get() const { return made; }
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t size() const { return made.size(); }

  permutation made;
};

template <any_key Key>
  requires deferred_key<Key>
struct keyed_permutation<Key> {
  [[nodiscard]] THRAND_DETAIL_INLINE permutation get() const { return {key.get(), n}; }
  [[nodiscard]] THRAND_DETAIL_INLINE std::uint64_t size() const { return n; }

  Key key;
  std::uint64_t n = 0;
};

}  // namespace thrand::detail
