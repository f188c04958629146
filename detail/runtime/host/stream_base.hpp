#pragma once

namespace thrand::detail {

// What stream_ref takes from cuda::stream_ref, for a back end without CUDA.
template <class Handle>
class host_stream_base {
 public:
  explicit host_stream_base(Handle handle) : handle_{handle} {}
  [[nodiscard]] Handle get() const { return handle_; }

 private:
  Handle handle_;
};

}  // namespace thrand::detail
