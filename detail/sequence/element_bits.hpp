// From the bits that an element takes of its key's sequence to its value.
#pragma once

#include <thrand/detail/keys/any_key.hpp>
#include <thrand/detail/keys/packet_queue.hpp>
#include <thrand/distributions/distribution.hpp>

namespace thrand::detail {

// An element is its whole block. Having no parameters, it needs no check of them.
struct whole_block : sampler_base<whole_block, block> {
  template <class Generator>
  THRAND_DETAIL_INLINE block operator()(Generator& generator) const {
    return {generator(), generator(), generator(), generator()};
  }
};

// Yields what an element_engine would, after the element's own block if it has one. Most elements
// need no further word, so this sets nothing up and holds few registers.
template <class Key>
class element_words {
 public:
  using result_type = std::uint32_t;

  THRAND_DETAIL_INLINE element_words(const Key& k, std::uint64_t index) : key_{k}, index_{index} {}

  THRAND_DETAIL_INLINE element_words(const Key& k, std::uint64_t index, const block& bits)
      : element_words{k, index} {
    words_.refill(bits);
  }

  THRAND_DETAIL_INLINE static constexpr result_type min() { return 0; }
  THRAND_DETAIL_INLINE static constexpr result_type max() { return 0xffffffff; }

  THRAND_DETAIL_INLINE result_type operator()() {
    if (words_.empty()) [[unlikely]] {
      words_.refill(further(key_, index_, blocks_++));
    }
    return words_.pop();
  }

 private:
  THRAND_DETAIL_COLD static block further(Key k, std::uint64_t index, std::uint64_t n) {
    return lone_words(derive_item(read_key(k), purpose::element, index).seek(n));
  }

  Key key_;
  std::uint64_t index_;
  std::uint64_t blocks_ = 0;
  packet_queue<result_type, 4> words_;
};

// By value, so that the caller's copies can stay in registers.
template <class Key, class Dist>
THRAND_DETAIL_COLD typename Dist::result_type resume(Key k, Dist dist,
                                                     typename Dist::word_type first,
                                                     std::uint64_t index) {
  element_words<Key> more{k, index};
  return dist.resume(first, more);
}

// The bits are a word, a pair of words or a block, as the distribution asks.
template <class Key, class Dist, class Bits>
THRAND_DETAIL_INLINE typename Dist::result_type value_of_bits(
    [[maybe_unused]] const Key& k, const Dist& dist, const Bits& bits,
    [[maybe_unused]] std::uint64_t index) {
  if constexpr (samples<Dist>) {
    element_words<Key> words{k, index, bits};
    return dist(words);
  } else if constexpr (pairs_words<Dist>) {
    const auto pair = dist.from_words(bits[0], bits[1]);
    return index % 2 == 0 ? pair[0] : pair[1];
  } else {
    if constexpr (may_need_more<Dist>) {
      if (!dist.suffices(bits)) return detail::resume(k, dist, bits, index);
    }
    return dist.from_word(bits);
  }
}

}  // namespace thrand::detail
