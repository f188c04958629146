// Memory that is allocated while a stream is captured. The driver would make allocation nodes, and
// a graph with those can be neither cloned, nor instantiated twice, nor be the body of a loop. So
// the memory is allocated outside the graph, and stays until both the graph and its owner are gone.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/async_pool.hpp>
#include <thrand/execution/event.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

THRAND_DETAIL_ON_USE
class graph_memory {
 public:
  // The stream is captured. A block that it has freed in the same capture serves again.
  void* allocate(const std::shared_ptr<async_pool<>>& pool, native_stream stream,
                 std::size_t bytes) {
    const std::scoped_lock lock{mutex_};
    std::shared_ptr<block> found = take_spare(stream, bytes);
    if (!found) {
      found = std::make_shared<block>(pool, bytes, capture_id(stream));
      hold_for_graph(stream, found);
    }
    ++count_;
    return (in_use_[found->address] = found)->address;
  }

  // False if the block is not one of these, or if another capture must first let go of it.
  bool deallocate(native_stream stream, void* address) noexcept {
    if (count_.load(std::memory_order_relaxed) == 0) return false;
    const std::scoped_lock lock{mutex_};
    const auto found = in_use_.find(address);
    if (found == in_use_.end()) return false;
    block& freed = *found->second;
    try {
      if (!is_capturing(stream)) {
        freed.last_use.record(stream);
      } else if (capture_id(stream) == freed.capture) {
        spare_.push_back({found->second, stream});
      } else {
        return false;
      }
    } catch (...) {  // NOLINT(bugprone-empty-catch): CUDA has failed or shut down for good
    }
    in_use_.erase(found);
    --count_;
    return true;
  }

 private:
  struct block {
    block(std::shared_ptr<async_pool<>> from, std::size_t size, std::uint64_t id)
        : pool{std::move(from)}, bytes{size}, capture{id} {
      const owned<native_stream> own{create_stream()};
      address = pool->allocate(own.get(), bytes);
      wait_for(own.get());
    }
    block(const block&) = delete;
    block& operator=(const block&) = delete;

    ~block() {
      try {
        const device_scope scope{device};
        const owned<native_stream> own{create_stream()};
        make_wait(own.get(), last_use);
        const bool is_idle = last_use.ready();
        pool->deallocate(own.get(), address, bytes);
        // The driver hands out and trims only what it has seen to be free.
        if (is_idle) wait_for(own.get());
      } catch (...) {  // NOLINT(bugprone-empty-catch): CUDA has failed or shut down for good
      }
    }

    std::shared_ptr<async_pool<>> pool;
    std::size_t bytes;
    std::uint64_t capture;
    int device = current_device();
    event last_use;  // outside the graph
    void* address = nullptr;
  };

  struct spare {
    std::weak_ptr<block> memory;
    native_stream stream;
  };

  // The closest fit.
  std::shared_ptr<block> take_spare(native_stream stream, std::size_t bytes) {
    std::erase_if(spare_, [](const spare& each) { return each.memory.expired(); });
    const std::uint64_t capture = capture_id(stream);
    std::shared_ptr<block> best;
    spare* best_at = nullptr;
    for (spare& each : spare_) {
      if (each.stream != stream) continue;
      auto memory = each.memory.lock();
      if (!memory || memory->capture != capture || memory->bytes < bytes) continue;
      if (best && best->bytes <= memory->bytes) continue;
      best = std::move(memory);
      best_at = &each;
    }
    if (best) best_at->memory.reset();
    return best;
  }

  std::mutex mutex_;
  std::atomic<std::size_t> count_ = 0;
  std::unordered_map<void*, std::shared_ptr<block>> in_use_;
  std::vector<spare> spare_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
