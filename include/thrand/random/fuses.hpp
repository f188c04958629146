#pragma once

#include <thrand/detail/iterators/keeps_packets.hpp>

#include <type_traits>

namespace thrand {

/// True if an iterator holds a random sequence, and algorithms can compute each one that it holds a
/// packet at a time. It is false for stored data, and for a sequence that is read out of order or
/// through an adaptor that thrand does not know.
template <class It>
inline constexpr bool fuses = detail::keeps_packets<std::remove_cvref_t<It>>;

}  // namespace thrand
