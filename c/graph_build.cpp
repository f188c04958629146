// A graph's arrays, one after another in a block.
#include "graph.hpp"

#include <thrand/graph/csr.hpp>
#include <thrand/views/zip.hpp>

#include <cstddef>
#include <limits>

namespace thrand::c {
namespace {

// The places in a thrand_graph's facts.
enum fact : std::uint8_t { layout_version, most_degree, type_count, has_times, has_weights };

// It rises whenever the block changes.
constexpr int64 current_layout = 0x7468'7267'0001;

// The arrays that a graph lacks are null.
struct graph_arrays {
  // Calls visit(array, its length) for each that it has.
  template <class Visit>
  void for_each(const thrand_graph& g, const Visit& visit) {
    const auto maybe = [&](bool has, auto& array, int64 length) {
      if (has && g.edges != 0) visit(array, length);
    };
    const bool is_weighted = g.facts[has_weights] != 0;
    visit(offsets, g.vertices + 1);
    maybe(true, targets, g.edges);
    maybe(true, ids, g.edges);
    maybe(is_weighted, weights, g.edges);
    maybe(is_weighted, sums.mass, g.edges + 1);
    maybe(is_weighted, sums.drawable, g.edges + 1);
    maybe(g.facts[has_times] != 0, labels.times, g.edges);
    maybe(g.facts[type_count] != 0, labels.types, g.edges);
    maybe(g.facts[has_times] != 0 || g.facts[type_count] != 0, labels.by_target, g.edges);
  }

  const int64* offsets = nullptr;
  const std::int32_t* targets = nullptr;
  const int64* ids = nullptr;
  const double* weights = nullptr;
  detail::weight_sums<int64> sums{};
  detail::edge_labels<int64> labels{};
};

template <class T>
int64 bytes_for(const T* /*array*/, int64 length) {
  return (length * int64{sizeof(T)} + 15) / 16 * 16;
}

void pack(call& scope, const graph_view& g, bool is_weighted, thrand_graph& out) {
  graph_arrays arrays{g.offsets(),
                      g.targets(),
                      g.edge_ids(),
                      g.weights(),
                      detail::view_sums::of(g),
                      detail::view_labels::of(g)};
  thrand_graph made{nullptr,
                    0,
                    g.vertices(),
                    g.edges(),
                    {current_layout, detail::view_facts::most_degree(g), arrays.labels.type_count,
                     arrays.labels.has_times ? 1 : 0, is_weighted ? 1 : 0}};
  arrays.for_each(made, [&](const auto* array, int64 n) { made.bytes += bytes_for(array, n); });
  uvector<std::byte> block(static_cast<std::size_t>(made.bytes), scope.exec());
  std::byte* next = block.data();
  arrays.for_each(made, [&](const auto* array, int64 n) {
    detail::copy_across(next, array, n * sizeof *array, scope.exec().stream());
    next += bytes_for(array, n);
  });
  scope.exec().stream().synchronize();
  made.data = block.data();
  scope.hand_over({made.data});
  out = made;
}

void build(const thrand_context* context, const thrand_edges* edges, thrand_graph* out) {
  detail::require(edges != nullptr && out != nullptr, "thrand: the edges or the graph are null");
  require_allocate(context);
  const tensor sources = integers_of(edges->sources, "the sources");
  const tensor targets = integers_of(edges->targets, "the targets");
  const tensor weights = list_of(edges->weights, "the weights", true);
  const tensor times = integers_of(edges->times, "the times", true);
  const tensor types = integers_of(edges->types, "the types", true);
  detail::require(sources.size() == targets.size(),
                  "thrand::graph: there must be as many sources as targets");
  detail::require(edges->vertices >= 0 && edges->vertices <= std::numeric_limits<int>::max(),
                  "thrand::graph: a graph has from 0 to 2^31 - 1 vertices");

  call scope{context, sources, {&targets, &weights, &times, &types}};
  const exec_policy& exec = scope.exec();
  using csr = graph::csr<std::int32_t, int64, double>;
  const csr g = [&] {
    const auto from = copy_of<std::int32_t>(exec, sources),
               to = copy_of<std::int32_t>(exec, targets);
    const auto by = copy_of<double>(exec, weights);
    const auto when = copy_of<int64>(exec, times);
    const auto kinds = copy_of<int>(exec, types);
    graph::csr_options options{.undirected = edges->undirected != 0};
    if (times.type != 0) options.times = when;
    if (types.type != 0) options.types = kinds;
    return weights.type != 0 ? csr{exec, edges->vertices, views::zip(from, to), by, options}
                             : csr{exec, edges->vertices, views::zip(from, to), options};
  }();
  pack(scope, g.view(), weights.type != 0, *out);
}

}  // namespace

tensor block_of(const thrand_graph* graph) {
  detail::require(graph != nullptr && graph->facts[layout_version] == current_layout &&
                      reinterpret_cast<std::uintptr_t>(graph->data) % 16 == 0,
                  "thrand::graph: the graph must be from thrand_build_graph of this release, and "
                  "its block aligned to 16 bytes");
  const thrand_array block{graph->data, THRAND_UINT8, 1, &graph->bytes, nullptr};
  return {&block, "the graph"};
}

graph_view view_of(const thrand_graph* graph) {
  graph_arrays arrays;
  const auto* next = static_cast<const std::byte*>(graph->data);
  arrays.for_each(*graph, [&]<class T>(const T*& array, int64 n) {
    array = reinterpret_cast<const T*>(next);
    next += bytes_for(array, n);
  });
  arrays.labels.type_count = static_cast<int>(graph->facts[type_count]);
  arrays.labels.has_times = graph->facts[has_times] != 0;
  const graph_view bare{graph->vertices, graph->edges, arrays.offsets, arrays.targets,
                        arrays.weights};
  return detail::as_built(bare.with_edge_ids(arrays.ids), arrays.sums, arrays.labels,
                          graph->facts[most_degree]);
}

tensor list_of(const thrand_array* given, const char* role, bool is_optional) {
  if (given == nullptr && is_optional) return {};
  const tensor list{given, role};
  if (list.rank != 1) {
    throw std::invalid_argument{std::string{"thrand::graph: "} + role +
                                " must have one axis, and not the shape " +
                                text_of(list.shape, list.rank)};
  }
  return list;
}

tensor integers_of(const thrand_array* given, const char* role, bool is_optional) {
  const tensor list = list_of(given, role, is_optional);
  if (list.size() != 0 && (is_real(list.type) || list.type == THRAND_BOOL)) {
    throw type_error{std::string{"thrand::graph: "} + role + " must be integers, and not " +
                     name_of(list.type)};
  }
  return list;
}

void require_allocate(const thrand_context* context) {
  detail::require(context != nullptr && context->allocate != nullptr && context->only_check == 0,
                  "thrand::graph: the context needs `allocate`, and no `only_check`");
}

}  // namespace thrand::c

thrand_status thrand_build_graph(const thrand_context* context, const thrand_edges* edges,
                                 thrand_graph* graph) {
  return thrand::c::guarded([&] { thrand::c::build(context, edges, graph); });
}
