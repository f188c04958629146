#pragma once

#include <thrand/detail/sequence/sequence.hpp>

namespace thrand::detail {

// One GPU thread calls f with each element of so many packets, from the one at `index`, whose block
// `at` is at. Both move past them. simd/for_packets.hpp has the same for the CPU.
THRAND_DETAIL_ANY_SPACE
template <class Dist, class Engine, class F>
THRAND_DETAIL_INLINE void for_packets(const sequence<Dist, Engine>& values,
                                      engine_position<Engine>& at, std::uint64_t& index,
                                      std::uint32_t packets, F& f) {
  constexpr int size = sequence<Dist, Engine>::packet_size;
#pragma unroll(samples<Dist> ? 1 : 4)
  for (; packets != 0; --packets, index += size, at.step(1)) {
    const auto packet = values.packet_of(at.words(), index);
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < size; ++i) f(packet[i]);
  }
}

}  // namespace thrand::detail
