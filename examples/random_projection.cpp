// Projects vectors by a Gaussian matrix of 1 GiB that is never stored. Their distance survives, as
// Johnson and Lindenstrauss (1984) showed.
#include <thrand/thrand.hpp>

#include <cmath>
#include <cstdio>
#include <exception>

namespace {

namespace views = thrand::views;
using vector = thrand::uvector<float>;

constexpr int rows = 4096, columns = 65'536;

struct row_times {
  const float* x;

  THRAND_HOST_DEVICE float operator()(thrand::draws<thrand::normal<float>> row) const {
    const float* next = x;
    float dot = 0;
    row.for_each(columns, [&](float entry) { dot = thrand::math::fma(entry, *next++, dot); });
    return dot;
  }
};

// One key is one matrix, whenever and wherever it is used.
vector project(const thrand::exec_policy& exec, thrand::key key, const vector& x) {
  const thrand::normal<float> entries{0, 1 / std::sqrt(float{rows})};
  return thrand::to_uvector(
      exec, views::draws(key, entries, rows) | views::transform(row_times{x.data()}));
}

struct squared_gap {
  THRAND_HOST_DEVICE double operator()(double a, double b) const { return (a - b) * (a - b); }
};

double distance(const thrand::exec_policy& exec, const vector& a, const vector& b) {
  return std::sqrt(thrand::sum(exec, views::zip(a, b) | views::transform(squared_gap{})).get());
}

}  // namespace

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};
  const auto [a_key, b_key, matrix_key] = thrand::key{11}.split<3>();
  const vector a =
      thrand::to_uvector(exec, views::random(a_key, thrand::uniform<float>{}, columns));
  const vector b =
      thrand::to_uvector(exec, views::random(b_key, thrand::uniform<float>{}, columns));

  const double before = distance(exec, a, b);
  const double after = distance(exec, project(exec, matrix_key, a), project(exec, matrix_key, b));
  const double error = before / std::sqrt(2 * rows);
  std::printf("back end         %s\n", thrand::backend_name().c_str());
  std::printf("distance before  %.3f\n", before);
  std::printf("distance after   %.3f +- %.3f\n", after, error);
  return std::abs(after - before) < 5 * error ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
