// What a call's ranges and results are under each of Thrust's policies.
#pragma once

#include <thrand/detail/runtime/policies.hpp>
#include <thrand/detail/views/as_view.hpp>
#include <thrand/memory/scalar.hpp>
#include <thrand/memory/uvector.hpp>

#include <thrust/iterator/discard_iterator.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace thrand::detail {

// What stands for a scalar and a uvector where a policy cannot reach device memory.
template <class T>
class host_scalar {
 public:
  using value_type = T;

  [[nodiscard]] T* data() { return &value_; }
  [[nodiscard]] const T* data() const { return &value_; }
  [[nodiscard]] T get() const { return value_; }

 private:
  T value_{};
};

template <class T>
struct host_array : std::vector<T> {
  using std::vector<T>::vector;

  [[nodiscard]] T element(std::size_t i) const { return this->at(i); }
  [[nodiscard]] std::vector<T> to_host() const { return *this; }
};

// Any argument that is no iterator.
template <class X>
concept range_argument = !requires(X& x) { *x; };

inline namespace THRAND_DETAIL_BACKEND {

// A CPU policy of Thrust's, which takes host containers.
template <class Policy>
concept host_policy = cpu_policy<Policy> && !std::is_same_v<Policy, exec_policy>;

template <class Policy>
concept host_only_policy = host_policy<Policy> && !host_is_device;

template <class Policy, class It>
constexpr void check_in_reach() {
  using system = typename thrust::iterator_system<It>::type;
  if constexpr (host_only_policy<Policy>) {
    static_assert(!device_iterator<It> || std::is_same_v<system, thrust::any_system_tag>,
                  "thrand: this policy runs on the host, and cannot reach device memory");
  } else if constexpr (!host_policy<Policy>) {
    check_on_device<It>();
  }
}

// The policy on which results are allocated.
template <class Policy>
exec_policy keeper_for([[maybe_unused]] const Policy& exec) {
  if constexpr (std::is_same_v<Policy, exec_policy>) {
    return exec;
  } else if constexpr (gpu_policy<Policy>) {
    return exec_policy{stream_ref{stream_of(detail::policy_of(exec))}};
  } else {
    return exec_policy{};
  }
}

template <class T, class Policy>
auto new_scalar([[maybe_unused]] const Policy& exec) {
  if constexpr (host_only_policy<Policy>) {
    return host_scalar<T>{};
  } else {
    return scalar<T>{detail::keeper_for(exec)};
  }
}

template <class T, class Policy>
auto new_array([[maybe_unused]] const Policy& exec, std::size_t n) {
  if constexpr (host_only_policy<Policy>) {
    return host_array<T>(n);
  } else {
    return uvector<T>(n, detail::keeper_for(exec));
  }
}

template <class Range>
concept host_range = !is_view<Range> && has_iterators<Range> &&
                     (is_span<std::remove_cvref_t<Range>> ||
                      !device_iterator<decltype(std::declval<Range&>().begin())>);

template <class Policy, class Range>
auto view_under(Range&& range) {
  if constexpr (host_policy<Policy> && host_range<Range>) {
    if constexpr (std::contiguous_iterator<decltype(range.begin())>) {
      return view{std::to_address(range.begin()), range.end() - range.begin()};
    } else {
      return view{range.begin(), range.end() - range.begin()};
    }
  } else {
    const auto input = detail::as_view(std::forward<Range>(range));
    check_in_reach<Policy, decltype(detail::candidates_of(input).begin())>();
    return input;
  }
}

template <class Policy, class Range>
using view_for = decltype(detail::view_under<Policy>(std::declval<Range>()));

template <class Policy, class Range>
using element_for = typename view_for<Policy, Range>::value_type;

// The same for a call that reads by position.
template <class Policy, class Range>
auto indexed_view(Range&& range) {
  if constexpr (is_filtered<view_for<Policy, Range>>) {
    static_assert(never<Range>, "thrand: a filtered view has no positions: use to_uvector first");
    return views::iota(0);
  } else {
    return detail::view_under<Policy>(std::forward<Range>(range));
  }
}

// An output as a view, which must have room for `needed` elements. An iterator is taken to have
// room for `most`.
template <class Policy, class Out>
auto output_for(Out&& out, std::int64_t needed, [[maybe_unused]] std::int64_t most) {
  if constexpr (range_argument<Out>) {
    if constexpr (is_filtered<std::remove_cvref_t<Out>>) {
      static_assert(never<Out>, "thrand: the output cannot be filtered: it comes after the input");
      return views::counted(static_cast<typename std::remove_cvref_t<Out>::value_type*>(nullptr),
                            0);
    } else {
      const auto output = detail::view_under<Policy>(std::forward<Out>(out));
      if (output.size() < needed) {
        throw std::invalid_argument{"thrand: the output has room for " +
                                    std::to_string(output.size()) + " of " +
                                    std::to_string(needed) + " elements"};
      }
      return output;
    }
  } else if constexpr (!random_access<std::decay_t<Out>>) {
    static_assert(never<Out>, "thrand: an output iterator must have random access");
    return view{thrust::discard_iterator<>{}, most};
  } else if constexpr (host_policy<Policy>) {
    check_in_reach<Policy, std::decay_t<Out>>();
    return view{std::decay_t<Out>{out}, most};
  } else {
    return views::counted(out, most);
  }
}

template <class Policy, class Out>
auto output_for(Out&& out, std::int64_t needed) {
  return detail::output_for<Policy>(std::forward<Out>(out), needed,
                                    max_of(needed, std::int64_t{0}));
}

// The output of a copy or a scan. After a filter, only the device can tell how much room that
// needs.
template <class Policy, class View, class Out>
auto output_after(const View& input, Out&& out) {
  const std::int64_t n = detail::positions_of(input);
  return detail::output_for<Policy>(std::forward<Out>(out), is_filtered<View> ? 0 : n, n);
}

}  // namespace THRAND_DETAIL_BACKEND
}  // namespace thrand::detail
