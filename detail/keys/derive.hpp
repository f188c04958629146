#pragma once

#include <thrand/detail/keys/lone_words.hpp>
#include <thrand/random/philox.hpp>

namespace thrand::detail {

// The first 64 fraction bits of the square roots of the primes from 2. A new use takes the next.
enum class purpose : std::uint64_t {
  fold_in = 0x6a09e667f3bcc908,
  split = 0xbb67ae8584caa73b,
  next = 0x3c6ef372fe94f82b,
  element = 0xa54ff53a5f1d36f1,
  draws = 0x510e527fade682d1,
  pcg = 0x9b05688c2b3e6c1f,
  sobol = 0x1f83d9abfb41bd6b,
  shuffle = 0x5be0cd19137e2179,
  top_k = 0xcbbb9d5dc1059ed8,
  rmat = 0x629a292a367cd507,
  uniform_edges = 0x9159015a3070dd17,
  neighbors = 0x152fecd8f70e5939,
  walk = 0x67332667ffc00b31,
  negative_edges = 0x8eb44a8768581511,
  text = 0xdb0c2e0d64f98fa7,
  categorical = 0x47b5481dbefa4fa4,
  resample = 0xae5f9156e7b6d99b,
  linear_scramble = 0xcf6c85d39d1a1e15,
  link_negatives = 0x2f73477d6a4563ca,
};

// A call of derive, put off.
struct derivation {
  purpose use;
  std::uint64_t n;
};

THRAND_DETAIL_INLINE constexpr std::uint64_t join(std::uint32_t low, std::uint32_t high) {
  return std::uint64_t{high} << 32 | low;
}

// Child n of a key: one Philox block under an altered seed, whatever the key's own engine is.
template <class Key>
  requires requires(const Key& key) { key.seed(); }
THRAND_DETAIL_INLINE constexpr Key derive(const Key& key, purpose use, std::uint64_t n) {
  const block w =
      lone_words(philox4x32{key.seed() ^ static_cast<std::uint64_t>(use), key.subsequence(), n});
  return Key{join(w[0], w[1]), join(w[2], w[3])};
}

// The key of one item among many. Items are consecutive subsequences of one child, so they never
// collide, and all threads of a kernel share the derivation and the round keys.
template <class Key>
THRAND_DETAIL_INLINE constexpr Key derive_item(const Key& key, purpose use, std::uint64_t item) {
  const Key child = derive(key, use, 0);
  return Key{child.seed(), child.subsequence() + item};
}

}  // namespace thrand::detail
