#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/mutex.hpp>
#include <thrand/execution/event.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A thrand::stream, as pools and containers know it. The stream is destroyed with its last lease. A
// pool has none, but can put off recording an event until another stream wants its memory, even if
// the stream is gone by then.
class stream_life {
 public:
  explicit stream_life(bool follows_default) : stream_{create_stream(follows_default)} {}

  // Returns the first lease.
  THRAND_DETAIL_ON_USE
  static std::shared_ptr<stream_life> begin(bool follows_default) {
    auto life = std::make_shared<stream_life>(follows_default);
    std::shared_ptr<stream_life> first{
        life.get(), [life](stream_life*) mutable { std::exchange(life, nullptr)->end(); }};
    life->leases_ = first;
    const std::scoped_lock lock{living().mutex};
    living().of_handle[life->handle()] = life;
    return first;
  }

  // Null for a stream that thrand does not own.
  static std::shared_ptr<void> lease(native_stream handle) {
    const std::scoped_lock lock{living().mutex};
    const auto found = living().of_handle.find(handle);
    return found == living().of_handle.end() ? nullptr : found->second->leases_.lock();
  }

  // Null for a stream that thrand does not own.
  static std::shared_ptr<stream_life> find(native_stream handle) {
    const std::scoped_lock lock{living().mutex};
    const auto found = living().of_handle.find(handle);
    return found == living().of_handle.end() ? nullptr : found->second;
  }

  [[nodiscard]] native_stream handle() const { return handle_; }
  [[nodiscard]] bool alive() const { return alive_; }

  // An event that passes after all work given so far, which is `spare` while the stream lives.
  // Null, with `spare` spoilt, if the stream is being captured, or was when it ended.
  native_event mark(event& spare) {
    const std::scoped_lock lock{mutex_};
    if (!alive_) return ended_in_capture_ ? nullptr : last_.get();
    if (is_capturing(handle_)) return nullptr;
    spare.record(handle_);
    // Its own thread may have begun a capture meanwhile.
    return is_capturing(handle_) ? nullptr : spare.get();
  }

 private:
  void end() noexcept {
    {
      const std::scoped_lock lock{living().mutex};
      living().of_handle.erase(handle_);
    }
    const std::scoped_lock lock{mutex_};
    try {
      const device_scope scope{handle_};
      ended_in_capture_ = is_capturing(handle_);
      if (!ended_in_capture_) last_.record(handle_);
    } catch (...) {  // NOLINT(bugprone-empty-catch): CUDA has failed or shut down for good
    }
    alive_ = false;  // before another stream can get the handle
    stream_.reset();
  }

  struct registry {
    backend_mutex mutex;
    std::unordered_map<native_stream, std::shared_ptr<stream_life>> of_handle;
  };

  // Never destroyed, since a stream may still be alive at exit.
  THRAND_DETAIL_PER_PROCESS static registry& living() {
    static auto* const instance = new registry;
    return *instance;
  }

  owned<native_stream> stream_;
  native_stream handle_ = stream_.get();
  std::weak_ptr<stream_life> leases_;
  event last_;
  std::atomic<bool> alive_ = true;
  bool ended_in_capture_ = false;
  backend_mutex mutex_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
