#pragma once

#include "gpu_arrays.hpp"

#include <cstdint>
#include <string>

namespace bench {

// Four reads in flight a thread, at indices that cost nearly nothing.
template <class T>
__global__ void gather(const T* in, T* out, std::uint32_t n) {
  const std::uint32_t first = blockIdx.x * 1024 + threadIdx.x;
  T values[4];
  for (std::uint32_t j = 0; j < 4; ++j) {
    std::uint32_t x = (first + j * 256) * 0x9e3779b9;
    x = (x ^ x >> 15) * 0x85ebca6b;
    values[j] = __ldg(in + __umulhi(x, n));
  }
  for (std::uint32_t j = 0; j < 4; ++j) {
    if (first + j * 256 < n) out[first + j * 256] = values[j];
  }
}

// The ceiling of whatever reads n words in random order.
inline void add_gather(const std::string& work, std::uint32_t n) {
  add_work(work, "random gather", n, [=] {
    gather<<<(n + 1023) / 1024, 256, 0, exec().stream()>>>(buffer<std::uint32_t>(),
                                                           buffer<std::uint32_t>(1), n);
  });
}

}  // namespace bench
