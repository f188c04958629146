#pragma once

#include <thrand/detail/memory/kept_policy.hpp>
#include <thrand/detail/memory/vector_policy.hpp>
#include <thrand/detail/runtime/stream_owner.hpp>

#include <thrust/device_ptr.h>
#include <thrust/device_reference.h>

#include <cstddef>
#include <memory>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// What the copies of an allocator share.
THRAND_DETAIL_ON_USE
struct allocator_state {
  explicit allocator_state(const exec_policy& exec) : policy{exec} {}

  kept_policy policy;
  int device = current_device();
  stream_owner<> owner{policy.exec.stream(), device};
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Puts a thrust::device_vector on a policy's stream and resource:
/// @code
/// thrust::device_vector<float, thrand::allocator<float>> v(n, thrand::allocator<float>{exec});
/// @endcode
/// The vector is allocated, initialized and freed in that stream's order, with no wait.
template <class T>
class allocator {
 public:
  using value_type = T;
  using pointer = thrust::device_ptr<T>;
  using const_pointer = thrust::device_ptr<const T>;
  using reference = thrust::device_reference<T>;
  using const_reference = thrust::device_reference<const T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  using system_type = detail::vector_policy;

  /// There is no default, which Thrust's assign(n, value) would silently swap in.
  allocator(const exec_policy& exec, stream_ref of_thrust = {})
      : policy_{exec, of_thrust}, state_{std::make_shared<detail::allocator_state<>>(exec)} {}

  /// Thrust copies allocators in functions that are marked for both sides. There is no move, so
  /// that a vector that was moved from stays usable.
  THRAND_DETAIL_ANY_SPACE
  THRAND_HOST_DEVICE allocator(const allocator& other) noexcept
      : policy_{other.policy_}, state_{other.state_, other.state_.get()} {}

  allocator& operator=(const allocator&) = default;
  ~allocator() = default;

  template <class U>
  allocator(const allocator<U>& other) : policy_{other.policy_}, state_{other.state_} {}

  [[nodiscard]] stream_ref stream() const { return policy_.exec.stream(); }
  [[nodiscard]] resource_ref resource() const { return policy_.exec.resource(); }

  [[nodiscard]] pointer allocate(size_type n) {
    const detail::device_scope scope{state_->device};
    T* const data = detail::allocate_array<T>(resource(), stream(), n);
    policy_.hold_default_stream();
    return pointer{data};
  }

  void deallocate(pointer data, size_type n) noexcept {
    const detail::device_scope scope{state_->device};
    state_->owner.finish_readers();
    detail::deallocate_array(resource(), stream(), data.get(), n);
  }

  /// Thrust constructs and copies elements under this policy.
  THRAND_HOST_DEVICE system_type& system() { return policy_; }

  friend bool operator==(const allocator& a, const allocator& b) {
    return a.stream() == b.stream() && a.resource() == b.resource();
  }

 private:
  template <class>
  friend class allocator;

  friend detail::owner* owner_of(const allocator& self) { return &self.state_->owner; }

  system_type policy_;
  std::shared_ptr<detail::allocator_state<>> state_;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
