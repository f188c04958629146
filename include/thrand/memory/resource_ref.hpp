#pragma once

#include <thrand/execution/stream_ref.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace thrand {

// That of cudaMalloc, which CUB counts on.
inline constexpr std::size_t default_alignment = 256;

namespace detail::inline THRAND_BACKEND_NAMESPACE {

// The spelling of CCCL 3.1 and later.
template <class R>
concept stream_first = requires(R& r, native_stream stream, void* address, std::size_t n) {
  { r.allocate(stream, n, n) } -> std::same_as<void*>;
  r.deallocate(stream, address, n, n);
};

// The spelling of CCCL 3.0 and older RMM.
template <class R>
concept stream_last = requires(R& r, native_stream stream, void* address, std::size_t n) {
  { r.allocate_async(n, n, stream) } -> std::same_as<void*>;
  r.deallocate_async(address, n, n, stream);
};

}  // namespace detail::inline THRAND_BACKEND_NAMESPACE

inline namespace THRAND_BACKEND_NAMESPACE {

// Allocates and frees in stream order.
template <class R>
concept resource = detail::stream_first<R> || detail::stream_last<R>;

// Refers to a resource of any type, which must outlive everything allocated from it.
class resource_ref {
 public:
  template <resource R>
    requires(!std::is_const_v<R> && !std::same_as<R, resource_ref>)
  resource_ref(R& target) : target_{&target}, calls_{&calls_of<R>} {}

  [[nodiscard]] void* allocate(stream_ref stream, std::size_t bytes,
                               std::size_t alignment = default_alignment) const {
    return calls_->allocate(target_, stream.get(), bytes, alignment);
  }

  void deallocate(stream_ref stream, void* address, std::size_t bytes,
                  std::size_t alignment = default_alignment) const noexcept {
    calls_->deallocate(target_, stream.get(), address, bytes, alignment);
  }

  // Memory that any stream may use at once. It waits for the default stream.
  [[nodiscard]] void* allocate_sync(std::size_t bytes,
                                    std::size_t alignment = default_alignment) const {
    stream_ref{}.synchronize();  // reports an earlier failure before there is memory to lose
    void* const address = allocate({}, bytes, alignment);
    stream_ref{}.synchronize();
    return address;
  }

  // For memory that no stream uses any more.
  void deallocate_sync(void* address, std::size_t bytes,
                       std::size_t alignment = default_alignment) const noexcept {
    deallocate({}, address, bytes, alignment);
  }

  // Whether each can free what the other allocated.
  friend bool operator==(const resource_ref& a, const resource_ref& b) {
    return a.calls_ == b.calls_ &&
           (a.target_ == b.target_ || a.calls_->equal(a.target_, b.target_));
  }

 private:
  struct calls {
    void* (*allocate)(void*, detail::native_stream, std::size_t, std::size_t);
    void (*deallocate)(void*, detail::native_stream, void*, std::size_t, std::size_t);
    bool (*equal)(void*, void*);
  };

  template <class R>
  struct erased {
    static void* allocate(void* r, detail::native_stream stream, std::size_t bytes,
                          std::size_t alignment) {
      if constexpr (detail::stream_first<R>) {
        return static_cast<R*>(r)->allocate(stream, bytes, alignment);
      } else {
        return static_cast<R*>(r)->allocate_async(bytes, alignment, stream);
      }
    }

    static void deallocate(void* r, detail::native_stream stream, void* address, std::size_t bytes,
                           std::size_t alignment) {
      if constexpr (detail::stream_first<R>) {
        static_cast<R*>(r)->deallocate(stream, address, bytes, alignment);
      } else {
        static_cast<R*>(r)->deallocate_async(address, bytes, alignment, stream);
      }
    }

    static bool equal([[maybe_unused]] void* a, [[maybe_unused]] void* b) {
      if constexpr (std::equality_comparable<R>) {
        return *static_cast<R*>(a) == *static_cast<R*>(b);
      } else {
        return false;
      }
    }
  };

  template <class R>
  static constexpr calls calls_of{erased<R>::allocate, erased<R>::deallocate, erased<R>::equal};

  void* target_;
  const calls* calls_;
};

}  // namespace THRAND_BACKEND_NAMESPACE
}  // namespace thrand
