#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/native_memory.hpp>
#include <thrand/detail/memory/over_aligned.hpp>
#include <thrand/detail/memory/resource_interface.hpp>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// A stream-ordered pool of the CUDA driver, apart from the GPU's default pool, on the GPU that is
/// current when it is made. It keeps freed memory until trim(). On the CPU it is the heap.
///
/// It allocates and frees with the members that resource_ref describes.
class async_resource
    : public detail::shared_resource<async_resource, detail::over_aligned<detail::async_memory<>>> {
 public:
  THRAND_DETAIL_ON_USE
  async_resource() : shared_resource{std::in_place, detail::caching::off} {}

  /// @cond
  THRAND_DETAIL_ON_USE
  explicit async_resource(detail::caching wish) : shared_resource{std::in_place, wish} {}
  /// @endcond

  /// Gives back to the system the freed memory whose streams have been waited for.
  THRAND_DETAIL_ON_USE
  void trim() const { state().trim(); }
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
