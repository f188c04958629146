#pragma once

#include <thrand/detail/keys/packet_queue.hpp>
#include <thrand/detail/keys/stateful_calls.hpp>
#include <thrand/random/key.hpp>

namespace thrand {

/// The private, unbounded sequence of one element of a key, as a standard uniform random bit
/// generator. Rejection samplers continue on it, so no element takes a word from its neighbours.
template <engine Engine = philox4x32>
class element_engine {
 public:
  using result_type = std::uint32_t;

  template <detail::integer Index>
  THRAND_DETAIL_INLINE constexpr element_engine(const basic_key<Engine>& k, Index index)
      : engine_{detail::derive_item(k, detail::purpose::element, static_cast<std::uint64_t>(index))
                    .seek(0)} {}

  THRAND_DETAIL_INLINE static constexpr result_type min() { return 0; }
  THRAND_DETAIL_INLINE static constexpr result_type max() { return 0xffffffff; }

  THRAND_DETAIL_INLINE constexpr result_type operator()() {
    if (words_.empty()) {
      words_.refill(engine_.words());
      engine_.jump(1);
    }
    return words_.pop();
  }

 private:
  engine_position<Engine> engine_;
  detail::packet_queue<result_type, 4> words_;
};

}  // namespace thrand
