// Where a pool looks for memory, and in what order.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/memory/allocate.hpp>
#include <thrand/detail/memory/free_after_capture.hpp>
#include <thrand/detail/memory/pool/accounts.hpp>
#include <thrand/detail/runtime/mutex.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/execution/stream.hpp>
#include <thrand/memory/resource_ref.hpp>

#include <algorithm>
#include <cstddef>
#include <cuda/cmath>
#include <mutex>
#include <new>
#include <string>
#include <vector>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

THRAND_DETAIL_ON_USE
class pool : public shared_state {
 public:
  pool(resource_ref upstream, std::size_t initial_bytes) : upstream_{upstream} {
    if (initial_bytes == 0) return;
    const stream own{non_blocking};
    extents_.put(add_chunk(own, initial_bytes), accounts_.idle);
    wait_for(own.get());
  }

  pool(const pool&) = delete;
  pool& operator=(const pool&) = delete;

  ~pool() {
    try {
      const device_scope scope{device_};
      const stream own{non_blocking};
      sources all = accounts_.reachable_by(accounts_.of(own));
      all.emplace(nullptr, nullptr);  // Extents in use go too.
      release(own, all);
    } catch (...) {  // NOLINT(bugprone-empty-catch): CUDA has failed or shut down for good
    }
  }

  void* allocate(native_stream stream, std::size_t bytes, std::size_t alignment) {
    // It would hand the block out again while replays of the graph still write there.
    if (is_capturing(stream)) throw_in_capture("pool_resource");
    deferred_frees::run_for(this, stream);
    const std::size_t size = cuda::round_up(bytes, default_alignment);
    const std::scoped_lock lock{mutex_};
    account& mine = accounts_.of(stream);
    if (void* const address = carve(mine, size, alignment)) return address;
    try {
      make_room(stream, mine, size + slack(alignment));
    } catch (const std::bad_alloc& refusal) {
      throw_out_of_memory(bytes, "a pool of " + std::to_string(size_) +
                                     " has no room, and its upstream says: " + refusal.what());
    }
    return carve(mine, size, alignment);
  }

  void deallocate(native_stream stream, void* address, std::size_t bytes,
                  std::size_t alignment) noexcept {
    if (is_capturing(stream)) {
      return free_after_capture(this, stream, address, bytes, [=, this, self = weak_from_this()] {
        if (const auto alive = self.lock()) deallocate(stream, address, bytes, alignment);
      });
    }
    const std::scoped_lock lock{mutex_};
    if (extent* const freed = extents_.in_use(address)) extents_.put(*freed, list_for(stream));
  }

  void trim() {
    deferred_frees::run_for(this, stream_ref{});
    if (upstream_->is_monotonic()) return;
    const device_scope scope{device_};
    const stream own{non_blocking};
    const std::scoped_lock lock{mutex_};
    accounts_.sweep(nullptr);
    release(own, {{&accounts_.idle, nullptr}});
    wait_for(own.get());
  }

  [[nodiscard]] resource_ref upstream() const { return *upstream_; }

  [[nodiscard]] std::size_t size() {
    const std::scoped_lock lock{mutex_};
    return size_;
  }

 private:
  struct chunk {
    extent* first;
    std::size_t bytes;
  };

  static constexpr std::size_t least_growth = std::size_t{2} << 20;
  static constexpr std::size_t most_growth = std::size_t{256} << 20;

  void* carve(account& mine, std::size_t size, std::size_t alignment) {
    for (free_list* const list : {&mine.unmarked, &mine.marked, &accounts_.idle}) {
      if (void* const address = extents_.carve(*list, size, alignment)) return address;
    }
    return nullptr;
  }

  free_list& list_for(native_stream stream) noexcept {
    try {
      return accounts_.of(stream).list_as_of_now(stream);
    } catch (...) {  // NOLINT(bugprone-empty-catch)
    }
    return lost_;
  }

  // Leaves the stream an extent of this size. Only a lack of memory makes it wait for another.
  void make_room(native_stream stream, account& mine, std::size_t size) {
    const trace_range range{"pool_resource: make room"};
    accounts_.sweep(&mine);
    // Spares the search below, which is linear, in the usual case.
    if (accounts_.idle.fit(size) != nullptr) return;
    if (gather(stream, mine, accounts_.ready_for(mine), size)) return;
    try {
      grow(stream, mine, size);
    } catch (const std::bad_alloc&) {
      const sources all = accounts_.reachable_by(mine);
      if (gather(stream, mine, all, size)) return;

      // No chunk is large enough. Trade those that are wholly free for one that is.
      std::size_t spare = 0;
      for (const chunk& each : chunks_) spare += is_within(each, all) ? each.bytes : 0;
      if (spare == 0 || upstream_->is_monotonic()) throw;
      // A request that is hopeless even so throws here, and changes nothing.
      const std::size_t shortfall = size - std::min(size, spare);
      upstream_->deallocate(stream, upstream_->allocate(stream, shortfall), shortfall);
      release(stream, all);
      grow(stream, mine, size);
    }
  }

  // Merges neighbours from several lists into the stream's own.
  bool gather(native_stream stream, account& mine, const sources& from, std::size_t size) {
    const extent_run run = shortest_run(from, size);
    if (run.size == 0) return false;
    wait_for_owners(stream, run, from);
    free_list& list = mine.list_as_of_now(stream);
    const char* const end = run.first->address + run.size;
    for (extent* each = run.first; each != nullptr && each->address < end;) {
      each = extents_.put(*each, list).after;
    }
    return true;
  }

  static void wait_for_owners(native_stream stream, const extent_run& run, const sources& from) {
    sources pending = from;
    for (const extent* each = run.first; each != run.end; each = each->after) {
      const auto source = pending.extract(each->list);
      if (source && source.mapped() != nullptr) make_wait(stream, source.mapped()->mark);
    }
  }

  // Doubles the stream's share, within bounds, and settles for less if the upstream has less. To
  // double the whole pool would take memory exponential in the number of busy streams.
  void grow(native_stream stream, account& mine, std::size_t size) {
    for (std::size_t wish = std::clamp(mine.grown, least_growth, most_growth);; wish /= 2) {
      try {
        // Upstream memory too is ready only in this stream's order.
        extent& whole = add_chunk(stream, std::max(size, wish & ~(default_alignment - 1)));
        mine.grown += whole.size;
        extents_.put(whole, mine.list_as_of_now(stream));
        return;
      } catch (const std::bad_alloc&) {
        if (wish <= size) throw;
      }
    }
  }

  extent& add_chunk(native_stream stream, std::size_t bytes) {
    extent& whole = extents_.add_chunk(allocate_aligned(*upstream_, stream, bytes), bytes);
    chunks_.push_back({&whole, bytes});
    size_ += bytes;
    return whole;
  }

  static bool is_within(const chunk& which, const sources& lists) {
    for (const extent* each = which.first; each != nullptr; each = each->after) {
      if (!lists.contains(each->list)) return false;
    }
    return true;
  }

  // Gives the upstream, in a stream's order, each chunk that lies wholly on these lists.
  void release(native_stream stream, const sources& lists) {
    for (std::size_t i = chunks_.size(); i-- != 0;) {
      const chunk which = chunks_[i];
      if (!is_within(which, lists)) continue;
      const extent_run whole{which.first};  // Named, since nvcc drops an argument's bare braces.
      wait_for_owners(stream, whole, lists);
      upstream_->deallocate(stream, which.first->address, which.bytes);
      extents_.remove_chunk(*which.first);
      chunks_[i] = chunks_.back();
      chunks_.pop_back();
      size_ -= which.bytes;
    }
  }

  kept_resource upstream_;
  int device_ = current_device();
  backend_mutex mutex_;
  extents<> extents_;
  accounts<> accounts_{extents_};
  // Freed where no event could be recorded, and so never used again.
  free_list lost_;
  std::vector<chunk> chunks_;
  std::size_t size_ = 0;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
