#pragma once

#include <thrand/detail/attributes.hpp>
#include <thrand/detail/stream_life.hpp>
#include <thrand/execution/stream_ref.hpp>

#include <memory>
#include <utility>

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// Owns a stream that does not wait for the default stream. Destroying it does not wait either: work
// already given still finishes.
class stream : public stream_ref {
 public:
  THRAND_ON_USE
  stream() : stream{detail::stream_life::begin()} {}

  // Leaves `other` naming the default stream.
  stream(stream&& other) noexcept
      : stream_ref{std::exchange<stream_ref>(other, {})}, life_{std::move(other.life_)} {}

  stream& operator=(stream&& other) noexcept {
    stream taken{std::move(other)};
    std::swap<stream_ref>(*this, taken);
    life_.swap(taken.life_);
    return *this;
  }

  ~stream() {
    if (life_) life_->end();
  }

  operator detail::native_stream() const& { return get(); }
  operator detail::native_stream() const&& = delete;

 private:
  explicit stream(std::shared_ptr<detail::stream_life> life)
      : stream_ref{life->handle()}, life_{std::move(life)} {}

  std::shared_ptr<detail::stream_life> life_;
};

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
