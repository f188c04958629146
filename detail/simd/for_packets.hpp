#pragma once

#include <thrand/detail/simd/batch_cursor.hpp>

#include <cstdint>

namespace thrand::detail {

// The CPU's form of sequence/for_packets.hpp, a batch at a time.
THRAND_DETAIL_ANY_SPACE
template <class Dist, class Engine, class F>
THRAND_HOST_DEVICE void for_packets(const sequence<Dist, Engine>& values,
                                    engine_position<Engine>& at, std::uint64_t& index,
                                    std::uint32_t packets, F& f) {
  using seeded = seeded_sequence<sequence<Dist, Engine>>;
  typename host_cursor_for<seeded>::type batch{seeded{values}, index, 0};
  const std::int64_t n = std::int64_t{packets} * seeded::packet_size;
  for (std::int64_t left = n; left > 0; left -= batch_size) {
    const auto count = static_cast<int>(min_of<std::int64_t>(left, batch_size));
    batch.load(count);
    for (int i = 0; i < count; ++i) static_cast<void>(f(batch[i]));
    batch.advance(batch_size);
  }
  index += static_cast<std::uint64_t>(n);
  at.step(packets);
}

}  // namespace thrand::detail
