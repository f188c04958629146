// The faults that no wait has thrown yet, by stream. A wait covers the work of its own stream, and
// the work of others that the stream was made to wait for.
#pragma once

#include <thrand/detail/base/report_fault.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <new>
#include <string>
#include <utility>
#include <vector>

namespace thrand::detail {

// A moment in a stream: it has been given the launches that are numbered below `launch`.
struct stream_moment {
  std::uintptr_t stream = 0;
  std::uint64_t launch = 0;
};

struct found_fault {
  fault_kind kind = fault_kind::none;
  std::string text;

  found_fault() = default;
  found_fault(fault_kind of_kind, std::string words) : kind{of_kind}, text{std::move(words)} {}
  explicit found_fault(const fault_record& record)
      : kind{record.kind}, text{describe_fault(record.message, record.index)} {}

  explicit operator bool() const { return kind != fault_kind::none; }

  void throw_if_any() const {
    if (*this) throw_fault(kind, text);
  }
};

template <class Mutex>
class fault_registry {
 public:
  // Gives memory that the host and every device can reach. It is never freed.
  using allocator = void* (*)(std::size_t);

  explicit fault_registry(allocator allocate) : allocate_{allocate} {}

  [[nodiscard]] stream_moment now(std::uintptr_t stream) const { return {stream, launches_}; }

  // For the stream's next launch.
  fault_route route(std::uintptr_t stream) {
    const std::scoped_lock lock{mutex_};
    fault_record*& record = streams_[stream].record;
    if (record == nullptr) record = new_record();
    return {record, launches_++};
  }

  // A new stream has the name of one that is gone. That one's fault stays within reach of what
  // waited for it, under the odd name beside.
  void renew(std::uintptr_t stream) {
    const std::scoped_lock lock{mutex_};
    const auto found = streams_.find(stream);
    if (found == streams_.end()) return;
    entry& fresh = found->second;
    std::swap(fresh, streams_[stream + 1]);
    clear(fresh);
    fresh.follows.clear();
    fresh.born = launches_++;
  }

  // 64 words that kernels can set, for a caller with records of its own.
  std::uint32_t* new_flags() {
    static_assert(sizeof(fault_record) >= 64 * sizeof(std::uint32_t));
    const std::scoped_lock lock{mutex_};
    return new (new_record()) std::uint32_t[64]{};
  }

  // From now on, the stream's work comes after that moment.
  void order(std::uintptr_t stream, stream_moment after) {
    if (after.launch == 0 || after.stream == stream) return;
    const std::scoped_lock lock{mutex_};
    std::uint64_t& known = streams_[stream].follows[after.stream];
    known = std::max(known, after.launch);
  }

  // For a fault that the host has found in a stream's work.
  void post(std::uintptr_t stream, found_fault fault) {
    const std::scoped_lock lock{mutex_};
    keep(streams_[stream], std::move(fault), launches_++);
  }

  // For a fault of an unknown stream, which the next wait on any covers.
  void post(found_fault fault) { post(any_stream, std::move(fault)); }

  // All work before the moment is done. Clears its faults, and returns the first.
  found_fault take(stream_moment done) {
    std::uint32_t* const flag = flag_;
    if ((flag == nullptr || std::atomic_ref{*flag}.load() == 0) && pending_ == 0) return {};

    const std::scoped_lock lock{mutex_};
    if (flag != nullptr) read_records(*flag);
    found_fault first;
    std::uint64_t earliest = ~std::uint64_t{0};
    for (const auto& [stream, launch] : covered_by(done)) {
      entry& each = streams_[stream];
      if (!each.fault || each.launch >= launch) continue;
      found_fault fault = clear(each);
      if (each.launch >= earliest) continue;
      first = std::move(fault);
      earliest = each.launch;
    }
    return first;
  }

 private:
  static constexpr std::uintptr_t any_stream = ~std::uintptr_t{0};
  static constexpr std::size_t records_a_page = 256;

  struct entry {
    fault_record* record = nullptr;
    // The latest moment of each other stream that this one has waited for.
    std::map<std::uintptr_t, std::uint64_t> follows;
    found_fault fault;
    std::uint64_t launch = 0;  // of the fault
    std::uint64_t born = 0;
  };

  fault_record* new_record() {
    if (spare_ == 0) {
      page_ = static_cast<fault_record*>(allocate_(records_a_page * sizeof(fault_record)));
      spare_ = records_a_page;
      if (flag_ == nullptr) flag_ = new (page_ + --spare_) std::uint32_t{0};
    }
    return new (page_ + --spare_) fault_record{flag_, 0, 0, fault_kind::none, {}};
  }

  found_fault clear(entry& each) {
    if (each.record != nullptr) std::atomic_ref{each.record->kind}.store(fault_kind::none);
    if (each.fault) --pending_;
    return std::exchange(each.fault, {});
  }

  void keep(entry& to, found_fault fault, std::uint64_t launch) {
    if (to.fault && to.launch != launch) return;
    if (!to.fault) ++pending_;
    to.fault = std::move(fault);
    to.launch = launch;
  }

  // A record stays as it is, since its kernel may still run and find a lower index.
  void read_records(std::uint32_t& flag) {
    ++pending_;  // or another wait could find the flag silent and nothing pending
    std::atomic_ref{flag}.store(0);
    for (auto& [stream, each] : streams_) {
      if (each.record == nullptr) continue;
      if (std::atomic_ref{each.record->kind}.load() == fault_kind::none) continue;
      keep(each, found_fault{*each.record}, each.record->launch);
    }
    --pending_;
  }

  std::map<std::uintptr_t, std::uint64_t> covered_by(stream_moment done) {
    std::map<std::uintptr_t, std::uint64_t> covered{{any_stream, ~std::uint64_t{0}}};
    for (std::vector<stream_moment> open{done}; !open.empty();) {
      stream_moment at = open.back();
      open.pop_back();
      if (at.launch != 0 && at.launch <= streams_[at.stream].born) ++at.stream;
      if (covered[at.stream] >= at.launch) continue;
      covered[at.stream] = at.launch;
      for (const auto& [stream, launch] : streams_[at.stream].follows) {
        open.push_back({stream, std::min(launch, at.launch)});
      }
    }
    return covered;
  }

  allocator allocate_;
  Mutex mutex_;
  std::map<std::uintptr_t, entry> streams_;
  std::atomic<std::uint64_t> launches_ = 0;
  std::atomic<std::uint32_t*> flag_ = nullptr;
  std::atomic<std::size_t> pending_ = 0;
  fault_record* page_ = nullptr;
  std::size_t spare_ = 0;
};

}  // namespace thrand::detail
