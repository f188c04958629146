// Sampling on a scrambled R-MAT graph of scale 24 with 2^28 edges. graph_peers.py times a batch in
// PyTorch.
#include "gpu_gather.hpp"

#include <utility>

namespace {

using namespace bench;
using std::int64_t;
namespace graph = thrand::graph;
namespace views = thrand::views;

constexpr int scale = 24;
constexpr int edges = 1 << 28;

using csr = graph::csr<int, int, float>;

auto edge_list() {
  return views::counted(graph::make_rmat_iterator(key, {.scale = scale, .scramble = true}), edges);
}

struct has_edges {
  csr::view_type g;

  __host__ __device__ bool operator()(int v) const { return g.degree(v) != 0; }
};

struct scene {
  explicit scene(bool undirected)
      : g{exec(),
          1 << scale,
          edge_list(),
          views::random(thrand::key{1}, thrand::exponential{}, edges),
          {.undirected = undirected}},
        starts{thrand::to_uvector(
            exec(),
            views::counted(thrand::make_shuffle_iterator<int>(key, 1 << scale), 1 << scale) |
                views::filter(has_edges{g.view()}))} {}

  csr g;
  thrand::uvector<int> starts;  // the vertices that have edges, shuffled
};

const scene& scene_of(bool undirected) {
  if (undirected) {
    static const scene both_ways{true};
    return both_ways;
  }
  static const scene one_way{false};
  return one_way;
}

template <class It>
void add_edges(const std::string& work, It first) {
  add_copy(work, first);
  add_memset<typename It::value_type>(work);
}

struct is_vertex {
  __host__ __device__ bool operator()(int v) const { return v != graph::padding; }
};

// Only steps along an edge count, and not the padding after a sink.
void add_walks(const std::string& work, const std::string& contender, bool undirected,
               graph::walk_options options) {
  constexpr int64_t walks = 1 << 21;
  options.steps = 80;
  const auto out = [=] { return views::counted(buffer<int>(), walks * (options.steps + 1)); };
  const auto steps = [=] {
    return thrand::count(exec(), out() | views::filter(is_vertex{})).get() - walks;
  };
  add(work, contender, steps, [=] {
    const scene& s = scene_of(undirected);
    return [=, &s] {
      graph::random_walks_into(exec(), key, s.g, views::counted(s.starts.begin(), walks), options,
                               out());
      wait();
    };
  });
}

// Each batch has other seeds and another key, so the cache holds only what is popular.
class loader {
 public:
  static constexpr int64_t seeds = 1024;

  explicit loader(const graph::neighbor_options& options) : options_{options} {
    const graph::batch_size most = graph::max_batch_size(scene_.g, seeds, options);
    const int64_t hops = std::ssize(options.fanouts);
    auto take = [next = buffer<int64_t>()](int64_t n) mutable {
      return cuda::std::span<int64_t>{std::exchange(next, next + n), static_cast<std::size_t>(n)};
    };
    out_ = {take(most.vertices), take(most.edges), take(most.edges),
            take(most.edges),    take(hops + 2),   take(hops + 1)};
  }

  void operator()() {
    const int64_t first = ++batches_ * seeds % (std::ssize(scene_.starts) - seeds);
    graph::sample_neighbors_into(exec(), key.fold_in(batches_), scene_.g,
                                 views::counted(scene_.starts.begin() + first, seeds), options_,
                                 out_, status_);
    wait();
  }

 private:
  const scene& scene_ = scene_of(false);
  graph::neighbor_options options_;
  graph::batch_arrays out_;
  thrand::scalar<thrand::input_status> status_{exec()};
  int64_t batches_ = 0;
};

void add_batch(const std::string& kind, graph::neighbor_options options) {
  options.fanouts = {15, 10, 5};
  add_latency("batch of 1024, fanout 15,10,5" + kind, "thrand", 1, [=] { return loader{options}; });
}

const bool registered = [] {
  add_edges("R-MAT edges", graph::make_rmat_iterator(key, {.scale = scale}));
  add_edges("R-MAT edges, scrambled", edge_list().begin());
  add_edges("R-MAT edges, scale 40", graph::make_rmat_iterator<int64_t>(key, {.scale = 40}));
  add_edges("uniform edges", graph::make_uniform_edge_iterator(key, 1 << scale));
  add_work("CSR from 2^28 edges", "thrand", edges,
           [] { const graph::csr<int, int> g{exec(), 1 << scale, edge_list()}; });

  for (const bool undirected : {false, true}) {
    const std::string kind = undirected ? ", undirected" : "";
    add_walks("uniform walks" + kind, "thrand", undirected, {});
    add_gather("uniform walks" + kind, edges);
    add_walks("node2vec walks" + kind, "thrand", undirected, {.p = 0.5, .q = 2});
    add_walks("node2vec walks" + kind, "uniform walks", undirected, {});
  }
  add_walks("weighted walks", "thrand", false, {.weighted = true});
  add_walks("weighted walks", "uniform walks", false, {});

  add_batch("", {});
  add_batch(", with replacement", {.replace = true});
  add_batch(", weighted with replacement", {.replace = true, .weighted = true});
  add_batch(", weighted", {.weighted = true});

  add_work("2^24 negative edges", "thrand", 1 << 24, [] {
    static_cast<void>(graph::negative_edges(exec(), key, scene_of(false).g, 1 << 24));
  });
  return true;
}();

}  // namespace
