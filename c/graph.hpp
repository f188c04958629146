// What the calls on graphs share.
#pragma once

#include "call.hpp"

#include <thrand/detail/algorithms/indexed.hpp>
#include <thrand/graph/csr_view.hpp>

#include <cstdint>

namespace thrand::c {

using graph_view = graph::csr_view<std::int32_t, int64, double>;

// Of a graph that thrand_build_graph has made.
graph_view view_of(const thrand_graph* graph);
tensor block_of(const thrand_graph* graph);

// An array of one axis. If it is optional and null, the result has no type.
tensor list_of(const thrand_array* given, const char* role, bool is_optional = false);
tensor integers_of(const thrand_array* given, const char* role, bool is_optional = false);

void require_allocate(const thrand_context* context);

// An integer that does not fit becomes the greatest that does, and so stays out of range.
template <class T>
struct read_entry {
  cells list;
  int64 stride;
  T* to;

  THRAND_DETAIL_INLINE void operator()(int64 i) const {
    bool fits = true;
    const T x = list.read<T>(i * stride, fits);
    to[i] = fits ? x : cuda::std::numeric_limits<T>::max();
  }
};

template <class T>
uvector<T> copy_of(const exec_policy& exec, const tensor& list) {
  uvector<T> all(list.type != 0 ? static_cast<std::size_t>(list.size()) : 0, exec);
  detail::for_each_index(exec, std::ssize(all), read_entry<T>{list, list.strides[0], all.data()});
  return all;
}

}  // namespace thrand::c
