#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/fusion/random_source.hpp>
#include <thrand/detail/fusion/sink.hpp>

#include <cstdint>

namespace thrand::detail {

// One thread calls f with each element of so many packets, from the one at `index`, whose block
// `at` is at. Both move past them.
THRAND_ANY_SPACE
template <class Dist, class Engine, class F>
THRAND_INLINE void for_packets(const sequence<Dist, Engine>& values, engine_position<Engine>& at,
                               std::uint64_t& index, std::uint32_t packets, F& f) {
  constexpr int size = sequence<Dist, Engine>::packet_size;
#ifdef __CUDA_ARCH__
#pragma unroll(samples<Dist> ? 1 : 4)
  for (; packets != 0; --packets, index += size, at.step(1)) {
    const auto packet = values.packet_of(at.words(), index);
    THRAND_UNROLL
    for (int i = 0; i < size; ++i) f(packet[i]);
  }
#else
  const std::int64_t n = std::int64_t{packets} * size;
  detail::consume_serially<batch_mode>(detail::source_of(values.key, values.dist, index), 0, n,
                                       call_sink<F&>{{}, f});
  index += static_cast<std::uint64_t>(n);
  at.step(packets);
#endif
}

}  // namespace thrand::detail
