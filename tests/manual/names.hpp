// What the manual's snippets use without declaring it. They are never linked, so nothing here is
// defined. A snippet of docs/some-topic.md also sees the namespace some_topic_page.
#pragma once

#include <thrand/thrand.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace manual {

namespace views = thrand::views;

extern thrand::stream stream;
extern thrand::exec_policy exec;
extern thrand::key key, other_key;
extern thrand::random_iterator<thrand::normal<float>> z;
extern thrand::uvector<float> weights;
extern std::int64_t n, k, i, rows, columns;
extern int epoch;
extern float *in, *out;

struct functor {
  THRAND_HOST_DEVICE float operator()(float x) const { return x; }
};
extern functor f, payoff;

namespace algorithms_page {
extern thrand::uniform<float> dist;
extern decltype(z) first, last;
extern std::int64_t leading_dimension;
}  // namespace algorithms_page

namespace custom_page {
extern thrand::uvector<double> p;
extern thrand::uvector<float> means, deviations;
}  // namespace custom_page

namespace graphs_page {
namespace graph = thrand::graph;
extern graph::csr<> g;
extern graph::walk_options options;
extern thrand::device_generator generator;
extern thrand::scalar<thrand::input_status> status;
extern thrand::uvector<graph::edge<int>> edges;
extern thrand::uvector<int> sources, targets, seeds, starts, out;
extern thrand::uvector<std::int64_t> offsets, vertex_offsets, edge_offsets;
extern std::int64_t *vertices, *edge_index;
extern std::int64_t m, first, count;
extern int epochs;
void train(const graph::batch& batch);
}  // namespace graphs_page

namespace graph_training_page {
using namespace graphs_page;
extern thrand::uvector<std::int64_t> edge_times, seed_times;
extern thrand::uvector<int> edge_types;
extern std::vector<graph::edge<int>> from_file;
}  // namespace graph_training_page

namespace kernels_page {
struct particle {
  std::int64_t id;
  float x;
};
#ifdef __CUDACC__
__global__ void jump(thrand::key key, float* x, int n);
#endif
}  // namespace kernels_page

namespace many_gpus_page {
extern thrand::view<decltype(z)> payoffs;
extern int rank, ranks;
}  // namespace many_gpus_page

namespace pipelines_page {
extern std::int64_t paths;
}  // namespace pipelines_page

namespace sampling_page {
extern float *first, *last;
extern std::int64_t *offsets_first, *offsets_last, *out, *out_offsets;
}  // namespace sampling_page

namespace streams_page {
extern int batches;
}  // namespace streams_page

namespace tensors_page {
extern thrand::uvector<std::int64_t> sample_ids;
}  // namespace tensors_page

}  // namespace manual
