#include "support/support.hpp"

#include <cmath>
#include <vector>

namespace {

namespace views = thrand::views;

constexpr thrand::key key{8};

// In place of normals: a one among zeros. A bridge then yields one column of its matrix.
struct unit_vector {
  using result_type = double;

  int64 one, next = 0;

  [[nodiscard]] THRAND_HOST_DEVICE static thrand::normal<double> distribution() { return {}; }
  [[nodiscard]] THRAND_HOST_DEVICE int64 index() const { return next; }
  THRAND_HOST_DEVICE void discard(int64 n) { next += n; }
  THRAND_HOST_DEVICE double operator[](int64 i) const { return i == one ? 1 : 0; }
};

std::vector<double> column(int steps, int j) {
  std::vector<double> values;
  thrand::brownian_bridge{unit_vector{j}, steps}.for_each(steps,
                                                          [&](double x) { values.push_back(x); });
  return values;
}

// Steps 2 and 3 of a path, and what follows the path.
struct some_steps {
  template <class Normals>
  THRAND_HOST_DEVICE cuda::std::array<float, 3> operator()(Normals& normals) const {
    normals.discard(1);
    thrand::brownian_bridge path{normals, 11};
    path.discard(2);
    cuda::std::array<float, 3> found{0, 0, normals()};
    path.for_each(1, [&](float x) { found = {x, path(), found[2]}; });
    return found;
  }
};

struct first_and_total {
  template <class Path>
  THRAND_HOST_DEVICE cuda::std::tuple<float, float> operator()(Path& path) const {
    float total = 0;
    path.for_each(25, [&](float x) { total += x; });
    return {path[0], total};
  }
};

}  // namespace

TEST_CASE("a bridge is an orthogonal map, so its steps are independent normals") {
  for (const int steps : {1, 2, 3, 5, 8, 13, 33, 100, 252}) {
    CAPTURE(steps);
    std::vector<std::vector<double>> columns(steps);
    for (int j = 0; j < steps; ++j) columns[j] = column(steps, j);
    double worst = 0;
    for (int i = 0; i < steps; ++i) {
      for (int j = 0; j <= i; ++j) {
        double product = i == j ? -1 : 0;
        for (int t = 0; t < steps; ++t) product += columns[i][t] * columns[j][t];
        worst = std::fmax(worst, std::abs(product));
      }
    }
    CHECK(worst < 1e-14);
  }
}

TEST_CASE("the first normal decides a path's end, and the later ones ever finer detail") {
  for (const int steps : {7, 252, 65536}) {
    for (const double x : column(steps, 0)) REQUIRE(std::abs(x * std::sqrt(steps) - 1) < 1e-14);
  }
  // The number of steps that each normal moves.
  std::vector<int> widths(12);
  for (int j = 0; j < 12; ++j) {
    for (const double x : column(12, j)) widths[j] += x != 0 ? 1 : 0;
  }
  CHECK(widths == std::vector{12, 12, 8, 4, 4, 4, 2, 2, 2, 2, 2, 2});
}

TEST_CASE("a bridge gives the same steps however they are taken") {
  const thrand::normal<float> normal{3, 2};
  for (const int steps : {1, 6, 37, 64}) {
    const thrand::brownian_bridge path{thrand::draws(key, normal, 4), steps};
    for (int first = 0; first < steps; ++first) {
      auto in_bulk = path, one_by_one = path;
      in_bulk.discard(first);
      one_by_one.discard(first);
      int t = first;
      in_bulk.for_each(steps - first, [&](float x) {
        CHECK((x == path[t] && x == one_by_one()));
        ++t;
      });
      CHECK(t == steps);
    }
  }
}

TEST_CASE("a bridge takes just its own normals, and sets steps aside before it yields them") {
  const thrand::normal<float> normal;
  const auto found =
      thrand::to_uvector(exec(), views::draws(key, normal, 100) | views::transform(some_steps{}))
          .to_host();
  for (int id = 0; id < 100; ++id) {
    auto normals = thrand::draws(key, normal, id);
    normals();
    const thrand::brownian_bridge path{normals, 11};
    CHECK((found[id] == cuda::std::array{path[2], path[3], normals[12]}));
  }
}

// The bounds are five deviations.
TEST_CASE("the steps of a bridge keep the mean and the deviation of its normals") {
  constexpr int64 n = 20'000;
  const auto paths = views::draws(key, thrand::normal<float>{3, 2}, n) | views::brownian_bridge(25);
  const auto [step, end] =
      thrand::moments(exec(), paths | views::transform(first_and_total{})).get();
  CHECK(std::abs(step.mean() - 3) < 0.071);
  CHECK(std::abs(step.stddev() - 2) < 0.05);
  CHECK(std::abs(end.mean() - 75) < 0.36);
  CHECK(std::abs(end.stddev() - 10) < 0.25);
}

TEST_CASE("a bridge refuses a bad length, and reads past its end") {
  auto normals = thrand::draws(key, thrand::normal<double>{}, 0);
  CHECK_REFUSED("from 1 to 65536", thrand::brownian_bridge{normals, 0});
  CHECK_REFUSED("from 1 to 65536", views::brownian_bridge(65537));
  thrand::brownian_bridge path{normals, 2};
  CHECK_REFUSED("outside the bridge", path[2]);
  CHECK_REFUSED("outside the bridge", path[-1]);
  CHECK_REFUSED("negative", path.discard(-1));
  CHECK_REFUSED("outside the bridge", path.for_each(3, [](double) { FAIL("called"); }));
  path.discard(2);
  CHECK_REFUSED("outside the bridge", path());
  const auto short_paths =
      views::draws(key, thrand::normal<float>{}, 64) | views::brownian_bridge(24);
  CHECK_REFUSED("outside the bridge",
                thrand::sum(exec(), short_paths | views::transform(first_and_total{})).get());
}
