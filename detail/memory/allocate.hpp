#pragma once

#include <thrand/error.hpp>
#include <thrand/memory/resource_ref.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <string>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// Some resources of other libraries ignore the alignment that they are asked for.
inline void* allocate_aligned(const resource_ref& resource, stream_ref stream, std::size_t bytes,
                              std::size_t alignment = default_alignment) {
  void* const address = resource.allocate(stream, bytes, alignment);
  if (padding(address, alignment) == 0) return address;
  resource.deallocate(stream, address, bytes, alignment);
  throw_out_of_memory(bytes, "the resource does not align to " + std::to_string(alignment));
}

template <class T>
inline constexpr std::size_t array_alignment = std::max(alignof(T), default_alignment);

// Uninitialized room for n elements. The resource never sees an empty or an overflowing request.
template <class T>
T* allocate_array(const resource_ref& resource, stream_ref stream, std::size_t n) {
  if (n > std::numeric_limits<std::ptrdiff_t>::max() / sizeof(T)) {
    throw out_of_memory{"thrand: cannot allocate " + std::to_string(n) + " elements of " +
                        std::to_string(sizeof(T)) + " bytes: the size overflows"};
  }
  if (n == 0) return nullptr;
  return static_cast<T*>(allocate_aligned(resource, stream, n * sizeof(T), array_alignment<T>));
}

template <class T>
void deallocate_array(const resource_ref& resource, stream_ref stream, T* data,
                      std::size_t n) noexcept {
  if (data != nullptr) resource.deallocate(stream, data, n * sizeof(T), array_alignment<T>);
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
