// Parameters that the host must see, to build a table from them.
#pragma once

#include <thrand/algorithms/copy.hpp>
#include <thrand/detail/algorithms/tensor.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// In row-major order. It waits, unless they are a container on the host.
template <class Numbers>
std::vector<double> host_numbers([[maybe_unused]] const exec_policy& exec, const Numbers& numbers) {
  if constexpr (host_range<const Numbers> && !is_span<Numbers>) {
    return {numbers.begin(), numbers.end()};
  } else {
    const auto given = detail::tensor_under<exec_policy>(numbers);
    const auto cells = to_uvector(exec, given.cells).to_host();
    std::vector<std::int64_t> places{given.start};
    for (std::size_t axis = 0; axis != given.extents.size(); ++axis) {
      std::vector<std::int64_t> inner;
      for (const std::int64_t place : places) {
        for (std::int64_t i = 0; i < given.extents[axis]; ++i)
          inner.push_back(place + i * given.strides[axis]);
      }
      places.swap(inner);
    }
    std::vector<double> values;
    values.reserve(places.size());
    for (const std::int64_t place : places) values.push_back(static_cast<double>(cells[place]));
    return values;
  }
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
