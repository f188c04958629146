// Copies between host and device that are done with the host's memory when they return.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/cuda/memory.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

inline void copy_and_wait(void* to, const void* from, std::size_t bytes, native_stream stream) {
  const relaxed_capture scope;
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream),
        "copy between host and device");
  wait_for(stream);
}

inline void copy_to_host(void* to, const void* from, std::size_t bytes, native_stream stream) {
  refuse_capture(stream);
  copy_and_wait(to, from, bytes, stream);
}

// Between any two GPUs, whether or not their kernels can reach each other's memory.
inline void copy_across(void* to, const void* from, std::size_t bytes, native_stream stream) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "copy between GPUs");
}

// Pinned buffers that uploads pass through. Given the caller's own memory, CUDA would wait for the
// stream if it is pageable, and read it too late if it is pinned.
THRAND_DETAIL_ON_USE
class staging {
 public:
  static constexpr std::size_t buffer_bytes = 256 << 10;
  static constexpr std::size_t most_buffers = 256;

  // Never destroyed, so that destructors of other statics can still upload.
  THRAND_DETAIL_PER_PROCESS static staging& shared() {
    static auto* const instance = new staging;
    return *instance;
  }

  // Calls copy(buffer) to give the stream its work. False if every buffer is in use.
  bool send(const char* from, std::size_t bytes, native_stream stream, const auto& copy) {
    buffer* const mine = take(stream);
    if (mine == nullptr) return false;
    const std::scoped_lock lock{std::adopt_lock, mine->mutex};
    std::memcpy(mine->address, from, bytes);
    // A new event each time, since an event belongs to one GPU.
    mine->sent = create_event();
    copy(static_cast<const char*>(mine->address));
    record(mine->sent, stream);
    return true;
  }

 private:
  struct buffer {
    explicit buffer(void* pinned) : address{pinned} {}

    void* address;
    native_event sent = nullptr;
    std::mutex mutex;
  };

  // A buffer that no copy reads, with its mutex locked.
  buffer* take(native_stream stream) {
    const std::scoped_lock lock{mutex_};
    for (const auto& owner : buffers_) {
      buffer& each = *owner;
      std::unique_lock claim{each.mutex, std::try_to_lock};
      if (!claim || (each.sent != nullptr && !has_passed(each.sent))) continue;
      if (each.sent != nullptr) destroy(std::exchange(each.sent, nullptr));
      claim.release();
      return &each;
    }
    if (buffers_.size() == most_buffers) return nullptr;
    void* const pinned = system_memory<memory_kind::pinned>{}.allocate(stream, buffer_bytes);
    buffers_.push_back(std::make_unique<buffer>(pinned));
    buffers_.back()->mutex.lock();
    return buffers_.back().get();
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<buffer>> buffers_;
};

// Pinned memory is filled by copy_by_kernel(from, bytes, to), since cudaMemcpyAsync would wait.
void copy_from_host(void* to, const void* from, std::size_t bytes, native_stream stream,
                    const auto& copy_by_kernel) {
  refuse_capture(stream);
  const bool to_pinned = !is_on_device(to);
  for (std::size_t done = 0; done < bytes; done += staging<>::buffer_bytes) {
    char* const target = static_cast<char*>(to) + done;
    const char* const source = static_cast<const char*>(from) + done;
    const std::size_t left = bytes - done;
    const std::size_t piece = std::min(left, staging<>::buffer_bytes);
    const auto copy = [&](const char* buffer) {
      if (to_pinned) return copy_by_kernel(buffer, piece, target);
      check(cudaMemcpyAsync(target, buffer, piece, cudaMemcpyDefault, stream),
            "copy from the host");
    };
    if (!staging<>::shared().send(source, piece, stream, copy)) {
      return copy_and_wait(target, source, left, stream);
    }
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
