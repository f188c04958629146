// Views whose arrays are wrong, and that nobody has validated.
#include "support/graphs.hpp"

#include <limits>
#include <string>

namespace {

using test::arrays;
using ints = std::vector<int>;
using view_type = graph::csr_view<int, int, float>;

constexpr thrand::key key{4};

// Each of 4 vertices has an edge to each, so every sampler soon reads everything.
struct clique {
  ints offsets{0, 4, 8, 12, 16};
  ints targets{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};

  [[nodiscard]] arrays on_device() const { return {offsets, targets, std::vector<float>(16, 1)}; }
};

void check_all_refuse(const clique& c, const std::string& cause) {
  CAPTURE(cause);
  const arrays a = c.on_device();
  const view_type g = a.view().assume_sorted();
  for (const bool weighted : {false, true}) {
    for (const bool replace : {false, true}) {
      for (const int k : {3, -1}) {
        CHECK_REFUSED(cause.c_str(), graph::sample_neighbors(exec(), key, g, views::iota(4),
                                                             {ints(20, k), replace, weighted}));
      }
    }
    for (const double q : {1.0, 2.0}) {
      CHECK_REFUSED(cause.c_str(),
                    graph::random_walks(exec(), key, g, views::iota(1),
                                        {.steps = 500, .weighted = weighted, .q = q}));
    }
  }
  CHECK_REFUSED(cause.c_str(), graph::negative_edges(exec(), key, g, 1));
}

struct asks_edge {
  view_type g;

  THRAND_HOST_DEVICE int operator()(cuda::std::pair<int64, int64> e) const {
    return g.has_edge(e.first, e.second) ? 1 : 0;
  }
};

struct asks_degree {
  view_type g;

  THRAND_HOST_DEVICE int operator()(cuda::std::pair<int64, int64> e) const {
    return g.degree(e.first);
  }
};

struct asks_id {
  view_type g;

  THRAND_HOST_DEVICE int operator()(cuda::std::pair<int64, int64> e) const {
    return g.edge_id(e.first);
  }
};

template <class Question>
int answer(const Question& question, int64 first, int64 second = 0) {
  const auto asked = test::filled(1, cuda::std::pair{first, second});
  return thrand::to_uvector(exec(), asked | views::transform(question)).element(0);
}

// Each vertex has edges to the two after it.
arrays ring(int n, bool is_sorted) {
  ints offsets{0};
  ints targets;
  for (int v = 0; v < n; ++v) {
    const int a = (v + 1) % n, b = (v + 2) % n;
    targets.push_back(is_sorted ? std::min(a, b) : std::max(a, b));
    targets.push_back(is_sorted ? std::max(a, b) : std::min(a, b));
    offsets.push_back(2 * v + 2);
  }
  return {offsets, targets};
}

}  // namespace

TEST_CASE("every sampler names a target that is not a vertex") {
  for (const int bad :
       {4, -1, -2, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()}) {
    clique c;
    const int position = bad < 0 ? 4 : 7;
    c.targets[position] = bad;
    check_all_refuse(c, "edge " + std::to_string(position) + " has an end");
  }
}

TEST_CASE("every sampler names a bad offset") {
  const auto with = [](int i, int offset) {
    clique c;
    c.offsets[i] = offset;
    return c;
  };
  for (const int bad : {-1, 17, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()})
    check_all_refuse(with(2, bad), "offset 2 is negative or past");
  check_all_refuse(with(2, 3), "offset 2 is below");
  check_all_refuse(with(0, 1), "offset 0 is wrong");
  check_all_refuse(with(4, 15), "offset 4 is wrong");
  CHECK_REFUSED("offset 2 is below", graph::weight_table{exec(), with(2, 3).on_device().view()});
  CHECK_REFUSED("no vertices", arrays{{0}, {0}}.view());
}

TEST_CASE("rows that overlap are refused, though each looks right") {
  const arrays a{{0, 600, 0, 600, 0, 600}, ints(600, 0), std::vector<float>(600, 1)};
  const thrand::uvector<int> seeds({0, 2, 4}, exec());
  for (const int k : {-1, 400}) {
    CHECK_REFUSED("offset 2 is below", graph::sample_neighbors(exec(), key, a, seeds, {{k, 1}}));
  }
}

TEST_CASE("a batch that meets a bad target is empty, and its status names the edge") {
  clique c;
  c.targets[9] = 1 << 30;
  const arrays a = c.on_device();
  test::room out{{4, 40}, 1, 3};
  thrand::scalar<thrand::input_status> status{exec()};
  graph::sample_neighbors_into(exec(), key, a, views::iota(1), {{-1, -1, -1}}, out.spans(), status);
  const thrand::input_status found = status.get();
  CHECK(found.fault == thrand::input_fault::edge_out_of_range);
  CHECK(found.index == 9);
  CHECK(out.edge_offsets.to_host() == test::ids(4, 0));
  CHECK(out.targets.to_host() == test::ids(40, -1));
}

TEST_CASE("a sampler does not look at rows that it has no use for") {
  const arrays a{{0, 1, 2, -5, 4}, {1, 0, 77, 77}};
  CHECK(graph::sample_neighbors(exec(), key, a, views::iota(1), {{2, 2}}).vertices.to_host() ==
        test::ids{0, 1});
  CHECK(graph::random_walks(exec(), key, a, views::iota(1), {2}).to_host() == ints{0, 1, 0});
}

TEST_CASE("whatever the arrays hold, a sampler throws or gives only vertices") {
  int refused = 0, given = 0;
  const auto attempt = [&](const auto& call) {
    try {
      const auto ids = call().to_host();
      CHECK(std::all_of(ids.begin(), ids.end(), [](int64 v) { return v >= -1 && v < 4; }));
      ++given;
    } catch (const std::invalid_argument&) {
      ++refused;
    }
  };
  for (int trial = 0; trial < 200; ++trial) {
    const auto k = key.fold_in(trial);
    const auto r = test::one_by_one(make_random_iterator(k, thrand::uniform_int{0, 19}), 6);
    clique c;
    c.offsets[1 + r[0] % 3] = r[1] - 2;
    c.offsets[1 + r[2] % 3] = r[3] - 2;
    c.targets[r[4] % 16] = r[5] / 2 - 3;
    const arrays a = c.on_device();
    const bool replace = trial % 2 == 0, weighted = trial % 3 == 0;
    attempt([&] {
      return graph::sample_neighbors(exec(), k, a, views::iota(1), {{2, -1}, replace, weighted})
          .vertices;
    });
    attempt([&] { return graph::random_walks(exec(), k, a, views::iota(2), {5, weighted}); });
  }
  CHECK(refused > 50);
  CHECK(given > 50);
}

TEST_CASE("has_edge is right in rows of any order") {
  const arrays a{{0, 3, 3, 3, 3, 3}, {4, 1, 0}};
  const arrays sorted{{0, 3, 3, 3, 3, 3}, {0, 1, 4}};
  for (const view_type& g : {a.view(), a.view().assume_sorted(), graph::validate(exec(), a),
                             graph::validate(exec(), a).assume_sorted(),
                             graph::validate(exec(), sorted.view().assume_sorted())}) {
    ints found;
    for (const int64 target : test::ids{0, 1, 2, 3, 4, 5, -1, int64{1} << 32})
      found.push_back(answer(asks_edge{g}, 0, target));
    CHECK(found == ints{1, 1, 0, 0, 1, 0, 0, 0});
  }
}

TEST_CASE("a view's members refuse what the graph does not have") {
  const arrays a{{0, 2, 9, 3}, {1, 7, 0}};
  const view_type g = a.view();
  for (const int64 v : test::ids{-1, 3, int64{1} << 32}) {
    CHECK_REFUSED("not a vertex", answer(asks_degree{g}, v));
    CHECK_REFUSED("not a vertex", answer(asks_edge{g}, v));
    CHECK_REFUSED("not an edge's", answer(asks_id{g}, v));
  }
  CHECK(answer(asks_degree{g}, 0) == 2);
  CHECK_REFUSED("offset 2 is negative or past", answer(asks_degree{g}, 1));
  CHECK_REFUSED("edge 1 has an end", answer(asks_edge{g}, 0, 2));
}

TEST_CASE("node2vec refuses a false claim of order, and leaves its output untouched") {
  const arrays a = ring(5, false);
  auto out = test::filled(4, -7);
  CHECK_REFUSED("target 1 is below",
                graph::random_walks_into(exec(), key, a.view().assume_sorted(), views::iota(1),
                                         {.steps = 3, .q = 2}, out));
  CHECK(out.to_host() == ints(4, -7));
}

TEST_CASE("negative edges are right or refused under a false claim of order") {
  const arrays sorted = ring(1500, true);
  const arrays unsorted = ring(1500, false);
  const auto draw = [](const view_type& g, int k, int seed = 0) {
    return graph::negative_edges(exec(), key.fold_in(seed), g, k).to_host();
  };
  const view_type proven = graph::validate(exec(), sorted.view().assume_sorted());
  for (int seed = 0; seed < 20; ++seed)
    CHECK((draw(unsorted.view().assume_sorted(), 400, seed) == draw(proven, 400, seed)));
  CHECK((draw(sorted.view().assume_sorted(), 5000) == draw(proven, 5000)));
  CHECK_REFUSED("target 1 is below", draw(unsorted.view().assume_sorted(), 5000));

  arrays bad = ring(1500, true);
  thrust::fill(exec(), bad.targets.begin(), bad.targets.end(), 1500);
  CHECK_REFUSED("has an end that is not a vertex", draw(bad.view().assume_sorted(), 1));
}
