// Orders the work of other streams on a container with that of its own stream, the home.
//
// Another stream first waits for the home, since anything there may have written. The home waits
// at once for a writer. It waits for readers only before the next write or the free, so that they
// overlap with it and with each other.
//
// A graph cannot be ordered with a stream outside it. That is left to whoever launches the graph.
#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/owner.hpp>
#include <thrand/execution/event.hpp>

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

THRAND_DETAIL_ON_USE
class stream_owner final : public owner {
 public:
  stream_owner(stream_ref home, int device) : home_{home}, device_{device} {}

  // The caller has made `next` wait for the present home.
  void move_to(stream_ref next) { home_ = next; }

  // The host has seen the last write finish, so a reader need wait for nothing.
  void set_finished() { is_finished_ = true; }

  bool before(void* handle, use how) override {
    const stream_ref user{static_cast<native_stream>(handle)};
    if (how == use::write) wait_for_readers();
    if (is_home(user)) return false;
    if (is_finished_ || capture_id(user) != home_capture()) return true;
    if (is_ordered_anyway(user)) {
      registry_of(user.get()).order(name_of(user.get()), moment_of(home_));
    } else {
      user.wait(mark_home());
    }
    return true;
  }

  void after(void* handle, use how) noexcept override {
    try {
      const stream_ref user{static_cast<native_stream>(handle)};
      const std::uint64_t capture = capture_id(user);
      if (capture != home_capture() && (how == use::write || capture != 0)) return;
      if (is_ordered_anyway(user)) {
        if (how == use::write) registry_of(user.get()).order(name_of(home_.get()), moment_of(user));
      } else if (how == use::write) {
        const event done{user};
        const device_scope scope{device_};
        home_.wait(done);
      } else {
        add_reader({capture, event{user}});
      }
    } catch (...) {  // NOLINT(bugprone-empty-catch): CUDA has failed, as the next call will say
    }
  }

  // Before the home writes.
  void wait_for_readers() {
    if (!has_readers_.load(std::memory_order_relaxed)) return;
    const device_scope scope{device_};
    const std::scoped_lock lock{mutex_};
    const std::uint64_t capture = capture_id(home_);
    std::erase_if(readers_, [&](const reader& each) {
      // A read is no reason for the home's next wait to throw the reader's faults.
      if (each.capture == capture) make_wait(home_, each.done);
      return each.capture == capture || each.capture != 0;
    });
    has_readers_ = !readers_.empty();
  }

  // Before the home frees. Only a capture leaves readers that the host must wait for.
  void finish_readers() noexcept {
    try {
      wait_for_readers();
      if (!has_readers_.load(std::memory_order_relaxed)) return;
      const std::scoped_lock lock{mutex_};
      for (const reader& each : readers_) wait_for(each.done.get());
    } catch (...) {  // NOLINT(bugprone-empty-catch): CUDA has failed or shut down for good
    }
  }

 private:
  struct reader {
    std::uint64_t capture;
    event done;
  };

  // Each GPU has a default stream, and they share a handle.
  [[nodiscard]] bool is_home(stream_ref user) const {
    return user.get() == home_.get() && current_device() == device_;
  }

  [[nodiscard]] std::uint64_t home_capture() const {
    const device_scope scope{device_};
    return capture_id(home_);
  }

  // An event on the default stream would put all other streams in one order.
  [[nodiscard]] bool is_ordered_anyway(stream_ref user) const {
    return current_device() == device_ && are_implicitly_ordered(user.get(), home_.get());
  }

  [[nodiscard]] event mark_home() const {
    const device_scope scope{device_};
    return event{home_};
  }

  void add_reader(reader next) {
    const std::scoped_lock lock{mutex_};
    if (readers_.size() >= sweep_at_) {
      std::erase_if(readers_,
                    [](const reader& each) { return each.capture == 0 && each.done.ready(); });
      sweep_at_ = 2 * readers_.size() + 16;
    }
    readers_.push_back(std::move(next));
    has_readers_ = true;
  }

  stream_ref home_;
  int device_;
  bool is_finished_ = false;
  std::atomic<bool> has_readers_ = false;
  std::mutex mutex_;
  std::vector<reader> readers_;
  std::size_t sweep_at_ = 16;
};

// A container's member. Its owner comes after all readers when it goes, so it must go before the
// memory does.
struct finish_owner {
  void operator()(auto* owner) const {
    owner->finish_readers();
    delete owner;
  }
};

using unique_owner = std::unique_ptr<stream_owner<>, finish_owner>;

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
