#include "support/catalogue/family_of.hpp"

namespace test::catalogue {
namespace {

struct first_and_third {
  THRAND_HOST_DEVICE double operator()(const cuda::std::array<int64, 4>& x) const {
    return static_cast<double>(x[0] + x[2]);
  }
};

struct four_counts {
  thrand::multinomial<int64, 4> operator()(const parameters& p) const {
    return {static_cast<int64>(p[0]),
            {p[1], p[2], p[3],
             thrand::math::sub(1, thrand::math::add(thrand::math::add(p[1], p[2]), p[3]))}};
  }
};

// The fourth color has as many items as the second.
struct four_colors {
  thrand::multivariate_hypergeometric<int64, 4> operator()(const parameters& p) const {
    const auto whole = [&](int i) { return static_cast<int64>(p[i]); };
    return {{whole(0), whole(1), whole(2), whole(1)}, whole(3)};
  }
};

}  // namespace

part counts() {
  using namespace thrand;
  return {
      {"uniform_int int64", plain<uniform_int<int64>, int64, int64>::family()},
      {"poisson int64", plain<poisson<int64>, double>::family()},
      {"binomial int64", plain<binomial<int64>, int64, double>::family()},
      {"geometric int64", plain<geometric<int64>, double>::family()},
      {"negative_binomial int64", plain<negative_binomial<int64>, double, double>::family()},
      {"hypergeometric int64", plain<hypergeometric<int64>, int64, int64, int64>::family()},
      {"zipf int64", plain<zipf<int64>, double>::family()},
      {"bounded_zipf int64", plain<zipf<int64>, double, int64>::family()},
      {"log_series int64", plain<log_series<int64>, double>::family()},
      {"multivariate_hypergeometric int64", family_of<four_colors, first_and_third>()},
      {"rademacher int64", family_of<plain<rademacher<int64>>>()},
      {"multinomial int64", family_of<four_counts, first_and_third>()},
  };
}

}  // namespace test::catalogue
