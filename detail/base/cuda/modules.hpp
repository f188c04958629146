// The source files that nvcc has compiled with thrand. Each has a fault record of its own on each
// GPU, for kernels that do not know their stream.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/base/fault_record.hpp>

#include <atomic>
#include <cstdint>
#include <mutex>

namespace thrand::detail {

// It is on the list for as long as it lives. That takes no CUDA call, and so makes no context.
class gpu_module {
 public:
  // Gives the record on the current GPU, or null if the file has no code for that one.
  using finder = fault_record* (*)();

  struct list {
    std::mutex mutex;
    gpu_module* first = nullptr;
    // A bit for each GPU on which all records know their flag.
    std::atomic<std::uint64_t> connected = 0;
  };

  // Never destroyed, since files leave it at exit.
  THRAND_DETAIL_PER_PROCESS static list& all() {
    static auto* const instance = new list;
    return *instance;
  }

  explicit gpu_module(finder find) noexcept : record{find} {
    const std::scoped_lock lock{all().mutex};
    next = all().first;
    all().first = this;
    all().connected = 0;
  }
  gpu_module(const gpu_module&) = delete;
  gpu_module& operator=(const gpu_module&) = delete;

  ~gpu_module() {
    const std::scoped_lock lock{all().mutex};
    gpu_module** link = &all().first;
    while (*link != this) link = &(*link)->next;
    *link = next;
  }

  finder record;
  gpu_module* next = nullptr;
};

}  // namespace thrand::detail
