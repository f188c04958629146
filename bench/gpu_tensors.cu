// Blocks, rows, picks from logits, stochastic rounding and vectors, beside tensor_peers.py.
#include "gpu_arrays.hpp"

#include <cuda/std/mdspan>

#include <string>
#include <utility>
#include <vector>

namespace {

using namespace bench;
namespace views = thrand::views;
using std::to_string;
using thrand::bfloat16;

template <class T>
auto cells(std::int64_t n, int which = 0) {
  return views::counted(buffer<T>(which), n);
}

template <class T>
auto matrix(std::int64_t rows, std::int64_t columns) {
  return cells<T>(rows * columns) | views::rows(columns);
}

// Registers a fill of so many normals, and a flat one beside it.
template <class T, class Work>
void add_beside_flat(const std::string& work, std::int64_t n, Work enqueue) {
  add_work(work, "thrand", n, enqueue);
  add_work(work, "flat", n, [=] { thrand::fill(exec(), key, thrand::normal<T>{}, cells<T>(n)); });
}

// The middle third of the last axis, and half of the one before it.
template <class T>
void add_tensor_block(const std::string& type, std::int64_t columns) {
  const std::int64_t sheets = length<float> / 64 / columns;
  add_beside_flat<T>(
      "block of " + type + ", rows of " + to_string(columns), sheets * 64 * columns, [=] {
        thrand::fill(exec(), key, thrand::normal<T>{},
                     cuda::std::mdspan{buffer<T>(), sheets, 64, columns},
                     {.shape = {sheets, 128, 3 * columns}, .origin = {0, 64, columns}});
      });
}

void add_tensor_fills() {
  for (const int columns : {128, 129, 1001, 4096}) add_tensor_block<float>("float", columns);
  for (const int columns : {128, 4096}) add_tensor_block<bfloat16>("bfloat16", columns);
  add_beside_flat<float>("fill_2d", length<float> / 2, [] {
    thrand::fill_2d(exec(), key, thrand::normal<float>{}, buffer<float>(), length<float> / 8192,
                    4096, 4128);
  });
  add_beside_flat<float>("column-major", length<float>, [] {
    using shape = cuda::std::dextents<int, 2>;
    const cuda::std::mdspan<float, shape, cuda::std::layout_left> out{buffer<float>(), 1 << 15,
                                                                      1 << 15};
    thrand::fill(exec(), key, thrand::normal<float>{}, out);
  });
  for (const std::int64_t columns : {32, 128, 1001, 4096}) {
    const std::int64_t rows = length<float> / columns;
    add_beside_flat<float>("keys for rows of " + to_string(columns), rows * columns, [=] {
      thrand::fill_rows(exec(), key, thrand::normal<float>{}, matrix<float>(rows, columns));
    });
  }
}

// Registers work that reads n normals from the first buffer.
template <class T, class Work>
void add_reading(const std::string& work, const std::string& contender, std::int64_t n,
                 Work enqueue) {
  add(work, contender, n, [=] {
    thrand::fill(exec(), key.fold_in("input"), thrand::normal<T>{}, cells<T>(n));
    return [=] {
      enqueue();
      wait();
    };
  });
}

void add_row_reductions() {
  constexpr std::int64_t n = length<float>;
  const auto drawn = views::random(key, thrand::normal<float>{}, n);
  const auto all = cells<float>(n);
  for (const std::int64_t columns : {32, 1024, 1 << 27}) {
    const std::string rows = " of rows of " + to_string(columns);
    const auto stored = all | views::rows(columns);
    const auto sums = cells<float>(n / columns, 1);
    const auto places = cells<std::int64_t>(n / columns, 1);
    add_reading<float>("sums" + rows, "thrand", n, [=] { thrand::sum(exec(), stored, sums); });
    add_reading<float>("argmax" + rows, "thrand", n,
                       [=] { thrand::argmax(exec(), stored, places); });
    add_work("drawn sums" + rows, "thrand", n,
             [=] { thrand::sum(exec(), drawn | views::rows(columns), sums); });
    add_reading<float>("sums" + rows, "flat", n,
                       [=] { thrand::sum(exec(), all, buffer<float>(1)); });
    add_work("drawn sums" + rows, "flat", n, [=] { thrand::sum(exec(), drawn, buffer<float>(1)); });
  }
}

template <class T>
void add_picks(const std::string& type, std::int64_t rows, std::int64_t columns) {
  add_reading<T>("picks from " + to_string(rows) + " by " + to_string(columns) + type, "thrand",
                 rows * columns, [=] {
                   thrand::categorical(exec(), key, matrix<T>(rows, columns),
                                       cells<std::int64_t>(rows, 1));
                 });
}

template <class T>
struct to_nearest {
  THRAND_HOST_DEVICE T operator()(float x) const { return T{x}; }
};

template <class T>
void add_rounding(const std::string& work) {
  constexpr std::int64_t n = length<float>;
  add_reading<float>(work, "thrand", n, [] {
    thrand::copy(exec(), cells<float>(n) | views::stochastic_round<T>(key), cells<T>(n, 1));
  });
  add_reading<float>(work, "nearest", n, [] {
    thrand::copy(exec(), cells<float>(n) | views::transform(to_nearest<T>{}), cells<T>(n, 1));
  });
}

// Registers work that takes 64 equal parameters.
template <class Work>
void add_vectors(const std::string& work, float parameter, Work enqueue) {
  add(work, "thrand", 1 << 26, [=] {
    return [=, parameters = thrand::uvector<float>(std::vector(64, parameter), exec())] {
      enqueue(parameters);
      wait();
    };
  });
}

void add_vector_families() {
  add_vectors("dirichlet", 2.5f, [](const auto& alpha) {
    thrand::fill_dirichlet(exec(), key, alpha, matrix<float>(1 << 20, 64));
  });
  add_vectors("multinomial", 1.f / 64, [](const auto& p) {
    thrand::fill_multinomial(exec(), key, 100, p, matrix<int>(1 << 20, 64));
  });
  add("multivariate normal", "thrand", 1 << 26, [] {
    std::vector<double> covariance(1 << 12, 0.5);
    for (std::size_t i = 0; i < 64; ++i) covariance[i * 65] = 1;
    return [factor = thrand::covariance_factor<float>{exec(), covariance},
            mean = thrand::uvector<float>(std::vector(64, 0.f), exec())] {
      thrand::fill_multivariate_normal(exec(), key, mean, factor, matrix<float>(1 << 20, 64));
      wait();
    };
  });
  add_work("orthogonal", "thrand", 1 << 20,
           [] { thrand::fill_orthogonal(exec(), key, matrix<float>(1024, 1024)); });
  add_reading<float>("quantiles", "thrand", 1 << 24, [] {
    benchmark::DoNotOptimize(thrand::quantiles(exec(), cells<float>(1 << 24), {0.05, 0.5, 0.95}));
  });
  add_reading<float>("covariance", "thrand", 1 << 26, [] {
    benchmark::DoNotOptimize(thrand::covariance(exec(), matrix<float>(1 << 23, 8)));
  });
}

const bool tensors_registered = [] {
  describe("tensors");
  add_tensor_fills();
  add_row_reductions();
  for (const int rows : {1, 256, 4096}) add_picks<float>("", rows, 131072);
  add_picks<float>("", 4194304, 32);
  add_picks<bfloat16>(" bfloat16", 256, 131072);
  add_rounding<bfloat16>("round to bfloat16");
  add_rounding<thrand::half>("round to half");
  add_vector_families();
  return true;
}();

}  // namespace
