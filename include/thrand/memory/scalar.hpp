#pragma once

#include <thrand/memory/uvector.hpp>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// One value in device memory, where a kernel can leave a result for the next. It follows a stream
/// and a resource as a uvector does.
template <class T>
class scalar {
 public:
  using value_type = T;

  /// Uninitialized.
  explicit scalar(const exec_policy& exec) : storage_(1, exec) {}

  scalar(const T& value, const exec_policy& exec) : scalar{exec} { set(value); }
  scalar(const scalar& other, const exec_policy& exec) : storage_(other.storage_, exec) {}

  [[nodiscard]] T* data() { return storage_.data(); }
  [[nodiscard]] const T* data() const { return storage_.data(); }
  [[nodiscard]] stream_ref stream() const { return storage_.stream(); }
  [[nodiscard]] resource_ref resource() const { return storage_.resource(); }
  void set_stream(stream_ref next) { storage_.set_stream(next); }

  /// Waits for the stream.
  [[nodiscard]] T get() const {
    require_storage();
    return storage_.element(0);
  }

  /// Does not wait.
  void set(const T& value) {
    require_storage();
    storage_.set_element(0, value);
  }

 private:
  friend auto* owner_of(const scalar& self) { return owner_of(self.storage_); }

  void require_storage() const {
    detail::require(!storage_.empty(), "thrand::scalar: it has been moved from");
  }

  uvector<T> storage_;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
