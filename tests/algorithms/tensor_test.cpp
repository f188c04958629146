#include "support/support.hpp"

#include <algorithm>
#include <array>
#include <cuda/std/mdspan>
#include <numeric>
#include <random>
#include <vector>

namespace {

namespace views = thrand::views;
using cuda::std::mdspan;
using triple = cuda::std::array<int64, 3>;
using extents = cuda::std::dextents<int64, 3>;
using strided = cuda::std::layout_stride;

constexpr thrand::key key{7};
const thrand::normal<float> normal;

// A block of a larger tensor, stored with gaps and with its axes in any order.
struct block {
  triple size{}, shape{}, origin{}, strides{};
  int64 start = 0, cells = 0;

  explicit block(std::mt19937_64& random) {
    const auto below = [&](int64 n) { return static_cast<int64>(random() % n); };
    // Some have every number a multiple of 16, and some are dense.
    const int64 unit = below(3) == 0 ? 16 : 1;
    const auto spare = [&] { return below(2) * below(9) * unit; };
    size[2] = (1 + below(int64{2} << below(14)) / unit) * unit;
    size[1] = 1 + below(1 + 20'000 / size[2]) / (1 + below(9));
    size[0] = 1 + below(4);
    std::array order{2, 1, 0};
    if (below(4) == 0) std::ranges::shuffle(order, random);
    cells = below(8) == 0 ? 2 : 1;
    for (const int i : order) {
      origin[i] = spare();
      shape[i] = origin[i] + size[i] + spare();
      strides[i] = cells;
      cells *= size[i] + (i == order[0] ? spare() : below(2));
    }
    start = spare();
    cells += start + 16;
  }

  template <class T>
  [[nodiscard]] auto span(T* data) const {
    return mdspan<T, extents, strided>{data + start,
                                       strided::mapping<extents>{extents{size}, strides}};
  }

  // All cells, where `value(i, j, k)` is an element and the rest is zero.
  template <class T, class Value>
  [[nodiscard]] std::vector<T> expected(const Value& value) const {
    std::vector<T> all(cells, T{});
    for (int64 i = 0; i < size[0]; ++i) {
      for (int64 j = 0; j < size[1]; ++j) {
        for (int64 k = 0; k < size[2]; ++k) {
          all[start + i * strides[0] + j * strides[1] + k * strides[2]] = value(i, j, k);
        }
      }
    }
    return all;
  }
};

template <class T, class Dist>
void check_blocks(const Dist& dist, int trials) {
  std::mt19937_64 random{1};
  const auto z = make_random_iterator(key, dist);
  for (int trial = 0; trial < trials * (test::on_gpu() ? 3 : 1); ++trial) {
    CAPTURE(trial);
    block b{random};
    // Across 2^32 blocks of the engine.
    if (trial % 10 == 0) {
      b.origin[0] = (int64{1} << (32 + trial / 10 % 4)) / (b.shape[1] * b.shape[2]);
      b.shape[0] += b.origin[0];
    }
    auto out = test::filled(b.cells, T{});
    thrand::fill(exec(), key, dist, b.span(out.data()), {.shape = b.shape, .origin = b.origin});
    REQUIRE(test::all_bits(out.to_host()) ==
            test::all_bits(b.expected<T>([&](int64 i, int64 j, int64 k) {
              return z[((b.origin[0] + i) * b.shape[1] + b.origin[1] + j) * b.shape[2] +
                       b.origin[2] + k];
            })));
  }
}

struct sum_of_two {
  THRAND_HOST_DEVICE int operator()(thrand::element_engine<>& engine) const {
    const thrand::uniform_int<int> die{1, 6};
    const int first = die(engine);
    return first + die(engine);
  }
};

// Rows in reverse, by an accessor and not by strides.
struct backwards {
  using offset_policy = backwards;
  using element_type = float;
  using reference = float&;
  using data_handle_type = float*;

  THRAND_HOST_DEVICE static float& access(float* last, std::size_t i) { return *(last - i); }
  THRAND_HOST_DEVICE static float* offset(float* last, std::size_t i) { return last - i; }
};

}  // namespace

TEST_CASE("a block has the values of the whole tensor, whatever its place and its layout") {
  check_blocks<float>(normal, 150);
  check_blocks<thrand::bfloat16>(thrand::normal<thrand::bfloat16>{}, 50);
  check_blocks<std::uint8_t>(thrand::bernoulli{0.5}, 50);
  check_blocks<double>(thrand::uniform<float>{}, 30);
  check_blocks<float>(thrand::truncated_normal<float>{}, 30);
  check_blocks<int>(sum_of_two{}, 10);
}

TEST_CASE("an element of an mdspan has the value of its row-major position") {
  constexpr int rows = 70;
  constexpr int columns = 301;
  const std::vector<float> z =
      test::one_by_one(make_random_iterator(key, normal), int64{rows} * columns);
  thrand::uvector<float> v(z.size(), exec());

  thrand::fill(exec(), key, normal, mdspan{v.data(), rows, columns});
  CHECK(v.to_host() == z);

  thrand::fill(
      exec(), key, normal,
      mdspan<float, cuda::std::extents<int, rows, columns>, cuda::std::layout_left>{v.data()});
  std::vector<float> transposed(z.size());
  for (int64 i = 0; i < int64{rows} * columns; ++i)
    transposed[i % columns * rows + i / columns] = z[i];
  CHECK(v.to_host() == transposed);

  using plane = cuda::std::extents<int, rows, columns>;
  thrand::fill(exec(), key, normal,
               mdspan<float, plane, cuda::std::layout_right, backwards>{v.data() + v.size() - 1});
  CHECK(v.to_host() == std::vector<float>(z.rbegin(), z.rend()));

  thrand::fill(exec(), key, normal, mdspan<float, cuda::std::extents<int>>{v.data()});
  CHECK(v.element(0) == z[0]);
  CHECK(v.element(1) == z[z.size() - 2]);

  std::vector<float> on_host(18);
  thrand::fill(thrust::host, key, normal, mdspan{on_host.data(), 2, 9},
               {.shape = {rows, columns}, .origin = {3, 5}});
  CHECK(on_host[9 + 2] == z[4 * columns + 7]);
}

TEST_CASE("vectors and their rows are blocks too") {
  const auto z = make_random_iterator(key, normal);
  thrand::uvector<float> v(600, exec());
  thrand::fill(exec(), key, normal, v, {.shape = 1000, .origin = 77});
  CHECK(v.to_host() == test::one_by_one(z + 77, 600));
  thrand::fill(exec(), key, normal, v | views::rows(200), {.shape = {9, 500}, .origin = {2, 300}});
  CHECK(v.element(599) == z[2499]);
}

TEST_CASE("a block that does not fit is refused, and nothing is written") {
  auto v = test::filled(24, 9.f);
  const mdspan m{v.data(), 4, 6};
  const auto fill = [&](thrand::placement<2> where) {
    thrand::fill(exec(), key, normal, m, where);
  };
  CHECK_REFUSED("on axis 1: it has 6 elements from 5, and the tensor has 10",
                fill({{4, 10}, {0, 5}}));
  CHECK_REFUSED("sticks out of the tensor on axis 0", fill({{3, 10}}));
  CHECK_REFUSED("sticks out", fill({{9, 9}, {-1, 0}}));
  CHECK_REFUSED("sticks out", fill({{9, 9}, {INT64_MAX, 0}}));
  CHECK_REFUSED("negative size", fill({{-9, 9}}));
  CHECK_REFUSED("fewer than 2^63", fill({{1LL << 32, 1LL << 31}}));
  const strided::mapping<extents> overlapping{extents{1, 4, 6}, triple{99, 5, 1}};
  CHECK_REFUSED("overlap", thrand::fill(exec(), key, normal,
                                        mdspan<float, extents, strided>{v.data(), overlapping}));
  thrand::fill(exec(), key, normal, mdspan{v.data(), 0, 6}, {.shape = {4, 6}, .origin = {4, 0}});
  CHECK(v.to_host() == std::vector<float>(24, 9));
}

TEST_CASE("each row is the sequence of its own key") {
  std::mt19937_64 random{2};
  for (int trial = 0; trial < 100; ++trial) {
    CAPTURE(trial);
    const block b{random};
    std::vector<thrand::key> keys(b.size[0]);
    for (int64 i = 0; i < b.size[0]; ++i) keys[i] = key.fold_in(i);
    const auto expected = b.expected<float>([&](int64 i, int64 j, int64 k) {
      return make_random_iterator(keys[i], normal)[j * b.size[2] + k];
    });
    const thrand::uvector<thrand::key> stored(keys, exec());
    auto out = test::filled(b.cells, 0.f);
    if (trial % 2 == 0) {
      thrand::fill_rows(exec(), stored, normal, b.span(out.data()));
    } else {
      thrand::fill_rows(exec(), key, normal, b.span(out.data()));
    }
    REQUIRE(out.to_host() == expected);
  }
}

TEST_CASE("many short rows take their keys, and a wrong number of keys is refused") {
  const thrand::poisson<int> counts{10};
  std::vector<thrand::key> keys(3000);
  for (int i = 0; i < 3000; ++i) keys[i] = thrand::key{i * i};
  const thrand::uvector<thrand::key> stored(keys, exec());
  for (const int64 columns : {1, 3, 20}) {
    thrand::uvector<int> out(3000 * columns, exec());
    thrand::fill_rows(exec(), stored, counts, out | views::rows(columns));
    const auto got = out.to_host();
    for (int64 i = 0; i < 3000 * columns; ++i) {
      REQUIRE(got[i] == make_random_iterator(keys[i / columns], counts)[i % columns]);
    }
  }
  thrand::uvector<int> out(3000, exec());
  CHECK_REFUSED("3000 keys for 1500 rows",
                thrand::fill_rows(exec(), stored, counts, out | views::rows(2)));
}
