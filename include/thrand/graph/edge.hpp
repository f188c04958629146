#pragma once

#include <thrand/detail/base/integer.hpp>
#include <thrand/detail/fusion/iterator_traits.hpp>

#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include <concepts>
#include <cstdint>
#include <cuda/std/tuple>
#include <type_traits>

namespace thrand {
namespace graph {

/// The type of vertex ids or of offsets. It is signed, since -1 is padding.
template <class T>
concept id_type = std::signed_integral<T> && (sizeof(T) == 4 || sizeof(T) == 8);

/// Stands where a walk or a batch has no more to tell.
inline constexpr int padding = -1;

template <id_type Vertex = std::int32_t>
struct alignas(2 * sizeof(Vertex)) edge {
  Vertex source, target;

  bool operator==(const edge&) const = default;
};

}  // namespace graph

namespace detail {

template <integer Id>
THRAND_DETAIL_INLINE bool is_padding(Id v) {
  return is_negative(v) && v == static_cast<Id>(graph::padding);
}

template <class Edge>
auto has_integer_ends(const Edge& e) {
  [[maybe_unused]] const auto& [source, target] = e;
  return std::bool_constant<integer<std::remove_cvref_t<decltype(source)>> &&
                            integer<std::remove_cvref_t<decltype(target)>>>{};
}

template <class Source, class Target>
struct part_ends {
  template <class Vertex>
  THRAND_DETAIL_INLINE cuda::std::tuple<Vertex, Vertex> operator()(
      const graph::edge<Vertex>& e) const {
    static_assert(min_of(sizeof(Source), sizeof(Target)) >= sizeof(Vertex),
                  "thrand::graph::edge_writer: the arrays are narrower than the ids");
    return {e.source, e.target};
  }
};

}  // namespace detail

namespace graph {

/// An output iterator that takes edges apart into two arrays in device memory.
template <class Sources, class Targets>
[[nodiscard]] auto edge_writer(Sources sources, Targets targets) {
  detail::check_on_device<Sources, Targets>();
  using part = detail::part_ends<detail::value_of<Sources>, detail::value_of<Targets>>;
  return thrust::make_transform_output_iterator(thrust::make_zip_iterator(sources, targets),
                                                part{});
}

}  // namespace graph
}  // namespace thrand
