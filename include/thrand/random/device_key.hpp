#pragma once

#include <thrand/detail/runtime/device_only.hpp>
#include <thrand/detail/runtime/owner.hpp>
#include <thrand/random/key.hpp>

#include <thrust/iterator/detail/device_system_tag.h>

#include <cstddef>
#include <cstdint>
#include <cuda/std/array>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// A view of a key in device memory, which is read when a kernel runs and not when it is launched.
/// Depth counts the steps of fold_in and split that are taken then. A string takes two.
template <engine Engine, std::size_t Depth = 0>
class basic_device_key {
 public:
  using engine_type = Engine;
  using system = thrust::device_system_tag;

  basic_device_key() = default;

  THRAND_DETAIL_INLINE explicit basic_device_key(const basic_key<Engine>* address,
                                                 detail::owner* generator = nullptr)
    requires(Depth == 0)
      : address_{address}, owner_{generator} {}

  /// For kernels and functors.
  [[nodiscard]] THRAND_DETAIL_INLINE basic_key<Engine> get() const {
    detail::require_device("thrand: a device key can be read only on the device");
    basic_key<Engine> k = *address_;
    if constexpr (Depth != 0) {
      for (const detail::derivation& step : steps_) k = detail::derive(k, step.use, step.n);
    }
    return k;
  }

  /// Views of what basic_key's members of these names will give.
  template <detail::plain_label First, detail::plain_label... Rest>
  [[nodiscard]] THRAND_DETAIL_INLINE auto fold_in(First first, Rest... rest) const {
    return detail::fold_in(*this, first, rest...);
  }

  template <class... Label>
    requires detail::labels_with_class<Label...>
  [[nodiscard]] auto fold_in(const Label&... labels) const {
    return detail::fold_in(*this, detail::without_class(labels)...);
  }

  template <std::size_t N = 2>
  [[nodiscard]] THRAND_DETAIL_INLINE auto split() const {
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
    cuda::std::array<basic_device_key<Engine, Depth + 1>, N> keys{};
    for (std::size_t j = 0; j != N; ++j) keys[j] = then({detail::purpose::split, j});
    return keys;
  }

 private:
  template <engine, std::size_t>
  friend class basic_device_key;

  friend detail::owner* owner_of(const basic_device_key& self) { return self.owner_; }

  // Whether both will give the same key, whichever is current.
  friend THRAND_DETAIL_INLINE bool is_same_key(const basic_device_key& a,
                                               const basic_device_key& b) {
    bool same = a.address_ == b.address_;
    for (std::size_t i = 0; i != Depth; ++i) {
      same &= a.steps_[i].use == b.steps_[i].use && a.steps_[i].n == b.steps_[i].n;
    }
    return same;
  }

  // For the library's own keys. An unqualified call finds this or detail::derive, as the key needs.
  friend THRAND_DETAIL_INLINE auto derive(const basic_device_key& k, detail::purpose use,
                                          std::uint64_t n) {
    return k.then({use, n});
  }

  [[nodiscard]] THRAND_DETAIL_INLINE auto then(detail::derivation step) const {
    basic_device_key<Engine, Depth + 1> next;
    next.address_ = address_;
    next.owner_ = owner_;
    for (std::size_t i = 0; i != Depth; ++i) next.steps_[i] = steps_[i];
    next.steps_[Depth] = step;
    return next;
  }

  const basic_key<Engine>* address_ = nullptr;
  detail::owner* owner_ = nullptr;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization)
  cuda::std::array<detail::derivation, Depth> steps_{};
};

using device_key = basic_device_key<philox4x32>;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
