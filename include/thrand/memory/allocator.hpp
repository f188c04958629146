#pragma once

#include <thrand/detail/vector_policy.hpp>

#include <thrust/device_ptr.h>
#include <thrust/device_reference.h>

#include <cstddef>
#include <type_traits>

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// Puts a thrust::device_vector on a policy's stream and resource:
//   thrust::device_vector<float, thrand::allocator<float>> v(n, thrand::allocator<float>{exec});
// The vector is allocated, initialized and freed in that stream's order, with no wait.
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

  // There is no default, which Thrust's assign(n, value) would silently swap in.
  allocator(const exec_policy& exec) : policy_{exec}, device_{detail::current_device()} {}

  template <class U>
  allocator(const allocator<U>& other) : policy_{other.policy_}, device_{other.device_} {}

  [[nodiscard]] stream_ref stream() const { return policy_.exec.stream(); }
  [[nodiscard]] resource_ref resource() const { return policy_.exec.resource(); }

  [[nodiscard]] pointer allocate(size_type n) {
    const detail::device_scope scope{device_};
    T* const data = detail::allocate_array<T>(resource(), stream(), n);
    policy_.hold_default_stream();
    return pointer{data};
  }

  void deallocate(pointer data, size_type n) noexcept {
    const detail::device_scope scope{device_};
    detail::deallocate_array(resource(), stream(), data.get(), n);
  }

  // Thrust constructs and copies elements under this policy.
  THRAND_HOST_DEVICE system_type& system() { return policy_; }

  friend bool operator==(const allocator& a, const allocator& b) {
    return a.stream() == b.stream() && a.resource() == b.resource();
  }

 private:
  template <class>
  friend class allocator;

  system_type policy_;
  int device_;
};

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
