#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/runtime/stream_life.hpp>
#include <thrand/execution/stream_ref.hpp>

#include <memory>
#include <utility>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Asks for a stream that is not ordered with the default stream.
inline constexpr struct non_blocking_t {
} non_blocking;

/// Owns a stream that, as one from cudaStreamCreate, waits for the default stream and is waited for
/// by it. Containers on it keep it alive. Destroying it does not wait: work already given finishes.
class stream : public stream_ref {
 public:
  THRAND_DETAIL_ON_USE
  stream() : stream{detail::stream_life::begin(true)} {}

  THRAND_DETAIL_ON_USE
  explicit stream(non_blocking_t /*tag*/) : stream{detail::stream_life::begin(false)} {}

  /// Leaves `other` naming the default stream.
  THRAND_DETAIL_PER_DEFAULT_STREAM stream(stream&& other) noexcept
      : stream_ref{std::exchange<stream_ref>(other, {})}, life_{std::move(other.life_)} {}

  THRAND_DETAIL_PER_DEFAULT_STREAM stream& operator=(stream&& other) noexcept {
    stream taken{std::move(other)};
    std::swap<stream_ref>(*this, taken);
    life_.swap(taken.life_);
    return *this;
  }

  ~stream() = default;

  operator detail::native_stream() const& { return get(); }
  operator detail::native_stream() const&& = delete;

 private:
  explicit stream(std::shared_ptr<detail::stream_life> life)
      : stream_ref{life->handle()}, life_{std::move(life)} {
    detail::registry_of(get()).renew(detail::name_of(get()));
    // The first time, this loads code and so may wait. A wait for the stream should not.
    detail::collect_faults(get());
  }

  std::shared_ptr<detail::stream_life> life_;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
