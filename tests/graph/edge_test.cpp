#include "support/graphs.hpp"
#include "support/scores.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

namespace {

constexpr thrand::key key{11};
constexpr double usual[]{0.57, 0.19, 0.19, 0.05};

int quadrant_of(test::edge e, int bit) { return 2 * (e.source >> bit & 1) + (e.target >> bit & 1); }

// The greatest error of a quadrant's share, in any block of the matrix with 100,000 edges.
double worst_share(test::edge_list& edges, int scale) {
  double worst = 0;
  std::vector<std::pair<std::span<test::edge>, int>> blocks{{edges, scale - 1}};
  while (!blocks.empty()) {
    const auto [block, bit] = blocks.back();
    blocks.pop_back();
    if (block.size() < 100'000 || bit < 0) continue;
    auto first = block.begin();
    for (int q = 0; q < 4; ++q) {
      const auto last = std::partition(
          first, block.end(), [q, at = bit](test::edge e) { return quadrant_of(e, at) == q; });
      const double share = static_cast<double>(last - first) / static_cast<double>(block.size());
      worst = std::max(worst, std::abs(share - usual[q]));
      blocks.emplace_back(std::span{first, last}, bit - 1);
      first = last;
    }
  }
  return worst;
}

}  // namespace

TEST_CASE("every cell of a small R-MAT matrix has its chance, and so has every bit") {
  const graph::rmat_options by_level{
      .scale = 4,
      .levels = {
          {0.1, 0.2, 0.3, 0.4}, {0.5, 0, 0.25, 0.25}, {0.3, 0.3, 0.4, 0}, {0, 0.7, 0.2, 0.1}}};
  for (const graph::rmat_options& options : {graph::rmat_options{.scale = 4}, by_level}) {
    std::vector<int> counts(256);
    for (const auto e : test::by_packets(graph::make_rmat_iterator(key, options), 1'000'000)) {
      ++counts.at(16 * e.source + e.target);
    }
    std::vector<double> chances(256, 1);
    for (int level = 0; level < 4; ++level) {
      const auto [a, b, c, d] = options.levels[level % options.levels.size()];
      const std::vector<double> of_level{a, b, c, d};
      std::vector<int> quadrants(4);
      for (int cell = 0; cell < 256; ++cell) {
        const int q = quadrant_of({cell / 16, cell % 16}, 3 - level);
        chances[cell] *= of_level[q];
        quadrants[q] += counts[cell];
      }
      CHECK(test::misfit(quadrants, of_level) < test::limit);
      CHECK(test::misfit(quadrants, {a + 0.01, b, c, d}) > test::limit);
    }
    CHECK(test::misfit(counts, chances) < test::limit);
  }
}

TEST_CASE("a chance that the first digits cannot settle is right, at every level") {
  const double tiny = 0x1.8p-14;
  const auto edges =
      graph::make_rmat_iterator<int64>(key, {.scale = 63, .levels = {{1 - tiny, tiny, 0, 0}}});
  std::vector<int> ones(63);
  for (const auto e : test::by_packets(edges, 1 << 20)) {
    for (auto rest = static_cast<std::uint64_t>(e.target); rest != 0; rest &= rest - 1) {
      ++ones[std::countr_zero(rest)];
    }
  }
  CHECK(test::misfit(ones, std::vector<double>(63, 1)) < test::limit);
  CHECK(test::binomial_score(std::accumulate(ones.begin(), ones.end(), 0), 63 << 20, tiny) <
        test::limit);
}

// At 100,000 edges, 0.01 is over six standard errors.
TEST_CASE_TEMPLATE("every block of a large R-MAT matrix splits as the whole does", Engine,
                   thrand::philox4x32, thrand::philox4x32_8, thrand::pcg32) {
  auto edges = test::by_packets(
      graph::make_rmat_iterator(thrand::basic_key<Engine>{11}, {.scale = 20}), 1 << 24);
  CHECK(worst_share(edges, 20) < 0.01);

  // Streams in lock step: one edge in 16 repeats at its fourth level the choice of its third.
  edges = test::by_packets(graph::make_rmat_iterator(key, {.scale = 20}), 1 << 21);
  for (std::size_t i = 0; i < edges.size(); i += 16) {
    for (int* const end : {&edges[i].source, &edges[i].target}) {
      *end = (*end & ~(1 << 16)) | (*end >> 1 & 1 << 16);
    }
  }
  CHECK(worst_share(edges, 20) > 0.01);
}

TEST_CASE("the shorter id of a rectangular R-MAT edge takes the first levels") {
  const auto square = graph::make_rmat_iterator<int64>(key, {.scale = 40});
  const auto wide = graph::make_rmat_iterator(key, {.scale = 0, .target_scale = 31});
  const auto tall = graph::make_rmat_iterator<int64>(key, {.scale = 33, .target_scale = 3});
  for (int i = 0; i < 500; ++i) {
    const graph::edge<int64> e = square[i];
    CHECK(wide[i] == test::edge{0, static_cast<int>(e.target >> 9)});
    CHECK(tall[i] == graph::edge<int64>{e.source >> 7, e.target >> 37});
  }
}

TEST_CASE("scrambling renames both ends by one permutation") {
  const auto plain = test::by_packets(graph::make_rmat_iterator(key, {.scale = 6}), 100'000);
  const auto mixed =
      test::by_packets(graph::make_rmat_iterator(key, {.scale = 6, .scramble = true}), 100'000);
  std::set<std::pair<int, int>> renamings;
  std::set<int> names;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    renamings.insert({{plain[i].source, mixed[i].source}, {plain[i].target, mixed[i].target}});
    names.insert(mixed[i].source);
  }
  CHECK(renamings.size() == 64);
  CHECK(names.size() == 64);
  CHECK(*names.rbegin() == 63);
  CHECK(std::count_if(renamings.begin(), renamings.end(),
                      [](auto r) { return r.first == r.second; }) < 8);
}

TEST_CASE("uniform edges fill a rectangle evenly") {
  std::vector<int> counts(35);
  for (const auto e : test::by_packets(graph::make_uniform_edge_iterator(key, 5, 7), 100'000)) {
    ++counts.at(7 * e.source + e.target);
  }
  CHECK(test::misfit(counts, std::vector<double>(35, 1)) < test::limit);
}

TEST_CASE("a shard of edges goes to two arrays, also under a device key") {
  const graph::rmat_options options{.scale = 30, .scramble = true};
  const thrand::scalar<thrand::key> stored{key, exec()};
  const auto edges = graph::make_rmat_iterator(thrand::device_key{stored.data()}, options);
  thrand::uvector<int64> sources(1000, exec());
  thrand::uvector<int> targets(1000, exec());
  thrand::copy(exec(), views::counted(edges + 2000, 1000),
               graph::edge_writer(sources.begin(), targets.begin()));
  const auto expected = test::one_by_one(graph::make_rmat_iterator(key, options) + 2000, 1000);
  test::edge_list joined;
  const auto ends = targets.to_host();
  for (const int64 source : sources.to_host())
    joined.push_back({static_cast<int>(source), ends[joined.size()]});
  CHECK((joined == expected));
}

TEST_CASE("bad parameters of random edges are refused") {
  const auto rmat = [](const graph::rmat_options& options) {
    return graph::make_rmat_iterator(key, options);
  };
  CHECK_REFUSED("from 0 to 31", rmat({.scale = 32}));
  CHECK_REFUSED("from 0 to 31", rmat({.scale = 3, .target_scale = -1}));
  CHECK_REFUSED("or to 63", graph::make_rmat_iterator<int64>(key, {.scale = 64}));
  CHECK_REFUSED("one for each level", rmat({.scale = 3, .levels = {{}, {}}}));
  CHECK_REFUSED("add up to 1", rmat({.scale = 3, .levels = {{0.5, 0.2, 0.2, 0.2}}}));
  CHECK_REFUSED("not be negative", rmat({.scale = 3, .levels = {{0.9, 0.2, 0.1, -0.2}}}));
  CHECK_REFUSED("add up to 1",
                rmat({.scale = 3, .levels = {{std::numeric_limits<double>::quiet_NaN()}}}));
  CHECK_REFUSED("at least one vertex", graph::make_uniform_edge_iterator(key, 0));
  CHECK_REFUSED("64-bit ids", graph::make_uniform_edge_iterator(key, int64{1} << 32));
}
