// A back end whose streams are only vector clocks (Fidge 1988, Mattern 1989). Work finishes when a
// test says so, and the model tells whether two uses of memory are sure to be in order.
#pragma once

#define THRAND_DETAIL_BACKEND on_model

#include <thrand/detail/runtime/host/stream_base.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

namespace model {

// The `tick`-th piece of work on a stream.
struct moment {
  std::uint64_t stream = 0;
  std::uint64_t tick = 0;
};

// For each stream, how much of its work comes before some point.
struct clock {
  std::vector<std::uint64_t> ticks;

  [[nodiscard]] bool covers(moment m) const {
    return m.tick <= (m.stream < ticks.size() ? ticks[m.stream] : 0);
  }

  [[nodiscard]] bool covers(const clock& other) const {
    for (std::size_t i = 0; i < other.ticks.size(); ++i) {
      if (!covers(moment{i, other.ticks[i]})) return false;
    }
    return true;
  }

  void join(const clock& other) {
    ticks.resize(std::max(ticks.size(), other.ticks.size()));
    for (std::size_t i = 0; i < other.ticks.size(); ++i) {
      ticks[i] = std::max(ticks[i], other.ticks[i]);
    }
  }
};

struct queue {
  std::uint64_t id = 0;
  clock given;
  bool alive = true;
  std::atomic<bool> capturing = false;
};

struct marker {
  clock recorded;
  bool captured = false;
};

struct counts {
  int host_waits = 0;
  int stream_waits = 0;
  int records = 0;
  int events = 0;
  // Calls that CUDA would refuse, and uses of memory that may be out of order.
  int faults = 0;
};

struct world {
  std::mutex mutex;
  std::deque<queue> queues{1};  // the first is the default stream
  std::vector<queue*> destroyed;
  std::uint64_t last_id = 0;
  clock finished;
  clock seen_finished;  // by the host, which alone makes reuse safe
  counts count;
  // Defects, for tests that the model notices them.
  bool drops_waits = false;
  bool passes_early = false;

  queue& find(queue* handle) {
    queue& found = handle == nullptr ? queues.front() : *handle;
    count.faults += found.alive ? 0 : 1;
    return found;
  }

  void host_wait(const clock& until) {
    ++count.host_waits;
    finished.join(until);
    seen_finished.join(until);
  }
};

inline world* now = nullptr;
inline thread_local int device = 0;

// Calls use(world) under its lock.
template <class Use>
auto locked(const Use& use) {
  const std::scoped_lock lock{now->mutex};
  return use(*now);
}

// The GPU gets through what the stream has been given, unknown to the host.
inline void finish(queue* stream) {
  locked([&](world& w) { w.finished.join(w.find(stream).given); });
}

}  // namespace model

namespace thrand::detail::inline on_model {

using native_stream = model::queue*;
using native_event = model::marker*;
using stream_base = host_stream_base<native_stream>;
using model::locked;
using model::world;

inline int current_device() { return model::device; }

struct device_scope {
  explicit device_scope(int device) noexcept : before{std::exchange(model::device, device)} {}
  explicit device_scope(native_stream /*stream*/) noexcept : before{model::device} {}
  ~device_scope() { model::device = before; }
  int before;
};

// Without the lock, which would order threads and so hide their races from the sanitizer.
inline bool is_capturing(native_stream stream) noexcept {
  return stream != nullptr && stream->capturing.load(std::memory_order_relaxed);
}

inline std::uint64_t capture_id(native_stream stream) noexcept {
  return is_capturing(stream) ? 1 : 0;
}

inline const void* current_context() noexcept { return nullptr; }
inline bool are_implicitly_ordered(native_stream a, native_stream b) { return a == b; }

// As in CUDA, a new stream gets the handle of the last one destroyed.
inline native_stream create_stream(bool /*follows_default*/ = false) {
  return locked([](world& w) {
    if (w.destroyed.empty()) w.destroyed.push_back(&w.queues.emplace_back());
    model::queue* const made = w.destroyed.back();
    w.destroyed.pop_back();
    made->id = ++w.last_id;
    made->given = {};
    made->alive = true;
    made->capturing = false;
    return made;
  });
}

inline void destroy(native_stream stream) noexcept {
  locked([&](world& w) {
    w.find(stream).alive = false;
    w.destroyed.push_back(stream);
  });
}

inline std::uint64_t stream_id(native_stream stream) {
  return locked([&](world& w) {
    w.count.faults += is_capturing(stream) ? 1 : 0;
    return w.find(stream).id;
  });
}

inline void wait_for(native_stream stream) {
  locked([&](world& w) { w.host_wait(w.find(stream).given); });
}

inline native_event create_event() {
  locked([](world& w) { ++w.count.events; });
  return new model::marker;
}

inline void destroy(native_event event) noexcept {
  locked([](world& w) { --w.count.events; });
  delete event;
}

inline void record(native_event event, native_stream stream) {
  locked([&](world& w) {
    ++w.count.records;
    *event = {w.find(stream).given, is_capturing(stream)};
  });
}

inline bool has_passed(native_event event) {
  return locked([&](world& w) {
    w.count.faults += event->captured ? 1 : 0;
    if (!w.finished.covers(event->recorded)) return w.passes_early;
    w.seen_finished.join(event->recorded);
    return true;
  });
}

inline void wait_for(native_event event) {
  locked([&](world& w) { w.host_wait(event->recorded); });
}

inline void make_wait(native_stream stream, native_event event) {
  locked([&](world& w) {
    ++w.count.stream_waits;
    w.count.faults += event->captured ? 1 : 0;
    if (!w.drops_waits) w.find(stream).given.join(event->recorded);
  });
}

}  // namespace thrand::detail::inline on_model

#include <thrand/detail/runtime/host/memory.hpp>
