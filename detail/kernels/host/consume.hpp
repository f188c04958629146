// Passes a source to a sink on the CPU.
#pragma once

#include <thrand/detail/fusion/batch_mode.hpp>
#include <thrand/detail/kernels/host/chunks.hpp>

#include <cstdint>

namespace thrand::detail {

template <cpu_policy Policy, class Source, class Sink>
void consume_on([[maybe_unused]] Policy& policy, const Source& source, std::int64_t n,
                const Sink& sink) {
  if constexpr (threaded_policy<Policy>) {
    chunks{n}.for_each(policy, [&](std::int64_t, std::int64_t first, std::int64_t last) {
      consume_serially<batch_mode>(source, first, last, sink);
    });
  } else {
    consume_serially<batch_mode>(source, 0, n, sink);
  }
}

}  // namespace thrand::detail
