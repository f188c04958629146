// Keeps a few freed blocks in front of a pool whose calls are slow. Blocks are neither cut nor
// merged, so each can go back alone, and all do before a request fails.
#pragma once

#include <thrand/detail/memory/pool/accounts.hpp>
#include <thrand/detail/runtime/mutex.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <mutex>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A block serves again only for the same size. Destroying this does not free what it keeps, so one
// that keeps blocks must last as long as the process. No stream given to it is being captured.
template <class Pool>
class cached_pool {
 public:
  // The work on a larger block hides the pool's calls.
  static constexpr std::size_t largest_block = std::size_t{16} << 20;
  // No other allocator can have what is kept here.
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;
  static constexpr std::size_t most_blocks = 256;
  // How many blocks are turned away before those that are kept make room for newer ones.
  static constexpr std::size_t patience = 64;
  // Only a size that has been freed before is kept. The others would cost time, and never serve.
  static constexpr std::size_t recent_sizes = 64;

  explicit cached_pool(bool keeps_blocks) : largest_{keeps_blocks ? largest_block : 0} {}

  void* allocate(native_stream stream, std::size_t bytes) {
    if (largest_ == 0) return pool_.allocate(stream, bytes);
    if (void* const address = take(stream, bytes)) return address;
    if (void* const address = pool_.try_allocate(stream, bytes)) return address;
    // Held to the end, or other threads could fill the cache again.
    const std::scoped_lock lock{mutex_};
    release_all(stream);
    return pool_.allocate(stream, bytes);
  }

  void deallocate(native_stream stream, void* address, std::size_t bytes) noexcept {
    if (!keep(stream, address, bytes)) pool_.deallocate(stream, address);
  }

  void trim() {
    {
      const device_scope scope{device_};
      const std::scoped_lock lock{mutex_};
      accounts_.sweep(nullptr);
      // The driver trims only what it has seen to be free.
      if (!accounts_.idle.empty()) {
        const owned<native_stream> own{create_stream()};
        release(own.get(), accounts_.idle);
        wait_for(own.get());
      }
      if (spill_ && is_idle(spill_.get())) finish_quietly(spill_.get());
    }
    pool_.trim();
  }

 private:
  void* take(native_stream stream, std::size_t bytes) {
    if (bytes > largest_) return nullptr;
    const std::scoped_lock lock{mutex_};
    if (!is_recent(bytes)) return nullptr;
    account& mine = accounts_.of(stream);
    for (const free_list* const list : {&mine.unmarked, &mine.marked, &accounts_.idle}) {
      if (extent* const block = list->exact_fit(bytes)) return remove(*block);
    }
    return nullptr;
  }

  bool keep(native_stream stream, void* address, std::size_t bytes) noexcept {
    if (bytes > largest_) return false;
    try {
      const std::scoped_lock lock{mutex_};
      if (!is_recent(bytes)) {
        recent_[new_sizes_++ % recent_sizes] = bytes;
        return false;
      }
      const auto is_full = [&] { return blocks_ == most_blocks || bytes_ + bytes > most_bytes; };
      if (is_full() && ++turned_away_ % patience == 0) release_ready(stream);
      if (is_full()) return false;
      free_list& list = accounts_.of(stream).list_as_of_now(stream);
      extents_.put(extents_.add_chunk(address, bytes), list);
      ++blocks_;
      bytes_ += bytes;
      return true;
    } catch (...) {
      return false;
    }
  }

  [[nodiscard]] bool is_recent(std::size_t bytes) const {
    return std::find(recent_.begin(), recent_.end(), bytes) != recent_.end();
  }

  // Gives the pool what the stream can free with no wait.
  void release_ready(native_stream stream) {
    account& mine = accounts_.of(stream);
    accounts_.sweep(&mine);
    for (free_list* const list : {&mine.unmarked, &mine.marked, &accounts_.idle}) {
      release(stream, *list);
    }
  }

  // The rest goes by way of a stream of its own. The pool then decides whether anyone must wait.
  void release_all(native_stream stream) {
    release_ready(stream);
    for (const auto& [list, owner] : accounts_.reachable_by(accounts_.of(stream))) {
      if (owner == nullptr || list->empty()) continue;
      if (!spill_) spill_.reset(create_stream());
      make_wait(spill_.get(), owner->mark);
      release(spill_.get(), *list);
    }
  }

  void release(native_stream stream, free_list& list) {
    while (extent* const block = list.first()) pool_.deallocate(stream, remove(*block));
  }

  void* remove(extent& block) {
    void* const address = block.address;
    --blocks_;
    bytes_ -= block.size;
    extents_.remove_chunk(block);
    return address;
  }

  Pool pool_;
  std::size_t largest_;
  int device_ = current_device();
  backend_mutex mutex_;
  // Each block is a chunk of one extent.
  extents<> extents_;
  accounts<> accounts_{extents_};
  owned<native_stream> spill_;
  std::size_t blocks_ = 0;
  std::size_t bytes_ = 0;
  std::size_t turned_away_ = 0;
  std::array<std::size_t, recent_sizes> recent_{};
  std::size_t new_sizes_ = 0;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
