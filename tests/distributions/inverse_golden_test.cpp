// The bits that each family makes of a Sobol coordinate. This file is also built with other
// compiler flags, none of which may change a bit.
#include "support/golden.hpp"
#include "support/support.hpp"

namespace {

constexpr int64 cells = 500, most_families = 64;

// Each distance from either end of the unit interval that is a power of two, and then random cells.
THRAND_HOST_DEVICE std::uint32_t digits_of_cell(int64 i) {
  if (i < 66) {
    const auto distance = static_cast<std::uint32_t>((int64{1} << i / 2) / 2);
    return i % 2 == 0 ? distance : ~distance;
  }
  return make_random_iterator(thrand::key{7}, thrand::bits<std::uint32_t>{})[i];
}

struct inverse {
  const char* family;
  int size;
  std::uint64_t bits;
};

// Writes the value of one cell for each family in turn, so that one kernel serves them all.
struct cell_writer {
  inverse* out;
  std::uint32_t digits;

  template <class Dist>
  THRAND_HOST_DEVICE void add(const char* family, const Dist& dist) {
    const auto x = dist.from_unit(thrand::detail::unit_cell{digits});
    *out = {family, 8 * sizeof x, test::bits_of(x)};
    out += cells;
  }

  template <class Real, class Whole>
  THRAND_HOST_DEVICE void add_families() {
    using namespace thrand;
    const Real a = 0.7f, b = 2.3f;
    add("uniform", uniform<Real>{a, b});
    add("normal", normal<Real>{a, b});
    add("lognormal", lognormal<Real>{a, b});
    add("exponential", exponential<Real>{b});
    add("laplace", laplace<Real>{a, b});
    add("logistic", logistic<Real>{a, b});
    add("gumbel", gumbel<Real>{a, b});
    add("cauchy", cauchy<Real>{a, b});
    add("rayleigh", rayleigh<Real>{b});
    add("weibull", weibull<Real>{a, b});
    add("pareto", pareto<Real>{b});
    add("power", power<Real>{b});
    add("triangular", triangular<Real>{-1, a, b});
    add("uniform_int", uniform_int<Whole>{-5, 10'000'019});
    add("uniform_index", uniform_index<Whole>{1000});
    add("geometric", geometric<Whole>{0.003});
    add("rademacher", rademacher<Whole>{});
  }
};

struct write_cell {
  inverse* table;

  THRAND_HOST_DEVICE void operator()(int64 i) const {
    using namespace thrand;
    cell_writer writer{table + i, digits_of_cell(i)};
    writer.add_families<float, int>();
    writer.add_families<double, int64>();
    writer.add("half uniform", uniform<thrand::half>{-1, 2});
    writer.add("half normal", normal<thrand::half>{1, 3});
    writer.add("bfloat16 uniform", uniform<bfloat16>{-1, 2});
    writer.add("bfloat16 normal", normal<bfloat16>{1, 3});
    writer.add("bernoulli", bernoulli{0.3});
    writer.add("bits", bits<std::uint8_t>{});
    writer.add("bits", bits<std::uint32_t>{});
  }
};

}  // namespace

TEST_CASE("every inverse distribution function matches the golden file, here and on the host") {
  const test::golden_file golden{"distributions/golden.txt", 1};
  std::vector<inverse> on_host(most_families * cells);
  for (int64 i = 0; i < cells; ++i) write_cell{on_host.data()}(i);

  auto table = test::filled(most_families * cells, inverse{});
  thrust::for_each_n(exec(), thrust::counting_iterator<int64>{0}, cells, write_cell{table.data()});
  const std::vector<inverse> here = table.to_host();

  int families = 0;
  for (int64 first = 0; on_host[first].family != nullptr; first += cells, ++families) {
    const std::string name = std::string{"inverse of "} + on_host[first].family + " in " +
                             std::to_string(on_host[first].size) + " bits";
    const auto check = [&](const std::vector<inverse>& found) {
      std::vector<std::uint64_t> bits(cells);
      for (int64 i = 0; i < cells; ++i) bits[i] = found[first + i].bits;
      golden.check(name, bits);
    };
    check(on_host);
    check(here);
  }
  CHECK(families == 41);
}
