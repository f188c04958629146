/// @file
/// Memory straight from CUDA, or from the heap on the CPU. Each call is slow, and freeing waits for
/// the whole GPU, so these are best put under a pool_resource.
#pragma once

#include <thrand/detail/memory/native_memory.hpp>
#include <thrand/detail/memory/over_aligned.hpp>
#include <thrand/detail/memory/resource_interface.hpp>

#include <cstddef>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <memory_kind Kind>
class system_resource : public resource_interface<system_resource<Kind>> {
 public:
  friend bool operator==(const system_resource&, const system_resource&) { return true; }

  template <class Property>
    requires(std::same_as<Property, host_accessible> && Kind != memory_kind::device)
  friend void get_property(const system_resource& /*resource*/, Property /*property*/) noexcept {}

 private:
  friend resource_interface<system_resource>;

  // Never destroyed, since a vector may still be alive at exit.
  THRAND_DETAIL_PER_PROCESS static auto& memory() {
    static auto* const instance = new over_aligned<blocking_memory<Kind>>;
    return *instance;
  }

  [[nodiscard]] void* do_allocate(stream_ref stream, std::size_t bytes,
                                  std::size_t alignment) const {
    return memory().allocate(stream, bytes, alignment);
  }

  void do_deallocate(stream_ref stream, void* address, std::size_t bytes,
                     std::size_t alignment) const {
    memory().deallocate(stream, address, bytes, alignment);
  }
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// cudaMalloc, on the GPU that is current at each call.
using device_resource = detail::system_resource<detail::memory_kind::device>;

/// cudaHostAlloc: host memory that every GPU can reach.
using pinned_resource = detail::system_resource<detail::memory_kind::pinned>;

/// cudaMallocManaged: memory that moves to whichever side touches it.
using managed_resource = detail::system_resource<detail::memory_kind::managed>;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
