#pragma once

#include <thrand/detail/runtime/backend.hpp>
#include <thrand/detail/runtime/mutex.hpp>

#include <cstddef>
#include <mutex>
#include <unordered_map>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// Gives any alignment from memory that has only the default one.
template <class Memory>
class over_aligned : public Memory {
 public:
  using Memory::Memory;

  void* allocate(native_stream stream, std::size_t bytes, std::size_t alignment) {
    void* const base = Memory::allocate(stream, bytes + slack(alignment));
    if (slack(alignment) == 0) return base;
    void* const aligned = static_cast<char*>(base) + padding(base, alignment);
    const std::scoped_lock lock{mutex_};
    base_of_[aligned] = base;
    return aligned;
  }

  void deallocate(native_stream stream, void* address, std::size_t bytes,
                  std::size_t alignment) noexcept {
    if (slack(alignment) != 0) {
      const std::scoped_lock lock{mutex_};
      if (const auto entry = base_of_.extract(address)) address = entry.mapped();
    }
    Memory::deallocate(stream, address, bytes + slack(alignment));
  }

 private:
  backend_mutex mutex_;
  std::unordered_map<void*, void*> base_of_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
