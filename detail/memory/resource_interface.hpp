#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/base/require.hpp>
#include <thrand/execution/stream_ref.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The members that every resource has, in the spellings of all versions of cuda::mr. Derived has
// do_allocate and do_deallocate, which see no empty, absurd or null request.
template <class Derived>
class resource_interface {
 public:
  // Memory for work given to the stream from now on. Zero bytes give a null pointer.
  [[nodiscard]] void* allocate(stream_ref stream, std::size_t bytes,
                               std::size_t alignment = default_alignment) const {
    require(alignment != 0 && (alignment & (alignment - 1)) == 0,
            "thrand: an alignment must be a power of two");
    // Allocators round sizes up, and some let that wrap round to a small success.
    if (bytes > largest || alignment > largest) {
      throw_out_of_memory(bytes, "no memory is that large");
    }
    return bytes == 0 ? nullptr : self().do_allocate(stream, bytes, alignment);
  }

  // Work given to the stream so far may still use it. Size and alignment are those of allocate.
  void deallocate(stream_ref stream, void* address, std::size_t bytes,
                  std::size_t alignment = default_alignment) const noexcept {
    if (address != nullptr) self().do_deallocate(stream, address, bytes, alignment);
  }

  // Memory that any stream may use at once. It waits for the default stream.
  [[nodiscard]] THRAND_DETAIL_PER_DEFAULT_STREAM void* allocate_sync(
      std::size_t bytes, std::size_t alignment = default_alignment) const {
    const stream_ref stream;
    wait_for(stream.get());  // reports an earlier failure before there is memory to lose
    void* const address = allocate(stream, bytes, alignment);
    wait_for(stream.get());
    return address;
  }

  // For memory that no stream uses any more.
  THRAND_DETAIL_PER_DEFAULT_STREAM void deallocate_sync(
      void* address, std::size_t bytes, std::size_t alignment = default_alignment) const noexcept {
    deallocate({}, address, bytes, alignment);
  }

  // CCCL 3.0's names for those four. The templates keep `{}` and `0` meaning the default stream.
  [[nodiscard]] void* allocate_async(std::size_t bytes, std::size_t alignment,
                                     stream_ref stream) const {
    return allocate(stream, bytes, alignment);
  }

  void deallocate_async(void* address, std::size_t bytes, std::size_t alignment,
                        stream_ref stream) const noexcept {
    deallocate(stream, address, bytes, alignment);
  }

  [[nodiscard]] void* allocate(std::same_as<std::size_t> auto bytes, std::size_t alignment) const {
    return allocate_sync(bytes, alignment);
  }

  void deallocate(std::same_as<void*> auto address, std::size_t bytes,
                  std::size_t alignment) const noexcept {
    deallocate_sync(address, bytes, alignment);
  }

  friend void get_property(const Derived& /*resource*/, device_accessible /*property*/) noexcept {}

 private:
  static constexpr std::size_t largest = std::size_t{1} << 62;

  [[nodiscard]] const Derived& self() const { return static_cast<const Derived&>(*this); }
};

// The base of a State, through which whatever allocates from it can keep it alive.
struct shared_state : std::enable_shared_from_this<shared_state> {};

// A resource whose copies share one State, as RMM and cuda::mr::any_resource need. The State has
// allocate and deallocate, and is what a resource_ref refers to.
template <class Derived, class State>
class shared_resource : public resource_interface<Derived> {
 public:
  // There is no move, so that every handle stays usable. cuda::mr copies in functions marked for
  // both sides. nvcc would pass that mark to a defaulted copy, such as shared_ptr's, and warn.
  THRAND_DETAIL_ANY_SPACE
  THRAND_HOST_DEVICE shared_resource(const shared_resource& other) noexcept
      : state_{other.state_, other.state_.get()} {}
  shared_resource& operator=(const shared_resource&) = default;

  friend bool operator==(const Derived& a, const Derived& b) { return a.state_ == b.state_; }

  friend State& state_of(const shared_resource& handle) { return *handle.state_; }

 protected:
  template <class... Argument>
  explicit shared_resource(std::in_place_t /*tag*/, Argument&&... arguments)
      : state_{std::make_shared<State>(std::forward<Argument>(arguments)...)} {}

  [[nodiscard]] State& state() const { return *state_; }

 private:
  friend resource_interface<Derived>;

  [[nodiscard]] void* do_allocate(stream_ref stream, std::size_t bytes,
                                  std::size_t alignment) const {
    return state_->allocate(stream, bytes, alignment);
  }

  void do_deallocate(stream_ref stream, void* address, std::size_t bytes,
                     std::size_t alignment) const {
    state_->deallocate(stream, address, bytes, alignment);
  }

  std::shared_ptr<State> state_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
