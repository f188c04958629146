// On the CPU every kind of memory is the heap.
#pragma once

#include <thrand/detail/runtime/host/faults.hpp>
#include <thrand/detail/runtime/host/no_graphs.hpp>
#include <thrand/detail/runtime/memory_rules.hpp>

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The properties of cuda::mr do not compile without the toolkit.
struct device_accessible {};
struct host_accessible {};

struct native_pool {
  void* allocate(native_stream /*stream*/, std::size_t bytes) {
    void* const address = ::operator new(bytes, std::align_val_t{default_alignment}, std::nothrow);
    if (address == nullptr) throw_out_of_memory(bytes, "the host is out of memory");
#ifdef MADV_HUGEPAGE
    // As NumPy does. With small pages, first writes and random reads are several times slower.
    if (constexpr std::size_t huge_page = 2 << 20; bytes >= 2 * huge_page) {
      const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(address)) % huge_page;
      madvise(static_cast<char*>(address) + skipped, (bytes - skipped) / huge_page * huge_page,
              MADV_HUGEPAGE);
    }
#endif
    return address;
  }

  void deallocate(native_stream /*stream*/, void* address) noexcept {
    ::operator delete(address, std::align_val_t{default_alignment});
  }

  void trim() {}
};

template <memory_kind>
using system_memory = native_pool;

inline bool is_on_device(const void* /*address*/) { return false; }

inline void copy_to_host(void* to, const void* from, std::size_t bytes, native_stream /*stream*/) {
  std::memcpy(to, from, bytes);
}

inline void copy_across(void* to, const void* from, std::size_t bytes, native_stream /*stream*/) {
  std::memcpy(to, from, bytes);
}

void copy_from_host(void* to, const void* from, std::size_t bytes, native_stream /*stream*/,
                    const auto& /*copy_by_kernel*/) {
  std::memcpy(to, from, bytes);
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
