#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/execution/stream.hpp>

#include <atomic>
#include <cstddef>
#include <exception>
#include <vector>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// A fixed set of streams, which threads may share. A temporary pool hands out none.
class stream_pool {
 public:
  THRAND_DETAIL_ON_USE
  explicit stream_pool(std::size_t size) : streams_(checked(size)) {}

  THRAND_DETAIL_ON_USE
  stream_pool(std::size_t size, non_blocking_t tag) {
    streams_.reserve(checked(size));
    while (streams_.size() != size) streams_.emplace_back(tag);
  }

  [[nodiscard]] std::size_t size() const { return streams_.size(); }
  [[nodiscard]] auto begin() const { return streams_.begin(); }
  [[nodiscard]] auto end() const { return streams_.end(); }

  /// Stream i modulo the size, so that a batch's number can pick its stream.
  stream_ref operator[](std::size_t i) const& { return streams_[i % size()]; }
  stream_ref operator[](std::size_t i) const&& = delete;

  /// Each stream in turn.
  stream_ref next() const& { return (*this)[turn_++]; }
  stream_ref next() const&& = delete;

  /// Waits for all, even if one throws.
  void synchronize() const {
    std::exception_ptr first;
    for (const stream& each : streams_) {
      try {
        each.synchronize();
      } catch (...) {
        if (!first) first = std::current_exception();
      }
    }
    if (first) std::rethrow_exception(first);
  }

 private:
  static std::size_t checked(std::size_t size) {
    detail::require(size >= 1 && size <= 4096, "thrand::stream_pool: the size must be 1 to 4096");
    return size;
  }

  std::vector<stream> streams_;
  mutable std::atomic<std::size_t> turn_ = 0;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
