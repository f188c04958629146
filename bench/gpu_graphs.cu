// Sampling on a scrambled R-MAT graph of scale 24 with 2^28 edges. graph_peers.py times a batch in
// PyTorch.
#include "gpu_gather.hpp"

#include <memory>
#include <utility>
#include <vector>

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

constexpr int64_t batch_seeds = 1024;
const std::vector<int> fanouts{15, 10, 5};

// The graph, its starts, and the time of each seed if it has times.
template <class Graph>
struct sampled {
  const Graph& g;
  const thrand::uvector<int>& starts;
  const int64_t* times = nullptr;
};

// Each batch has other seeds and another key, so the cache holds only what is popular.
template <class Graph>
class loader {
 public:
  loader(sampled<Graph> from, graph::neighbor_options options)
      : from_{from}, options_{std::move(options)} {
    if (from.times != nullptr) options_.times = {from.times, batch_seeds};
    const graph::batch_size most = graph::max_batch_size(from.g, batch_seeds, options_);
    const int64_t hops = std::ssize(fanouts);
    auto take = [next = buffer<int64_t>()](int64_t n) mutable {
      return cuda::std::span<int64_t>{std::exchange(next, next + n), static_cast<std::size_t>(n)};
    };
    out_ = {take(most.vertices), take(most.edges), take(most.edges),
            take(most.edges),    take(hops + 2),   take(hops + 1)};
  }

  void operator()() {
    const int64_t first = ++batches_ * batch_seeds % (std::ssize(from_.starts) - batch_seeds);
    graph::sample_neighbors_into(exec(), key.fold_in(batches_), from_.g,
                                 views::counted(from_.starts.begin() + first, batch_seeds),
                                 options_, out_, status_);
    wait();
  }

 private:
  sampled<Graph> from_;
  graph::neighbor_options options_;
  graph::batch_arrays out_;
  thrand::scalar<thrand::input_status> status_{exec()};
  int64_t batches_ = 0;
};

template <class Find>
void add_batch(const std::string& work, const std::string& contender, Find find,
               graph::neighbor_options options = {}) {
  options.fanouts = fanouts;
  add_latency("batch, " + work, contender, 1, [=] { return loader{find(), options}; });
}

sampled<csr> usual() { return {scene_of(false).g, scene_of(false).starts}; }

sampled<csr> pinned() {
  static const csr g{thrand::exec_policy{exec().stream(), thrand::pinned_resource{}}, 1 << scale,
                     edge_list()};
  return {g, scene_of(false).starts};
}

// The times are uniform, and each seed's is in the middle.
sampled<csr> temporal() {
  static const csr g = [] {
    const auto times = thrand::to_uvector(
        exec(), views::random(thrand::key{2}, thrand::uniform_int<int64_t>{0, 1 << 30}, edges));
    return csr{exec(), 1 << scale, edge_list(), {.times = times}};
  }();
  static const thrand::uvector<int64_t> times(std::vector<int64_t>(batch_seeds, 1 << 29), exec());
  return {g, scene_of(false).starts, times.data()};
}

// Degrees are alike at any size, and so are batches.
template <int Millions>
sampled<csr> even() {
  constexpr int n = Millions * 1'000'000;
  static const csr g{exec(), n,
                     views::counted(graph::make_uniform_edge_iterator(key, n), int64_t{16} * n)};
  static const auto starts =
      thrand::to_uvector(exec(), views::counted(thrand::make_shuffle_iterator<int>(key, n), n));
  return {g, starts};
}

// The links are edges of the graph. Both contenders allocate their batches.
void add_links(const std::string& work, int negatives) {
  constexpr int64_t rounds = 64;
  const auto links_of = [=](int64_t call) {
    return views::counted(edge_list().begin() + call % rounds * batch_seeds, batch_seeds);
  };
  const auto sample = [=](int64_t call) {
    return graph::sample_links(exec(), key.fold_in(call % rounds), scene_of(true).g, links_of(call),
                               {.fanouts = fanouts}, {.negatives = negatives});
  };
  add_latency(work, "thrand", 1, [=] {
    return [=, call = int64_t{0}]() mutable {
      const graph::link_batch b = sample(call++);
      wait();
    };
  });
  add_latency(work, "plain", 1, [=] {
    auto seeds = std::make_shared<std::vector<thrand::uvector<int64_t>>>();
    for (int64_t call = 0; call < rounds; ++call) {
      const graph::link_batch b = sample(call);
      seeds->emplace_back(b.vertices.begin(), b.vertices.begin() + b.vertex_offsets.element(1),
                          exec());
    }
    return [=, call = int64_t{0}]() mutable {
      const graph::batch b = graph::sample_neighbors(exec(), key.fold_in(call), scene_of(true).g,
                                                     (*seeds)[call], {.fanouts = fanouts});
      call = (call + 1) % rounds;
      wait();
    };
  });
}

const bool registered = [] {
  describe("graphs");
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

  add_batch("uniform", "thrand", usual);
  const auto add_variant = [](const std::string& work, auto find,
                              const graph::neighbor_options& options) {
    add_batch(work, "thrand", find, options);
    add_batch(work, "uniform", usual);
  };
  add_variant("with replacement", usual, {.replace = true});
  add_variant("weighted", usual, {.weighted = true});
  add_variant("weighted with replacement", usual, {.replace = true, .weighted = true});
  add_variant("disjoint", usual, {.disjoint = true});
  add_variant("temporal", temporal, {});
  add_variant("most recent", temporal, {.most_recent = true});
  add_variant("pinned", pinned, {});
  add_batch("even degrees", "thrand", even<20>);
  add_batch("even degrees", "a tenth", even<2>);
  add_links("links", 0);
  add_links("links with negatives", 2);

  add_work("2^24 negative edges", "thrand", 1 << 24, [] {
    static_cast<void>(graph::negative_edges(exec(), key, scene_of(false).g, 1 << 24));
  });
  return true;
}();

}  // namespace
