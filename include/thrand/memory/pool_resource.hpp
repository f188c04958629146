#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/pool/pool.hpp>
#include <thrand/memory/default_resource.hpp>

#include <cstddef>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Cuts blocks from chunks of another resource, and merges them again as they are freed. A stream
/// gets its own freed blocks at once, and another's when that stream is done with them. One stream
/// is made to wait for another only when the upstream has no more. The host waits only where the
/// upstream makes it.
///
/// It allocates and frees with the members that resource_ref describes.
class pool_resource : public detail::shared_resource<pool_resource, detail::pool<>> {
 public:
  /// For a largest size, put a limited_resource upstream.
  THRAND_DETAIL_ON_USE
  explicit pool_resource(resource_ref upstream = default_resource(), std::size_t initial_bytes = 0)
      : shared_resource{std::in_place, upstream, initial_bytes} {}

  [[nodiscard]] resource_ref upstream() const { return state().upstream(); }

  /// The bytes that it holds of the upstream's, in use or free.
  [[nodiscard]] std::size_t capacity() const { return state().size(); }

  /// Gives the upstream each chunk that is wholly free, and that no stream still uses.
  THRAND_DETAIL_ON_USE
  void trim() const { state().trim(); }
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
