#pragma once

#include <thrust/type_traits/unwrap_contiguous_iterator.h>

#include <cstdint>
#include <functional>

namespace thrand::detail {

// Whether the input and the output are known to share memory, as only arrays can be.
template <class It, class Out>
bool overlap([[maybe_unused]] It first, [[maybe_unused]] std::int64_t inputs,
             [[maybe_unused]] Out out, [[maybe_unused]] std::int64_t outputs) {
  if constexpr (thrust::is_contiguous_iterator_v<It> && thrust::is_contiguous_iterator_v<Out>) {
    if (inputs == 0 || outputs == 0) return false;
    const auto* const from = thrust::unwrap_contiguous_iterator(first);
    const auto* const to = thrust::unwrap_contiguous_iterator(out);
    constexpr std::less<const void*> before;
    return before(from, to + outputs) && before(to, from + inputs);
  } else {
    return false;
  }
}

}  // namespace thrand::detail
