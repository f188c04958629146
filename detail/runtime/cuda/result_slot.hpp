#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/fusion/tree.hpp>
#include <thrand/detail/runtime/cuda/capture.hpp>

#include <cstddef>
#include <mutex>
#include <vector>

namespace thrand::detail {

// Pinned host memory that a kernel writes its result to. That spares a reduction an allocation and
// a copy, which together cost more than its launch. Slots are reused, and kept until exit.
class result_slot {
 public:
  static constexpr std::size_t bytes = most_tree_bytes;

  THRAND_DETAIL_ON_USE
  result_slot() {
    const std::scoped_lock lock{store().mutex};
    auto& free = store().free;
    if (free.empty()) {
      constexpr std::size_t count = 128;
      free.reserve(free.capacity() + count);
      const relaxed_capture scope;
      void* page = nullptr;
      check(cudaHostAlloc(&page, count * bytes, cudaHostAllocPortable | cudaHostAllocMapped),
            "allocate pinned memory for a result");
      for (std::size_t i = 0; i < count; ++i) free.push_back(static_cast<char*>(page) + i * bytes);
    }
    address_ = free.back();
    free.pop_back();
  }

  result_slot(const result_slot&) = delete;
  result_slot& operator=(const result_slot&) = delete;

  ~result_slot() {
    const std::scoped_lock lock{store().mutex};
    store().free.push_back(address_);
  }

  template <class T>
  [[nodiscard]] T* as() const {
    static_assert(sizeof(T) <= bytes);
    return static_cast<T*>(address_);
  }

 private:
  struct slots {
    std::mutex mutex;
    std::vector<void*> free;
  };

  // Never destroyed, so that destructors of other statics can still reduce.
  THRAND_DETAIL_PER_PROCESS static slots& store() {
    static auto* const instance = new slots;
    return *instance;
  }

  void* address_;
};

}  // namespace thrand::detail
