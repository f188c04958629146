// Each family against SciPy's distribution function, at the points in distributions/quantiles.txt.
// A GPU takes 2^30 draws a case and a CPU 2^18, unless THRAND_DRAWS gives another number.
//
// The count below each point, and between each two, gets a score from its binomial likelihood
// ratio. By Chernoff's bound a sound sampler passes 6 with probability under 3e-8, however few
// draws are expected there. That is one false alarm in 2,000 keys for the whole file.
#include "support/catalogue.hpp"
#include "support/support.hpp"

#include <thrust/iterator/counting_iterator.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace {

constexpr double limit = 6;
constexpr thrand::key key{2026};
constexpr int most_edges = 48;

int64 draws() {
  const char* const asked = std::getenv("THRAND_DRAWS");
  return asked != nullptr ? std::stoll(asked) : int64{1} << (test::goes_large() ? 30 : 18);
}

// Each worker counts every workers-th value into the cells that the edges make. One more cell takes
// what lies outside the support.
struct tally {
  const double* values;
  int64 n, workers;
  int64* counts;
  double least, greatest;
  const double* edges;
  int size;

  THRAND_HOST_DEVICE void operator()(int64 worker) const {
    int mine[most_edges + 2]{};
    for (int64 i = worker; i < n; i += workers) {
      const double x = values[i];
      int cell = 0;
      for (int step = 32; step > 0; step /= 2) {
        if (cell + step <= size && edges[cell + step - 1] < x) cell += step;
      }
      ++mine[x >= least && x <= greatest ? cell : size + 1];
    }
    for (int cell = 0; cell < size + 2; ++cell) {
      if (mine[cell] != 0) test::add_atomically(counts[cell], int64{mine[cell]});
    }
  }
};

double score(int64 hits, int64 n, double p) {
  // The file has 11 digits.
  p = std::clamp(p, 1e-11, 1 - 1e-11);
  const auto term = [n](int64 k, double chance) {
    const auto x = static_cast<double>(k);
    return k == 0 ? 0 : x * std::log(x / (static_cast<double>(n) * chance));
  };
  return std::sqrt(2 * std::abs(term(hits, p) + term(n - hits, 1 - p)));
}

struct verdict {
  double worst = 0;
  int64 outside = 0;
};

// `fill(first, values)` draws from element `first` on.
template <class Fill>
verdict judge(const test::reference& expected, int64 wanted, Fill fill) {
  const auto size = static_cast<int>(expected.edges.size());
  REQUIRE(size <= most_edges);
  const thrand::uvector<double> edges(expected.edges.begin(), expected.edges.end(), exec());
  auto on_device = test::filled<int64>(size + 2, 0);
  const int64 piece = std::min(wanted, int64{1} << (test::goes_large() ? 27 : 16));
  const int64 workers = test::goes_large() ? 1 << 17 : (test::on_gpu() ? 256 : 2);
  thrand::uvector<double> values(piece, exec());
  int64 n = 0;
  for (; n < wanted; n += piece) {
    fill(n, values);
    thrust::for_each_n(exec(), thrust::counting_iterator<int64>{0}, workers,
                       tally{values.data(), piece, workers, on_device.data(), expected.least,
                             expected.greatest, edges.data(), size});
  }

  const auto counts = on_device.to_host();
  verdict result{0, counts.back()};
  int64 so_far = 0;
  for (int cell = 0; cell < size; ++cell) {
    const double p = expected.at_most[cell];
    const double before = cell == 0 ? 0 : expected.at_most[cell - 1];
    so_far += counts[cell];
    result.worst =
        std::max({result.worst, score(so_far, n, p), score(counts[cell], n, p - before)});
  }
  return result;
}

verdict judge(const test::reference& expected, int64 n, const std::string& name,
              const test::parameters& given) {
  return judge(expected, n, [&](int64 first, thrand::uvector<double>& values) {
    test::family_named(name).fill(exec(), key, given, first, values);
  });
}

const test::reference& labelled(const std::string& label) {
  const auto found = std::ranges::find(test::references(), label, &test::reference::label);
  REQUIRE(found != test::references().end());
  return *found;
}

struct nearest_integer {
  THRAND_HOST_DEVICE double operator()(double x) const { return std::rint(x); }
};

struct cut_off {
  THRAND_HOST_DEVICE double operator()(double x) const { return x < -3.6 ? -3.6 : x; }
};

template <class Dist, class Fault>
verdict judge_faulty(const std::string& label, Dist dist, Fault fault) {
  return judge(labelled(label), 1 << 20, [&](int64 first, thrand::uvector<double>& values) {
    const auto x = make_random_iterator(key, dist) + first;
    thrust::transform(exec(), x, x + static_cast<int64>(values.size()), values.begin(), fault);
  });
}

}  // namespace

TEST_CASE("each family fits its distribution, tails included, and keeps to its support") {
  double worst = 0;
  for (const test::reference& expected : test::references()) {
    CAPTURE(expected.label);
    const verdict result = judge(expected, draws(), expected.name, expected.given);
    CHECK(result.worst < limit);
    CHECK(result.outside == 0);
    worst = std::max(worst, result.worst);
  }
  MESSAGE(test::references().size(), " cases of ", draws(), " draws; the worst score is ", worst);
}

TEST_CASE("the fit rejects faulty samplers") {
  constexpr int64 n = 1 << 20;
  CHECK(judge(labelled("gamma float 2.5 1"), n, "gamma float", {2.53, 1}).worst > limit);
  CHECK(judge(labelled("binomial int64 100 0.3"), n, "binomial int64", {101, 0.3 / 1.004}).worst >
        limit);
  CHECK(judge(labelled("beta double 2 5"), n, "gamma double", {2, 0.15}).outside > 0);
  // A normal posing as a Poisson, and a tail cut short.
  const thrand::normal<double> lookalike{300, std::sqrt(300.)};
  CHECK(judge_faulty("poisson int64 300", lookalike, nearest_integer{}).worst > limit);
  CHECK(judge_faulty("normal double 0 1", thrand::normal<double>{}, cut_off{}).worst > limit);
}
