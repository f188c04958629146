#pragma once

#include <thrand/detail/require.hpp>
#include <thrand/error.hpp>
#include <thrand/memory/resource_ref.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// A stream-ordered pool of the CUDA driver, apart from the GPU's default pool, on the GPU that is
// current when it is made. It keeps freed memory until trim(). On the CPU it is the heap.
class async_resource {
 public:
  async_resource() = default;
  async_resource(const async_resource&) = delete;
  async_resource& operator=(const async_resource&) = delete;

  // Zero bytes give a null pointer.
  [[nodiscard]] void* allocate(stream_ref stream, std::size_t bytes,
                               std::size_t alignment = default_alignment) {
    detail::require(std::has_single_bit(alignment), "thrand: an alignment must be a power of two");
    // Allocators round sizes up, and some let that wrap round to a small success.
    if (bytes > largest || alignment > largest) {
      throw out_of_memory{"thrand: cannot allocate " + std::to_string(bytes) +
                          " bytes: no memory is that large"};
    }
    return bytes == 0 ? nullptr : pool_.allocate(stream, bytes, alignment);
  }

  void deallocate(stream_ref stream, void* address, std::size_t /*bytes*/,
                  std::size_t alignment = default_alignment) noexcept {
    if (address != nullptr) pool_.deallocate(stream, address, alignment);
  }

  [[nodiscard]] void* allocate_sync(std::size_t bytes, std::size_t alignment = default_alignment) {
    return resource_ref{*this}.allocate_sync(bytes, alignment);
  }

  void deallocate_sync(void* address, std::size_t bytes,
                       std::size_t alignment = default_alignment) noexcept {
    deallocate({}, address, bytes, alignment);
  }

  // Gives back to the system the freed memory whose streams have been waited for.
  void trim() { pool_.trim(); }

  bool operator==(const async_resource& other) const { return this == &other; }

 private:
  static constexpr std::size_t largest = std::size_t{1} << 62;

  detail::native_pool pool_;
};

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
