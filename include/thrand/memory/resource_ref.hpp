#pragma once

#include <thrand/detail/memory/resource_interface.hpp>
#include <thrand/execution/stream_ref.hpp>
#include <thrand/memory/system_resource.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The spelling of CCCL 3.1 and later.
template <class R>
concept stream_first = requires(R& r, stream_ref stream, void* address, std::size_t n) {
  { r.allocate(stream, n, n) } -> std::same_as<void*>;
  r.deallocate(stream, address, n, n);
};

// The spelling of CCCL 3.0 and older RMM.
template <class R>
concept stream_last = requires(R& r, stream_ref stream, void* address, std::size_t n) {
  { r.allocate_async(n, n, stream) } -> std::same_as<void*>;
  r.deallocate_async(address, n, n, stream);
};

inline constexpr std::size_t reference_bytes = 3 * sizeof(void*);

template <class R>
concept shared_handle = requires(const R& handle) { state_of(handle); };

template <class Property>
concept is_managed_property =
    requires(const managed_resource& r, Property p) { get_property(r, p); };

// Stands for a resource of any type, with any properties.
struct any_resource_probe : managed_resource {
  template <class Property>
    requires(!is_managed_property<Property>)
  friend auto get_property(const any_resource_probe& /*resource*/, Property /*property*/) noexcept {
    if constexpr (requires { typename Property::value_type; }) {
      return typename Property::value_type{};
    }
  }
};

// What is as good as its copy: a resource with no state, or another library's resource_ref, which
// is a few pointers made from a resource of any type.
template <class R>
concept held_by_value =
    sizeof(R) <= reference_bytes && alignof(R) <= alignof(void*) &&
    std::is_trivially_destructible_v<R> &&
    ((std::is_empty_v<R> && std::regular<R>) || std::is_convertible_v<any_resource_probe&, R>);

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Allocates and frees in stream order.
template <class R>
concept resource = detail::stream_first<R> || detail::stream_last<R>;

/// Refers to a resource of any type. Containers, pools and adaptors keep one of thrand's alive. Any
/// other must outlive them. Given a reference of RMM or cuda::mr, it refers to what that does.
///
/// Like each of thrand's resources, it has these members, in which `alignment` may be left out:
/// - `allocate(stream, bytes, alignment)` returns memory for work given to the stream from now on.
///   Zero bytes give a null pointer.
/// - `deallocate(stream, address, bytes, alignment)` frees it. Work given to the stream so far may
///   still use it. Size and alignment are those of `allocate`.
/// - `allocate_sync(bytes, alignment)` returns memory that any stream may use at once. It waits for
///   the default stream.
/// - `deallocate_sync(address, bytes, alignment)` is for memory that no stream uses any more.
///
/// CCCL 3.0's names for those four work too: `allocate_async(bytes, alignment, stream)`,
/// `deallocate_async(address, bytes, alignment, stream)`, `allocate(bytes, alignment)` and
/// `deallocate(address, bytes, alignment)`.
class resource_ref : public detail::resource_interface<resource_ref> {
 public:
  template <class R>
    requires(!std::is_const_v<R> && !std::same_as<R, resource_ref> && resource<R> &&
             !detail::held_by_value<R> && !detail::shared_handle<R>)
  resource_ref(R& target) : calls_{&calls_of<R, R*>} {
    new (held_) R* {std::addressof(target)};
  }

  template <class R>
    requires(!std::same_as<R, resource_ref> && resource<R> && detail::held_by_value<R>)
  resource_ref(const R& value) : calls_{&calls_of<R, R>} {
    new (held_) R(value);
  }

  template <detail::shared_handle R>
  resource_ref(const R& handle) : resource_ref(state_of(handle)) {}

  template <detail::shared_handle R>
  resource_ref(const R&&) = delete;

  /// Whether freeing gives nothing back, as in an arena.
  [[nodiscard]] bool is_monotonic() const { return calls_->is_monotonic(held_); }

  /// Whether each can free what the other allocated. As a template, it converts nothing by itself,
  /// which cuda::mr's concepts would follow in circles.
  template <std::same_as<resource_ref> Ref>
  friend bool operator==(const Ref& a, const resource_ref& b) {
    if (a.calls_ == b.calls_) return a.calls_->equal(a.held_, b.held_);
    // Each shared library may have its own table of calls.
    const auto state = share(a);
    return state != nullptr && state == share(b);
  }

 private:
  /// @cond
  friend resource_interface;
  /// @endcond

  // Null unless the resource is one of thrand's, and has a state.
  friend std::shared_ptr<void> share(const resource_ref& self) {
    return self.calls_->share(self.held_);
  }

  struct calls {
    void* (*allocate)(void*, stream_ref, std::size_t, std::size_t);
    void (*deallocate)(void*, stream_ref, void*, std::size_t, std::size_t);
    bool (*equal)(void*, void*);
    bool (*is_monotonic)(void*);
    std::shared_ptr<void> (*share)(void*);
  };

  template <class R, class Held>
  struct erased {
    static R& target(void* held) {
      if constexpr (std::is_pointer_v<Held>) {
        return **static_cast<Held*>(held);
      } else {
        return *static_cast<Held*>(held);
      }
    }

    static void* allocate(void* held, stream_ref stream, std::size_t bytes, std::size_t alignment) {
      if constexpr (detail::stream_first<R>) {
        return target(held).allocate(stream, bytes, alignment);
      } else {
        return target(held).allocate_async(bytes, alignment, stream);
      }
    }

    static void deallocate(void* held, stream_ref stream, void* address, std::size_t bytes,
                           std::size_t alignment) {
      if constexpr (detail::stream_first<R>) {
        target(held).deallocate(stream, address, bytes, alignment);
      } else {
        target(held).deallocate_async(address, bytes, alignment, stream);
      }
    }

    static bool equal(void* a, void* b) {
      if constexpr (std::equality_comparable<R>) {
        return target(a) == target(b);
      } else {
        return std::addressof(target(a)) == std::addressof(target(b));
      }
    }

    static bool is_monotonic([[maybe_unused]] void* held) {
      if constexpr (requires(R& r) { r.is_monotonic(); }) {
        return target(held).is_monotonic();
      } else {
        return false;
      }
    }

    static std::shared_ptr<void> share([[maybe_unused]] void* held) {
      if constexpr (std::derived_from<R, detail::shared_state>) {
        return target(held).shared_from_this();
      } else {
        return nullptr;
      }
    }
  };

  template <class R, class Held, class Erased = erased<R, Held>>
  static constexpr calls calls_of{Erased::allocate, Erased::deallocate, Erased::equal,
                                  Erased::is_monotonic, Erased::share};

  [[nodiscard]] void* do_allocate(stream_ref stream, std::size_t bytes,
                                  std::size_t alignment) const {
    return calls_->allocate(held_, stream, bytes, alignment);
  }

  void do_deallocate(stream_ref stream, void* address, std::size_t bytes,
                     std::size_t alignment) const {
    calls_->deallocate(held_, stream, address, bytes, alignment);
  }

  const calls* calls_;
  alignas(void*) mutable unsigned char held_[detail::reference_bytes]{};
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A reference that keeps the resource alive, if that is one of thrand's.
class kept_resource {
 public:
  explicit kept_resource(const resource_ref& target) : ref_{target}, state_{share(target)} {}

  const resource_ref& operator*() const { return ref_; }
  const resource_ref* operator->() const { return &ref_; }

 private:
  resource_ref ref_;
  std::shared_ptr<void> state_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
