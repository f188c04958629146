#pragma once

#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cstdint>

namespace thrand::detail {

// Whether the input and the output are known to share memory, as only arrays can be.
template <class It, class Out>
bool overlap([[maybe_unused]] It first, [[maybe_unused]] std::int64_t inputs,
             [[maybe_unused]] Out out, [[maybe_unused]] std::int64_t outputs) {
  if constexpr (thrust::is_contiguous_iterator_v<It> && thrust::is_contiguous_iterator_v<Out>) {
    if (inputs == 0 || outputs == 0) return false;
    const auto address = [](auto it) {
      return reinterpret_cast<std::uintptr_t>(thrust::unwrap_contiguous_iterator(it));
    };
    return address(first) < address(out + outputs) && address(out) < address(first + inputs);
  } else {
    return false;
  }
}

}  // namespace thrand::detail
