#pragma once

#include <thrand/detail/base/integer.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/std/array>

namespace thrand {

/// An integer for each axis of a tensor, written as in `{8192, 4096}`.
template <std::size_t Rank>
struct per_axis {
  per_axis() = default;

  template <detail::integer... Integer>
    requires(sizeof...(Integer) == Rank)
  per_axis(Integer... each) : values{static_cast<std::int64_t>(each)...} {}

  per_axis(const cuda::std::array<std::int64_t, Rank>& each) : values{each} {}

  cuda::std::array<std::int64_t, Rank> values{};
};

/// Where a block lies in a larger tensor.
template <std::size_t Rank>
struct placement {
  per_axis<Rank> shape;     ///< of the whole tensor
  per_axis<Rank> origin{};  ///< the index in it of the block's first element
};

}  // namespace thrand
