// What an async_resource allocates from.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/backend.hpp>

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#include <thrand/detail/memory/pool/cached_pool.hpp>
#endif

#include <cstddef>
#include <cstdint>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

enum class caching : std::uint8_t { off, on };

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA

// To a sanitizer a cached block is still in use: it would miss a use after the free, and see a
// leak.
template <class Pool = native_pool>
struct async_pool : cached_pool<Pool> {
  explicit async_pool(caching wish)
      : cached_pool<Pool>{wish == caching::on && !is_under_sanitizer()} {}
};

#else

// The heap needs no cache.
THRAND_DETAIL_ON_USE
struct async_pool : native_pool {
  explicit async_pool(caching /*wish*/) {}

  void deallocate(native_stream stream, void* address, std::size_t /*bytes*/) noexcept {
    native_pool::deallocate(stream, address);
  }
};

#endif

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
