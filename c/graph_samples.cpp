// Batches, blocks and walks.
#include "graph.hpp"

#include <thrand/graph/random_walks.hpp>
#include <thrand/graph/sample_blocks.hpp>
#include <thrand/graph/sample_links.hpp>
#include <thrand/graph/sample_neighbors.hpp>
#include <thrand/views/zip.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace thrand::c {
namespace {

tensor times_of(const thrand_context* context, const thrand_neighbor_options* options,
                const thrand_batch* out) {
  require_allocate(context);
  detail::require(options != nullptr && (out != nullptr || options->hops == 0),
                  "thrand::graph: the options or the batch are null");
  detail::require(options->hops >= 0 && options->types >= 0 &&
                      (options->fanouts != nullptr || options->hops == 0),
                  "thrand::graph: the fanouts are null, or their count is negative");
  return integers_of(options->times, "the times", true);
}

// A call that makes batches.
class sampling {
 public:
  sampling(const thrand_context* context, const thrand_graph* graph,
           const thrand_neighbor_options* given, const thrand_batch* out, const tensor& first,
           const tensor& second = {}, const tensor& third = {})
      : given_times_{times_of(context, given, out)},
        scope_{context, block_of(graph), {&first, &second, &third, &given_times_}},
        times_{copy_of<int64>(exec(), given_times_)} {
    options = {.replace = given->replace != 0,
               .weighted = given->weighted != 0,
               .expand_once = given->expand_once != 0,
               .disjoint = given->disjoint != 0,
               .most_recent = given->most_recent != 0};
    if (given->times != nullptr) options.times = times_;
    const int32_t* next = given->fanouts;
    if (given->types == 0) options.fanouts.assign(next, next + given->hops);
    for (int type = 0; type < given->types; ++type, next += given->hops)
      options.type_fanouts.emplace_back(next, next + given->hops);
  }

  const exec_policy& exec() { return scope_.exec(); }

  thrand_indices indices(uvector<int64>& array) {
    if (array.empty()) return {nullptr, 0};
    results_.push_back(array.data());
    return {array.data(), std::ssize(array)};
  }

  void finish() {
    exec().stream().synchronize();
    scope_.hand_over(std::move(results_));
  }

  void finish(graph::batch& b, thrand_batch* out) {
    detail::require(out != nullptr, "thrand::graph: the batch is null");
    const thrand_batch made{
        indices(b.vertices),     indices(b.sources),        indices(b.targets),
        indices(b.edge_ids),     indices(b.vertex_offsets), indices(b.edge_offsets),
        indices(b.seed_numbers), indices(b.subgraphs),      0};
    finish();
    *out = made;
  }

  graph::neighbor_options options;

 private:
  tensor given_times_;
  call scope_;
  uvector<int64> times_;
  std::vector<const void*> results_;
};

key key_from(thrand_key k) { return key{k.seed, k.subsequence}; }

void neighbors(const thrand_context* context, thrand_key k, const thrand_graph* g,
               const tensor& seeds, const thrand_neighbor_options* options, thrand_batch* out) {
  sampling job{context, g, options, out, seeds};
  const auto ids = copy_of<int64>(job.exec(), seeds);
  auto b = graph::sample_neighbors(job.exec(), key_from(k), view_of(g), ids, job.options);
  job.finish(b, out);
}

void blocks(const thrand_context* context, thrand_key k, const thrand_graph* g, const tensor& seeds,
            const thrand_neighbor_options* options, thrand_batch* out) {
  sampling job{context, g, options, out, seeds};
  const auto ids = copy_of<int64>(job.exec(), seeds);
  auto all = graph::sample_blocks(job.exec(), key_from(k), view_of(g), ids, job.options);
  std::vector<thrand_batch> made;
  made.reserve(all.size());
  for (graph::block& b : all) {
    made.push_back({job.indices(b.vertices),
                    job.indices(b.sources),
                    job.indices(b.targets),
                    job.indices(b.edge_ids),
                    {},
                    {},
                    {},
                    job.indices(b.subgraphs),
                    b.outputs});
  }
  job.finish();
  std::ranges::copy(made, out);
}

std::optional<graph::vertex_range> range_of(const int64* bounds) {
  if (bounds == nullptr) return std::nullopt;
  return graph::vertex_range{bounds[0], bounds[1]};
}

void around_links(const thrand_context* context, thrand_key k, const thrand_graph* g,
                  const thrand_links* links, const thrand_neighbor_options* options,
                  thrand_batch* out) {
  detail::require(links != nullptr, "thrand::graph: the links are null");
  detail::require(links->corrupt >= THRAND_BOTH_ENDS && links->corrupt <= THRAND_TARGET,
                  "thrand::graph: corrupt is no thrand_link_end");
  const tensor sources = integers_of(links->sources, "the links' sources");
  const tensor targets = integers_of(links->targets, "the links' targets");
  const tensor born = integers_of(links->vertex_times, "the vertices' times", true);
  detail::require(sources.size() == targets.size(),
                  "thrand::graph: the links must have as many sources as targets");
  // A copy would take time in proportion to the graph.
  if (born.type != 0 && (born.type != THRAND_INT64 || !born.is_row_major()))
    throw type_error{"thrand::graph: the vertices' times must be a contiguous array of int64"};

  sampling job{context, g, options, out, sources, targets, born};
  const auto from = copy_of<int64>(job.exec(), sources), to = copy_of<int64>(job.exec(), targets);
  graph::link_options how{.negatives = links->negatives,
                          .corrupt = static_cast<graph::link_end>(links->corrupt),
                          .sources = range_of(links->source_range),
                          .targets = range_of(links->target_range),
                          .hide = links->show == 0};
  if (born.type != 0) how.vertex_times = {static_cast<const int64*>(born.data), born.size()};
  auto b = graph::sample_links(job.exec(), key_from(k), view_of(g), views::zip(from, to),
                               job.options, how);
  job.finish(b, out);
}

void walks(const thrand_context* context, thrand_key k, const thrand_graph* g, const tensor& starts,
           const thrand_walk_options* options, const tensor& out) {
  detail::require(options != nullptr, "thrand::graph: the options are null");
  out.require_type({THRAND_INT64});
  detail::require(out.rank == 2 && out.is_row_major() && out.shape[0] == starts.size(),
                  "thrand::graph::random_walks: the output must be row-major, with a row for each "
                  "start");
  const tensor block = block_of(g);
  out.require_apart_from(block);
  if (context != nullptr && context->only_check != 0) return;
  call scope{context, out, {&block, &starts}};
  const auto ids = copy_of<int64>(scope.exec(), starts);
  graph::random_walks_into(scope.exec(), key_from(k), view_of(g), ids,
                           {out.shape[1] - 1, options->weighted != 0, options->restart, options->p,
                            options->q, options->first_walk},
                           views::counted(static_cast<int64*>(out.data), out.size()));
}

}  // namespace
}  // namespace thrand::c

namespace c = thrand::c;

thrand_status thrand_sample_neighbors(const thrand_context* context, thrand_key key,
                                      const thrand_graph* graph, const thrand_array* seeds,
                                      const thrand_neighbor_options* options, thrand_batch* batch) {
  return c::guarded([&] {
    c::neighbors(context, key, graph, c::integers_of(seeds, "the seeds"), options, batch);
  });
}

thrand_status thrand_sample_links(const thrand_context* context, thrand_key key,
                                  const thrand_graph* graph, const thrand_links* links,
                                  const thrand_neighbor_options* options, thrand_batch* batch) {
  return c::guarded([&] { c::around_links(context, key, graph, links, options, batch); });
}

thrand_status thrand_sample_blocks(const thrand_context* context, thrand_key key,
                                   const thrand_graph* graph, const thrand_array* seeds,
                                   const thrand_neighbor_options* options, thrand_batch* blocks) {
  return c::guarded(
      [&] { c::blocks(context, key, graph, c::integers_of(seeds, "the seeds"), options, blocks); });
}

thrand_status thrand_random_walks(const thrand_context* context, thrand_key key,
                                  const thrand_graph* graph, const thrand_array* starts,
                                  const thrand_walk_options* options, const thrand_array* out) {
  return c::guarded([&] {
    c::walks(context, key, graph, c::integers_of(starts, "the starts"), options, c::output_of(out));
  });
}
