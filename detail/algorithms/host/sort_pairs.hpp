// A radix sort, from the least digit up. Thrust's reads all bits of a key, 8 at a time, and its
// threads merge what they have sorted.
#pragma once

#include <thrand/detail/kernels/host/chunks.hpp>
#include <thrand/detail/runtime/policies.hpp>
#include <thrand/memory/uvector.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cuda/cmath>
#include <utility>

namespace thrand::detail {

template <cpu_policy Policy, class Key, class Value>
void sort_pairs_on(const Policy& given, uvector<Key>& keys, uvector<Value>& values,
                   std::int64_t greatest) {
  Policy exec = given;
  const std::int64_t n = std::ssize(keys);
  const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(greatest)));
  const int width = cuda::ceil_div(bits, cuda::ceil_div(bits, n < 1 << 12 ? 8 : 11));
  const std::int64_t digits = std::int64_t{1} << width;
  const std::int64_t parts = std::clamp<std::int64_t>(n >> 16, 1, threads_of(exec));
  uvector<Key> other_keys(keys.size(), exec);
  uvector<Value> other_values(keys.size(), exec);
  uvector<std::int64_t> counts(static_cast<std::size_t>(parts * digits), exec);
  std::int64_t* const next = counts.data();

  for (int shift = 0; shift < bits; shift += width) {
    const Key* const from = keys.data();
    // Calls visit(i, the counter of key i) for each key.
    const auto for_each_key = [&](const auto& visit) {
      const auto run = [=](std::int64_t part) {
        std::int64_t* const own = next + part * digits;
        for (std::int64_t i = n * part / parts, end = n * (part + 1) / parts; i < end; ++i)
          visit(i, own[static_cast<std::int64_t>(from[i] >> shift) & (digits - 1)]);
      };
      parts == 1 ? run(0) : detail::share_out(exec, parts, run);
    };
    std::fill_n(next, parts * digits, 0);
    for_each_key([](std::int64_t /*i*/, std::int64_t& count) { ++count; });
    std::int64_t before = 0;
    for (std::int64_t digit = 0; digit < digits; ++digit) {
      for (std::int64_t part = 0; part < parts; ++part)
        before += std::exchange(next[part * digits + digit], before);
    }
    for_each_key([from, from_values = values.data(), to = other_keys.data(),
                  to_values = other_values.data()](std::int64_t i, std::int64_t& place) {
      const std::int64_t at = place++;
      to[at] = from[i];
      to_values[at] = from_values[i];
    });
    std::swap(keys, other_keys);
    std::swap(values, other_values);
  }
}

}  // namespace thrand::detail
