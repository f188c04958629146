#pragma once

#include <thrand/detail/views/as_view.hpp>
#include <thrand/memory/uvector.hpp>

#include <concepts>
#include <cstddef>
#include <cuda/std/span>
#include <type_traits>

namespace thrand::graph {

/// An array on the device, as an option names it: by a pointer and a size, a span, or a container.
/// Unlike a span, it refuses a container on the host.
template <class T>
struct array_ref : cuda::std::span<T> {
  using span = cuda::std::span<T>;

  array_ref() = default;
  array_ref(span array) : span{array}, is_given_{true} {}

  template <detail::integer Size>
  array_ref(T* data, Size size) : array_ref{span{data, static_cast<std::size_t>(size)}} {
    detail::require(!detail::is_negative(size), "thrand::graph: an array's size is negative");
  }

  template <detail::has_iterators Container>
    requires(!std::derived_from<std::remove_cvref_t<Container>, span>)
  array_ref(Container& array) : array_ref{data_of(array), detail::as_view(array).size()} {
    for (detail::owner* const only : owners_of(detail::as_view(array))) owner_ = only;
  }

  /// Whether the option was set, if only to an empty array.
  [[nodiscard]] bool is_given() const { return is_given_; }

 private:
  friend detail::owner* owner_of(const array_ref& self) { return self.owner_; }

  template <class Container>
  static T* data_of(Container& array) {
    if constexpr (requires(T* p) { p = thrust::raw_pointer_cast(array.data()); }) {
      return thrust::raw_pointer_cast(array.data());
    } else {
      static_assert(detail::never<Container>,
                    "thrand::graph: this must be a stored array: of int for types, and otherwise "
                    "of int64_t");
      return nullptr;
    }
  }

  detail::owner* owner_ = nullptr;
  bool is_given_ = false;
};

}  // namespace thrand::graph
