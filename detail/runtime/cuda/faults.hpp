// The host's side of faults on the GPU.
#pragma once

#include <thrand/detail/base/cuda/modules.hpp>
#include <thrand/detail/runtime/cuda/capture.hpp>
#include <thrand/detail/runtime/cuda/device.hpp>
#include <thrand/detail/runtime/fault_registry.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>

namespace thrand::detail {

// Never destroyed, so that destructors of other statics can still wait.
THRAND_DETAIL_PER_PROCESS inline fault_registry<std::mutex>& registry_of(cudaStream_t /*stream*/) {
  static auto* const registry = new fault_registry<std::mutex>{[](std::size_t bytes) {
    const relaxed_capture scope;
    void* page = nullptr;
    check(cudaHostAlloc(&page, bytes, cudaHostAllocPortable | cudaHostAllocMapped),
          "allocate pinned memory for faults");
    return page;
  }};
  return *registry;
}

// A stream's name on the registry. Each GPU has a default stream, and so may each thread.
THRAND_DETAIL_PER_PROCESS inline std::uintptr_t name_of(cudaStream_t stream) {
  if (!gpu::is_default(stream)) return reinterpret_cast<std::uintptr_t>(stream);
  static thread_local const char of_thread[64]{};
  const auto first = reinterpret_cast<std::uintptr_t>(&of_thread);
  return (stream == cudaStreamPerThread ? first : 0) + gpu::current_device();
}

// A graph may be launched on any stream, so its kernels get no record.
inline fault_route route_for(cudaStream_t stream) {
  return is_capturing(stream) ? fault_route{} : registry_of(stream).route(name_of(stream));
}

// Brings the records of source files to the registry. A file learns of the flag only here, so its
// record is read once when it does.
class module_faults {
 public:
  // Good input costs it two reads of host memory. The current GPU is that of the wait.
  static void collect() {
    const int device = gpu::current_device();
    const std::uint64_t bit = std::uint64_t{1} << device % 64;
    const std::atomic_ref raised{*flag(device)};
    gpu_module::list& modules = gpu_module::all();
    if (raised.load() == 0 && (modules.connected & bit) != 0) return;

    const std::scoped_lock lock{modules.mutex};
    const bool connects = (modules.connected.fetch_and(~bit) & bit) == 0;
    raised.store(0);
    const module_faults reader;
    for (const gpu_module* each = modules.first; each != nullptr; each = each->next) {
      fault_record* const record = each->record();
      if (record == nullptr) continue;
      if (connects) reader.write(&record->flag, flag(device));
      reader.move_to_registry(record);
    }
    modules.connected |= bit;
  }

  module_faults(const module_faults&) = delete;
  module_faults& operator=(const module_faults&) = delete;
  ~module_faults() { ignore(cudaStreamDestroy(stream_)); }

 private:
  module_faults() {
    check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "create a stream");
  }

  THRAND_DETAIL_PER_PROCESS static std::uint32_t* flag(int device) {
    static std::uint32_t* const flags = registry_of(cudaStream_t{}).new_flags();
    return flags + device % 64;
  }

  void copy(void* to, const void* from, std::size_t bytes) const {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_), "read a fault");
    check(cudaStreamSynchronize(stream_), "read a fault");
  }

  template <class T>
  void write(T* to, T value) const {
    copy(static_cast<void*>(to), static_cast<const void*>(&value), sizeof(T));
  }

  void move_to_registry(fault_record* record) const {
    fault_record found{};
    copy(&found, record, sizeof found);
    if (found.kind == fault_kind::none) return;
    write(&record->kind, fault_kind::none);
    registry_of(stream_).post(found_fault{found});
  }

  relaxed_capture scope_;
  cudaStream_t stream_ = nullptr;
};

inline void collect_faults(cudaStream_t /*stream*/) { module_faults::collect(); }

// For a wait that is over.
inline void throw_faults(cudaStream_t stream) {
  collect_faults(stream);
  auto& registry = registry_of(stream);
  registry.take(registry.now(name_of(stream))).throw_if_any();
}

}  // namespace thrand::detail
