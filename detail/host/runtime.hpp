// On the CPU every call finishes before it returns, so a stream has nothing to do.
#pragma once

#include <thrand/detail/host/simd_level.hpp>
#include <thrand/error.hpp>

#include <cstddef>
#include <cstring>
#include <new>
#include <string>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

struct queue {};
using native_stream = queue*;

inline int current_device() { return 0; }

inline std::string describe_backend() {
  constexpr const char* levels[] = {"scalar", "AVX2", "AVX-512"};
  const auto level = static_cast<int>(current_simd_level().load());
  return "CPU (" THRAND_THREADS_NAME ", " + std::string{levels[level]} + ")";
}

// Allocated only so that streams differ.
inline native_stream create_stream() { return new queue; }
inline void destroy_stream(native_stream stream) noexcept { delete stream; }
inline void wait_for(native_stream /*stream*/) {}

inline void copy_to_host(void* to, const void* from, std::size_t bytes, native_stream /*stream*/) {
  std::memcpy(to, from, bytes);
}

struct device_scope {
  explicit device_scope(int /*device*/) noexcept {}
};

// The heap.
struct native_pool {
  void* allocate(native_stream /*stream*/, std::size_t bytes, std::size_t alignment) {
    if (void* address = ::operator new(bytes, std::align_val_t{alignment}, std::nothrow)) {
      return address;
    }
    throw out_of_memory{"thrand: cannot allocate " + std::to_string(bytes) +
                        " bytes on the host: out of memory"};
  }

  void deallocate(native_stream /*stream*/, void* address, std::size_t alignment) noexcept {
    ::operator delete(address, std::align_val_t{alignment});
  }

  void trim() {}
};

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
