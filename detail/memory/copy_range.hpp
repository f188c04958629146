// Fills device memory from a range, wherever that lives.
#pragma once

#include <thrand/detail/fusion/copied_source.hpp>
#include <thrand/detail/fusion/sink.hpp>
#include <thrand/detail/kernels/dispatch.hpp>
#include <thrand/execution/exec_policy.hpp>

#include <thrust/copy.h>
#include <thrust/device_ptr.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A kernel, since cudaMemcpyAsync waits for the stream if both sides are pinned.
template <class T>
void copy_on_device(exec_policy exec, const T* from, std::size_t n, T* to) {
  // The CPU may read any object only as bytes.
  using unit = std::conditional_t<gpu_policy<exec_policy> && alignof(T) % 4 == 0, std::uint32_t,
                                  unsigned char>;
  const std::size_t bytes = n * sizeof(T);
  detail::consume(exec, copied_source<unit>{{reinterpret_cast<const unit*>(from)}},
                  static_cast<std::int64_t>(bytes / sizeof(unit)),
                  array_sink<unit>{reinterpret_cast<unit*>(to)});
}

template <class T>
void upload(const exec_policy& exec, const T* from, std::size_t n, T* to) {
  copy_from_host(to, from, n * sizeof(T), exec.stream(),
                 [&](auto... piece) { copy_on_device(exec, piece...); });
}

template <class It>
concept multi_pass = std::is_convertible_v<typename thrust::iterator_traversal<It>::type,
                                           thrust::forward_traversal_tag> ||
                     std::forward_iterator<It>;

template <class It>
std::size_t range_size(It first, It last) {
  static_assert(multi_pass<It>, "thrand::uvector reads a range twice: copy it to a std::vector");
  if constexpr (requires { last - first; }) {
    require(last - first >= 0, "thrand::uvector: the range ends before it begins");
    return static_cast<std::size_t>(last - first);
  } else {
    return static_cast<std::size_t>(std::distance(first, last));
  }
}

template <class It, class T>
void copy_range(const exec_policy& exec, It first, std::size_t n, T* to) {
  using value_type = typename std::iterator_traits<It>::value_type;
  constexpr bool contiguous = thrust::is_contiguous_iterator_v<It> || std::contiguous_iterator<It>;
  if (n == 0) return;
  if constexpr (device_iterator<It> && !(contiguous && std::is_same_v<value_type, T>)) {
    thrust::copy_n(exec, first, n, thrust::device_ptr<T>{to});
  } else if constexpr (contiguous && std::is_same_v<value_type, T>) {
    // A raw pointer does not say where it points.
    const T* const from = std::addressof(thrust::raw_reference_cast(*first));
    if (device_iterator<It> || is_on_device(from)) return copy_on_device(exec, from, n, to);
    upload(exec, from, n, to);
  } else {
    if constexpr (contiguous) {
      require(!is_on_device(std::addressof(*first)),
              "thrand: to convert elements in device memory, pass a thrust::device_ptr to them");
    }
    const auto release = [n](T* array) { std::allocator<T>{}.deallocate(array, n); };
    const std::unique_ptr<T, decltype(release)> converted{std::allocator<T>{}.allocate(n), release};
    for (std::size_t i = 0; i != n; ++i, ++first) std::construct_at(converted.get() + i, *first);
    upload(exec, converted.get(), n, to);
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
