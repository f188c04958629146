#include "support/scores.hpp"
#include "support/top_k.hpp"

#include <numeric>

namespace {

using thrand::segmented_sample;
using thrand::segmented_weighted_sample;

constexpr thrand::key key{6};

struct segments {
  std::vector<int64> values, offsets;
  bool operator==(const segments&) const = default;
};

// With a guard after each output.
template <class Sampler, class T, class Offset>
segments run(Sampler sampler, const thrand::uvector<T>& elements, const std::vector<Offset>& bounds,
             int64 k) {
  const thrand::uvector<Offset> offsets(bounds, exec());
  const auto rows = static_cast<int64>(bounds.size()) - 1;
  const auto n = static_cast<int64>(elements.size());
  auto out = test::filled(std::min(n, rows * std::min(k, n)) + 1, int64{-1});
  auto out_offsets = test::filled(rows + 2, int64{-1});
  sampler(exec(), key, elements.begin(), elements.end(), offsets.begin(), offsets.end(),
          out.begin(), out_offsets.begin(), k);
  segments result{out.to_host(), out_offsets.to_host()};
  REQUIRE(result.offsets.back() == -1);
  result.offsets.pop_back();
  REQUIRE(result.values.at(result.offsets.back()) == -1);
  result.values.resize(result.offsets.back());
  return result;
}

// Rows of every length, with the first one not at zero.
std::vector<int> uneven_offsets() {
  std::vector<int> offsets{5, 5, 5, 6, 8, 520, 1033, 1'200'000, 1'200'000};
  const auto u = make_random_iterator(key, thrand::uniform<double>{-1, 14});
  for (int r = 0; r < 300; ++r)
    offsets.push_back(offsets.back() + static_cast<int>(std::exp2(u[r])));
  offsets.push_back(offsets.back());
  return offsets;
}

std::vector<int64> even_offsets(int64 rows, int64 size) {
  std::vector<int64> offsets(rows + 1);
  for (int64 r = 0; r <= rows; ++r) offsets[r] = r * size;
  return offsets;
}

template <class Row>
segments first_of_each(const std::vector<Row>& rows, int64 k) {
  segments result{{}, {0}};
  for (const Row& row : rows) {
    result.values.insert(result.values.end(), row.begin(),
                         row.begin() + std::min(k, std::ssize(row)));
    result.offsets.push_back(std::ssize(result.values));
  }
  return result;
}

// Each row has five weights, `stride` apart with zeros between.
struct repeated {
  cuda::std::array<double, 5> weights;
  int64 stride;

  THRAND_HOST_DEVICE double operator()(int64 i) const {
    return i % stride == 0 ? weights[i / stride % 5] : 0;
  }
};

// Three of five in order, against drawing one after another.
double misfit_of_triples(const std::vector<int64>& picks, int64 stride,
                         cuda::std::array<double, 5> weights) {
  std::vector<int> counts(125);
  for (std::size_t i = 0; i < picks.size(); i += 3) {
    const auto at = [&](std::size_t j) { return picks[i + j] / stride % 5; };
    ++counts[at(0) * 25 + at(1) * 5 + at(2)];
  }
  std::vector<double> chances(125, 1);
  for (int cell = 0; cell < 125; ++cell) {
    auto left = weights;
    for (const int x : {cell / 25, cell / 5 % 5, cell % 5}) {
      chances[cell] *= left[x] / std::accumulate(left.begin(), left.end(), 0.0);
      left[x] = 0;
    }
  }
  return test::misfit(counts, chances);
}

struct identity {
  THRAND_HOST_DEVICE int64 operator()(int64 i) const { return i; }
};

}  // namespace

TEST_CASE("each row is sampled as it would be alone, and a short row gives what it has") {
  const auto offsets = uneven_offsets();
  const int64 n = offsets.back() + 3;
  const auto indices = test::tabulated<int64>(n, identity{});
  auto weights = test::spread_weights<double>(n, -40, 40);
  std::fill(weights.begin() + 523, weights.begin() + 1030, 0);
  std::fill(weights.begin() + offsets[20], weights.begin() + offsets[40], 0);
  const thrand::uvector<double> stored(weights, exec());

  std::vector<std::vector<int64>> uniform;
  std::vector<std::vector<int64>> weighted;
  for (std::size_t r = 0; r + 1 < offsets.size(); ++r) {
    const int64 size = offsets[r + 1] - offsets[r];
    const thrust::counting_iterator<int64> first{offsets[r]};
    thrand::shuffle_copy(thrust::host, key.fold_in(r), first, first + size,
                         uniform.emplace_back(size).begin());
    weighted.push_back(test::order_by_key(key.fold_in(r), weights.data() + offsets[r], size));
    for (int64& i : weighted.back()) i += offsets[r];
  }
  for (const int64 k : {int64{0}, int64{1}, int64{10}, int64{600}, int64{INT64_MAX}}) {
    CAPTURE(k);
    CHECK((run(segmented_sample, indices, offsets, k) == first_of_each(uniform, k)));
    CHECK((run(segmented_weighted_sample, stored, offsets, k) == first_of_each(weighted, k)));
  }
}

TEST_CASE("ordered triples have their exact probabilities, in short rows and long ones") {
  for (const int64 stride : {1, 103}) {
    CAPTURE(stride);
    const int64 rows = (stride == 1 ? 400'000 : 30'000) * (test::goes_large() ? 20L : 1L);
    const auto offsets = even_offsets(rows, 5 * stride);
    const auto weights =
        test::tabulated<double>(offsets.back(), repeated{{1, 7.5, 0, 2, 3}, stride});
    const auto picks = run(segmented_weighted_sample, weights, offsets, 3).values;
    REQUIRE(std::ssize(picks) == 3 * rows);
    CHECK(std::all_of(picks.begin(), picks.end(), [&](int64 i) { return i % stride == 0; }));
    CHECK(misfit_of_triples(picks, stride, {1, 7.5, 0, 2, 3}) < test::limit);
    CHECK(misfit_of_triples(picks, stride, {1, 7.5, 0, 2.2, 3}) > test::limit);
  }
  const auto picks = run(segmented_sample, test::tabulated<int64>(500'000, identity{}),
                         even_offsets(100'000, 5), 3);
  CHECK(misfit_of_triples(picks.values, 1, {1, 1, 1, 1, 1}) < test::limit);
  CHECK(misfit_of_triples(picks.values, 1, {1, 1, 1, 1, 1.1}) > test::limit);
}

TEST_CASE("no rows and no elements give an empty sample") {
  const auto check = [](auto sampler) {
    const thrand::uvector<double> none{exec()};
    CHECK((run(sampler, none, std::vector{0}, 3) == segments{{}, {0}}));
    CHECK((run(sampler, none, std::vector{0, 0, 0}, 3) == segments{{}, {0, 0, 0}}));
    const thrand::uvector<int> no_offsets{exec()};
    thrand::uvector<int64> out{exec()};
    thrand::scalar<thrand::input_status> status{{thrand::input_fault::nan_weight, 1}, exec()};
    sampler(exec(), key, none.begin(), none.end(), no_offsets.begin(), no_offsets.end(),
            out.begin(), out.begin(), 3, status);
    CHECK(status.get().ok());
  };
  check(segmented_sample);
  check(segmented_weighted_sample);
}

TEST_CASE("bad offsets and weights are refused with their index, and the outputs are untouched") {
  auto weights = test::filled(2000, 1.0);
  auto out = test::filled(20, int64{-1});
  const auto check = [&](auto sampler, const std::vector<int>& bounds, const char* cause) {
    const thrand::uvector<int> offsets(bounds, exec());
    const auto call = [&](int64 k, auto&... status) {
      sampler(exec(), key, weights.cbegin(), weights.cend(), offsets.begin(), offsets.end(),
              out.begin(), out.begin() + 10, k, status...);
    };
    CHECK_REFUSED(cause, call(2));
    CHECK_REFUSED("negative", call(-1));
    thrand::scalar<thrand::input_status> status{exec()};
    call(2, status);
    CHECK_REFUSED(cause, status.get().throw_if_faulty());
    CHECK((out.to_host() == std::vector<int64>(20, -1)));
  };
  const auto check_offsets = [&](auto sampler) {
    check(sampler, {0, 900, 800, 2000}, "offset 2 is below");
    check(sampler, {0, 900, 2001}, "offset 2 is negative or past the end");
    check(sampler, {-1, 900, 2'000'000'000}, "offset 0 is negative or past the end");
  };
  check_offsets(segmented_sample);
  check_offsets(segmented_weighted_sample);
  weights.set_element(1234, -1);
  check(segmented_weighted_sample, {0, 3, 2000}, "weight 1234 is negative");
}

TEST_CASE("outputs that are too narrow or overlap the input are refused at once") {
  auto v = test::filled(300, int64{0});
  thrand::uvector<std::int8_t> narrow(300, exec());
  const auto a = v.begin();
  const auto b = narrow.begin();
  CHECK_REFUSED("might not fit",
                segmented_sample(exec(), key, a, a + 200, a, a + 3, b, b + 200, 64));
  CHECK_REFUSED("overlaps", segmented_sample(exec(), key, a, a + 200, a, a + 3, b, b, 1));
  CHECK_REFUSED("overlaps", segmented_sample(exec(), key, a, a + 200, a, a + 3, a, b, 1));
  CHECK_REFUSED("overlaps", segmented_sample(exec(), key, a, a + 200, a, a + 3, b, a + 2, 1));
  CHECK_REFUSED("ends before", segmented_sample(exec(), key, a, a + 200, a + 3, a, b, b + 9, 1));
  CHECK_REFUSED("must fit",
                segmented_weighted_sample(exec(), key, a, a + 200, a, a + 3, b, b + 9, 1));
}
