#pragma once

#include <thrand/detail/iterators/in_order.hpp>
#include <thrand/detail/memory/copy_range.hpp>
#include <thrand/detail/memory/kept_policy.hpp>
#include <thrand/detail/runtime/stream_owner.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/execution/exec_policy.hpp>
#include <thrand/execution/fork_join.hpp>

#include <thrust/device_ptr.h>

#include <concepts>
#include <cstddef>
#include <cuda/std/span>
#include <initializer_list>
#include <iterator>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace thrand::detail {

template <class Span, class T>
concept span_over =
    std::is_same_v<Span, std::span<T>> || std::is_same_v<Span, std::span<const T>> ||
    std::is_same_v<Span, cuda::std::span<T>> || std::is_same_v<Span, cuda::std::span<const T>>;

template <class Range>
concept iterator_pair = requires(const Range& range) {
  { std::begin(range) } -> std::same_as<decltype(std::end(range))>;
};

}  // namespace thrand::detail

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// An uninitialized array in device memory, allocated, copied and freed in the order of a policy's
/// stream. It keeps thrand's own streams and resources alive. A call that throws leaves it as it
/// was.
template <class T>
class uvector {
  static_assert(std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>,
                "thrand::uvector runs no constructors or destructors, so T must need none");

 public:
  using value_type = T;
  using size_type = std::size_t;
  using iterator = thrust::device_ptr<T>;
  using const_iterator = thrust::device_ptr<const T>;

  explicit uvector(const exec_policy& exec) : uvector(size_type{0}, exec) {}

  uvector(size_type n, const exec_policy& exec) : uvector(n, detail::kept_policy{exec}) {}

  /// A range on the host has been read when this returns. One on the device, or a random one, is
  /// read in stream order.
  template <class It>
    requires(!std::is_arithmetic_v<It>)
  uvector(It first, It last, const exec_policy& exec)
      : uvector(detail::range_size(first, last), exec) {
    fill_from(first, first);
  }

  template <detail::iterator_pair Range>
  uvector(const Range& range, const exec_policy& exec)
      : uvector(detail::range_size(std::begin(range), std::end(range)), exec) {
    fill_from(range, std::begin(range));
  }

  uvector(std::initializer_list<T> values, const exec_policy& exec)
      : uvector(values.begin(), values.end(), exec) {}

  /// Sees all earlier work on the stream of `other`, and no later work.
  template <class U>
  uvector(const uvector<U>& other, const exec_policy& exec) : uvector(other.size(), exec) {
    const detail::trace_range range{"uvector: copy"};
    if (empty()) return;
    // As for a write, so that later work through old pointers waits too.
    detail::in_order order{exec};
    order.writes(other);
    if (other.device_ == device_) {
      detail::copy_range(exec, other.begin(), size_, data_);
    } else if constexpr (std::is_same_v<U, T>) {
      detail::copy_across(data_, other.data_, size_ * sizeof(T), stream());
    } else {
      const uvector<U> near(other, exec);
      detail::copy_range(exec, near.begin(), size_, data_);
    }
  }

  /// Leaves `other` empty, with its stream and resource.
  uvector(uvector&& other) noexcept
      : policy_{other.policy_},  // NOLINT(performance-move-constructor-init)
        device_{other.device_},
        owner_{std::move(other.owner_)},
        data_{std::exchange(other.data_, nullptr)},
        size_{std::exchange(other.size_, 0)},
        capacity_{std::exchange(other.capacity_, 0)} {}

  uvector& operator=(uvector&& other) noexcept {
    uvector taken{std::move(other)};
    std::swap(policy_, taken.policy_);
    std::swap(device_, taken.device_);
    std::swap(owner_, taken.owner_);
    std::swap(data_, taken.data_);
    std::swap(size_, taken.size_);
    std::swap(capacity_, taken.capacity_);
    return *this;
  }

  ~uvector() {
    if (data_ == nullptr) return;
    const detail::device_scope scope{device_};
    owner_.reset();
    detail::deallocate_array(*policy_.resource, stream(), data_, capacity_);
  }

  [[nodiscard]] size_type size() const { return size_; }
  [[nodiscard]] size_type capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] stream_ref stream() const { return policy_.exec.stream(); }
  [[nodiscard]] resource_ref resource() const { return policy_.exec.resource(); }

  /// Access that can write makes the vector's stream wait for calls that read it on other streams.
  [[nodiscard]] T* data() {
    if (owner_) owner_->wait_for_readers();
    return data_;
  }

  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] iterator begin() { return iterator{data()}; }
  [[nodiscard]] iterator end() { return iterator{data() + size_}; }
  [[nodiscard]] const_iterator begin() const { return const_iterator{data_}; }
  [[nodiscard]] const_iterator end() const { return const_iterator{data_ + size_}; }
  [[nodiscard]] const_iterator cbegin() const { return begin(); }
  [[nodiscard]] const_iterator cend() const { return end(); }

  /// To std::span or cuda::std::span. A temporary does not convert.
  template <class Span>
    requires detail::span_over<Span, T>
  operator Span() & {
    return Span{data(), size_};
  }

  template <class Span>
    requires detail::span_over<Span, const T>
  operator Span() const& {
    return Span{data_, size_};
  }

  template <class Span>
    requires detail::span_over<Span, T>
  operator Span() const&& = delete;

  /// These keep the elements, and allocate no more than they are asked for. New elements are
  /// uninitialized.
  void reserve(size_type n) {
    if (n > capacity_) reallocate(n);
  }

  void resize(size_type n) {
    reserve(n);
    size_ = n;
  }

  void clear() { size_ = 0; }

  void shrink_to_fit() {
    if (size_ < capacity_) reallocate(size_);
  }

  /// Follows another stream of its GPU from now on, which is made to wait for the present one. A
  /// graph cannot wait for a stream outside it, so that is left to whoever launches the graph.
  void set_stream(stream_ref next) {
    const detail::device_scope scope{device_};
    const bool can_wait =
        !detail::is_capturing(next) || detail::capture_id(next) == detail::capture_id(stream());
    if (data_ != nullptr && next != stream() && can_wait) thrand::fork(stream(), next);
    policy_ = detail::kept_policy{exec_policy{next, resource()}};
    if (owner_) owner_->move_to(next);
  }

  /// Waits for the stream.
  [[nodiscard]] T element(size_type i) const {
    alignas(T) unsigned char bytes[sizeof(T)];
    download(bytes, data_ + checked(i), 1);
    return *std::launder(reinterpret_cast<T*>(bytes));
  }

  /// Does not wait. The value is taken now, and stored in stream order.
  void set_element(size_type i, const T& value) {
    const detail::trace_range range{"uvector: set_element"};
    const detail::device_scope scope{device_};
    detail::run_once(policy_.exec, detail::store_value<T>{value, data() + checked(i)});
  }

  /// Waits for the stream.
  [[nodiscard]] std::vector<T> to_host() const {
    // std::vector<bool> has no array to copy into.
    std::vector<std::conditional_t<std::is_same_v<T, bool>, unsigned char, T>> host(size_);
    download(host.data(), data_, size_);
    if constexpr (std::is_same_v<T, bool>) {
      return {host.begin(), host.end()};
    } else {
      return host;
    }
  }

 private:
  template <class>
  friend class uvector;

  friend detail::stream_owner<>* owner_of(const uvector& self) { return self.owner_.get(); }

  uvector(size_type n, detail::kept_policy policy)
      : policy_{std::move(policy)},
        device_{detail::current_device()},
        owner_{n == 0 ? nullptr : new detail::stream_owner<>{stream(), device_}},
        data_{detail::allocate_array<T>(*policy_.resource, stream(), n)},
        size_{n},
        capacity_{n} {}

  template <class Range, class It>
  void fill_from(const Range& range, It first) {
    const detail::trace_range traced{"uvector: copy"};
    detail::in_order order{policy_.exec};
    order.reads(range);
    detail::copy_range(policy_.exec, first, size_, data_);
  }

  void reallocate(size_type capacity) {
    const detail::trace_range range{"uvector: reallocate"};
    const detail::device_scope scope{device_};
    uvector moved(capacity, policy_);
    detail::copy_on_device(policy_.exec, data_, size_, moved.data_);
    moved.size_ = size_;
    *this = std::move(moved);
  }

  void download(void* to, const T* from, size_type n) const {
    const detail::trace_range range{"uvector: copy to host"};
    const detail::device_scope scope{device_};
    const detail::stream_moment done = detail::moment_of(stream());
    if (n != 0) {
      detail::copy_to_host(to, from, n * sizeof(T), stream());
    } else if (!detail::is_capturing(stream())) {
      detail::wait_for(stream().get());
    }
    const detail::found_fault fault = detail::take_fault(done);
    // Whoever reads a status has asked for its fault as a value.
    if constexpr (requires(const T& x) { tells_of(x, fault.text); }) {
      for (size_type i = 0; fault && i != n; ++i) {
        if (tells_of(static_cast<const T*>(to)[i], fault.text)) return;
      }
    }
    fault.throw_if_any();
  }

  [[nodiscard]] size_type checked(size_type i) const {
    if (i < size_) return i;
    throw std::out_of_range{"thrand::uvector: there is no element " + std::to_string(i) +
                            " among " + std::to_string(size_)};
  }

  detail::kept_policy policy_;
  int device_;
  detail::unique_owner owner_;  // null without memory
  T* data_;
  size_type size_;
  size_type capacity_;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
