#pragma once

#include <thrand/execution/exec_policy.hpp>

#include <thrust/device_ptr.h>

#include <cstddef>
#include <cuda/std/span>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace thrand::detail {

template <class Span, class T>
concept span_over =
    std::is_same_v<Span, std::span<T>> || std::is_same_v<Span, std::span<const T>> ||
    std::is_same_v<Span, cuda::std::span<T>> || std::is_same_v<Span, cuda::std::span<const T>>;

}  // namespace thrand::detail

namespace thrand::inline THRAND_BACKEND_NAMESPACE {

// An uninitialized array in device memory, allocated and freed in the order of a policy's stream.
// The stream and the resource must outlive it.
template <class T>
class uvector {
  static_assert(std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>,
                "thrand::uvector runs no constructors or destructors, so T must need none");

 public:
  using value_type = T;
  using size_type = std::size_t;
  using iterator = thrust::device_ptr<T>;
  using const_iterator = thrust::device_ptr<const T>;

  uvector(size_type n, const exec_policy& exec)
      : exec_{exec},
        device_{detail::current_device()},
        data_{detail::allocate_array<T>(exec.resource(), exec.stream(), n)},
        size_{n} {}

  // Leaves `other` empty, with its stream and resource.
  uvector(uvector&& other) noexcept
      : exec_{other.exec_},
        device_{other.device_},
        data_{std::exchange(other.data_, nullptr)},
        size_{std::exchange(other.size_, 0)} {}

  uvector& operator=(uvector&& other) noexcept {
    uvector taken{std::move(other)};
    std::swap(exec_, taken.exec_);
    std::swap(device_, taken.device_);
    std::swap(data_, taken.data_);
    std::swap(size_, taken.size_);
    return *this;
  }

  ~uvector() {
    if (empty()) return;
    const detail::device_scope scope{device_};
    detail::deallocate_array(resource(), stream(), data_, size_);
  }

  [[nodiscard]] size_type size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] stream_ref stream() const { return exec_.stream(); }
  [[nodiscard]] resource_ref resource() const { return exec_.resource(); }

  [[nodiscard]] T* data() { return data_; }
  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] iterator begin() { return iterator{data_}; }
  [[nodiscard]] iterator end() { return iterator{data_ + size_}; }
  [[nodiscard]] const_iterator begin() const { return const_iterator{data_}; }
  [[nodiscard]] const_iterator end() const { return const_iterator{data_ + size_}; }

  // To std::span or cuda::std::span. A temporary does not convert.
  template <class Span>
    requires detail::span_over<Span, T>
  operator Span() & {
    return Span{data_, size_};
  }

  template <class Span>
    requires detail::span_over<Span, const T>
  operator Span() const& {
    return Span{data_, size_};
  }

  template <class Span>
    requires detail::span_over<Span, T>
  operator Span() const&& = delete;

  // Waits for the stream.
  [[nodiscard]] std::vector<T> to_host() const {
    // std::vector<bool> has no array to copy into.
    std::vector<std::conditional_t<std::is_same_v<T, bool>, unsigned char, T>> host(size_);
    if (!empty()) {
      const detail::device_scope scope{device_};
      detail::copy_to_host(host.data(), data_, size_ * sizeof(T), stream());
    }
    if constexpr (std::is_same_v<T, bool>) {
      return {host.begin(), host.end()};
    } else {
      return host;
    }
  }

 private:
  exec_policy exec_;
  int device_;
  T* data_;
  size_type size_;
};

}  // namespace thrand::inline THRAND_BACKEND_NAMESPACE
