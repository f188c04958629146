// Blocks and their values, many at a time. These functions only fill buffers: a user's code
// inlined under their instruction sets would round differently.
#pragma once

#include <thrand/detail/simd/batch_size.hpp>
#include <thrand/detail/simd/plain_blocks.hpp>
#include <thrand/detail/simd/simd_level.hpp>
#include <thrand/distributions/distribution.hpp>
#include <thrand/random/key.hpp>
#include <thrand/random/philox.hpp>

#ifdef THRAND_DETAIL_X86
#include <thrand/detail/simd/sse2.hpp>
#include <thrand/detail/simd/x86.hpp>
#else
#include <thrand/detail/simd/neon.hpp>
#endif

#include <concepts>
#include <cstdint>
#include <cstring>
#include <utility>

namespace thrand::detail {

// Registers of Philox counters in flight, to cover the latency of a round.
inline constexpr int simd_overlap = 4;

// Of 32 bits, in the widest register.
inline constexpr int most_lanes = 16;

// The kernels work in groups that divide this many blocks.
inline constexpr int simd_group = simd_overlap * most_lanes;

// One word of many Philox blocks.
//
// A register's products come in two registers, and the cheap way to merge them swaps the middle two
// of every four lanes. Philox never notices: words 0 and 1 come from the product of word 2 and the
// reverse, so the first pair stays in plain order and the second in swapped order throughout.
template <class Isa, int... I>
struct philox_words {
  using part = lanes<std::uint32_t, Isa>;

  part parts[sizeof...(I)];

  template <std::same_as<part>... Part>
  THRAND_DETAIL_LANES explicit philox_words(const Part&... each) : parts{each...} {}

  THRAND_DETAIL_LANES explicit philox_words(std::uint32_t word)
      : parts{(static_cast<void>(I), part{word})...} {}

  THRAND_DETAIL_LANES philox_words(const philox_words& other) : parts{other.parts[I]...} {}

  THRAND_DETAIL_LANES friend auto operator+(const philox_words& a, const philox_words& b) {
    return philox_words{a.parts[I] + b.parts[I]...};
  }

  THRAND_DETAIL_LANES friend auto xor_of(const philox_words& a, const philox_words& b,
                                         const philox_words& c) {
    return philox_words{xor_of(a.parts[I], b.parts[I], c.parts[I])...};
  }

  THRAND_DETAIL_LANES friend auto multiply_wide(const philox_words& a,
                                                const philox_words& constant) {
    return parted(multiply_swapping(a.parts[I], constant.parts[I])...);
  }

  template <class... Product>
  THRAND_DETAIL_LANES static wide_product<philox_words> parted(const Product&... x) {
    return {philox_words{x.high...}, philox_words{x.low...}};
  }
};

// Stores the blocks of lanes 0, 4, 8 and so on, then those of lanes 1, 5, 9, and so forth.
template <class Words>
THRAND_DETAIL_LANES void store_blocks(const Words& a, const Words& b, const Words& c,
                                      const Words& d, block* out) {
  constexpr long quarter = Words::size / 4;
  const auto front = interleave(from_bits(a), from_bits(b));  // lanes 0 and 1; 2 and 3
  const auto back = interleave(from_bits(c), from_bits(d));   // lanes 0 and 2; 1 and 3
  join_halves<0, 0>(front.low, back.low).store(out);
  join_halves<1, 0>(front.low, back.high).store(out + quarter);
  join_halves<0, 1>(front.high, back.low).store(out + 2 * quarter);
  join_halves<1, 1>(front.high, back.high).store(out + 3 * quarter);
}

// `count` blocks from where the engine stands, rounded up to a whole group.
template <class Isa, class Engine, int... I>
THRAND_DETAIL_LANES void philox_blocks(Engine engine, block* out, int count,
                                       std::integer_sequence<int, I...> /*overlap*/) {
  using words = philox_words<Isa, I...>;
  using part = typename words::part;
  constexpr unsigned size = part::size;
  constexpr unsigned group = size * sizeof...(I);

  std::uint32_t order[size];
  for (unsigned j = 0; j < size; ++j) order[j] = j / 4 + j % 4 * size / 4;
  const words ahead{part::load(order) + part{I * size}...};

  for (const block* end = out + count; out < end; out += group, engine.step(group)) {
    const auto x = engine.words_ahead(ahead);
    (store_blocks(x[0].parts[I], x[1].parts[I], x[2].parts[I], x[3].parts[I], out + long{I} * size),
     ...);
  }
}

// The engine's block in each of the subsequences that are `places` on, rounded up likewise.
template <class Isa, class Engine, int... I>
THRAND_DETAIL_LANES void philox_item_blocks(Engine engine, const std::uint32_t* places, block* out,
                                            int count,
                                            std::integer_sequence<int, I...> /*overlap*/) {
  using words = philox_words<Isa, I...>;
  using part = typename words::part;
  constexpr int size = part::size;
  constexpr int group = size * sizeof...(I);

  // A subsequence is in words 2 and 3, so its lanes are in the swapped order.
  alignas(Isa::bytes) std::uint32_t ordered[batch_size];
  for (int i = 0; i < count; i += group) {
    for (int j = i; j < i + group; j += size) {
      for (int k = 0; k < size / 4; ++k) {
        ordered[j + 4 * k] = places[j + k];
        ordered[j + 4 * k + 1] = places[j + k + size / 2];
        ordered[j + 4 * k + 2] = places[j + k + size / 4];
        ordered[j + 4 * k + 3] = places[j + k + 3 * size / 4];
      }
    }
  }
  for (long i = 0; i < count; i += group) {
    const auto x = engine.words_across(words{part::load(ordered + i + long{I} * size)...});
    (store_blocks(x[0].parts[I], x[1].parts[I], x[2].parts[I], x[3].parts[I],
                  out + i + long{I} * size),
     ...);
  }
}

// Replaces `count` words, rounded up likewise, with their values.
template <class Isa, takes_lanes Dist>
THRAND_DETAIL_LANES void words_to_values(Dist dist, typename Dist::result_type* out, int count) {
  static_assert(sizeof *out == sizeof(typename Dist::word_type));
  using words = lanes<typename Dist::word_type, Isa>;
  for (const auto* end = out + count; out < end; out += 2L * words::size) {
    const auto a = words::load(out);
    const auto b = words::load(out + words::size);
    if constexpr (pairs_words<Dist>) {
      const auto parted = interleave(from_bits(a), from_bits(b));
      const auto pairs = dist.from_words(to_bits(parted.low), to_bits(parted.high));
      const auto values = interleave(pairs[0], pairs[1]);
      values.low.store(out);
      values.high.store(out + words::size);
    } else {
      dist.from_word(a).store(out);
      dist.from_word(b).store(out + words::size);
    }
  }
}

// `count` blocks from where the engine stands, rounded up to a whole group.
template <std::uint32_t Rounds>
void make_blocks(simd_level level, const basic_philox4x32<Rounds>& engine, block* out, int count) {
  if (level == simd_level::scalar) return make_plain_blocks(engine, out, count);
#ifdef THRAND_DETAIL_X86
  if (level == simd_level::sse2)
    return philox_blocks<sse2>(engine, out, count, std::integer_sequence<int, 0, 1>{});
#endif
  run_at(level, [&]<class Isa>(Isa) __attribute__((always_inline)) {
    philox_blocks<Isa>(engine, out, count, std::make_integer_sequence<int, simd_overlap>{});
  });
}

// Other engines go block by block, and leave zeros in the rest of the group.
template <class Engine>
void make_blocks(simd_level /*level*/, const Engine& start, block* out, int count) {
  make_plain_blocks(start, out, count);
  std::memset(out + count, 0, (-count & (simd_group - 1)) * sizeof(block));
}

// Block n of the keys that are `places` subsequences after `first`. The places rise. Both
// arrays have room for a whole group, and `out` gets whole pairs of registers.
template <class Engine>
void make_item_blocks(simd_level level, const basic_key<Engine>& first, std::uint64_t n,
                      const std::uint32_t* places, block* out, int count) {
  if constexpr (requires(engine_position<Engine> engine) { engine.words_across(0U); }) {
    if (count > 2 && static_cast<std::uint32_t>(first.subsequence()) <= ~places[count - 1]) {
      const auto engine = first.seek(n);
      return run_at(level, [&]<class Isa>(Isa) __attribute__((always_inline)) {
        philox_item_blocks<Isa>(engine, places, out, count, std::make_integer_sequence<int, 2>{});
      });
    }
  }
  for (int i = 0; i < count; ++i)
    out[i] = Engine::seek(first.seed(), first.subsequence() + places[i], n).words();
  std::memset(out + count, 0, (-count & (2 * most_lanes - 1)) * sizeof(block));
}

}  // namespace thrand::detail
