#include "support/catalogue.hpp"

#include <thrand/thrand.hpp>

#include <thrust/execution_policy.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <random>
#include <sstream>
#include <stdexcept>

namespace {

using int64 = std::int64_t;
using test::parameters;

// The number that stands for a value.
struct observe {
  template <class T>
  THRAND_HOST_DEVICE double operator()(T x) const {
    return static_cast<double>(x);
  }

  template <class T, std::size_t N>
  THRAND_HOST_DEVICE double operator()(const cuda::std::array<T, N>& x) const {
    const double weights[] = {1, -2, 0.5};
    double sum = 0;
    for (std::size_t i = 0; i < N; ++i) sum = thrand::math::fma<double>(weights[i % 3], x[i], sum);
    return static_cast<T>(sum);
  }
};

struct middle_share {
  template <class Vector>
  THRAND_HOST_DEVICE double operator()(const Vector& x) const {
    return x[1];
  }
};

struct first_and_third {
  THRAND_HOST_DEVICE double operator()(const cuda::std::array<int64, 4>& x) const {
    return static_cast<double>(x[0] + x[2]);
  }
};

struct scripted {
  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }

  const std::vector<std::uint64_t>& words;
  std::size_t used = 0;
  std::mt19937_64 later{1};

  result_type operator()() { return used < words.size() ? words[used++] : later(); }
};

// `Make{}(parameters)` is the distribution.
template <class Make, class Observe = observe>
test::family family_of() {
  static constexpr auto values = [](thrand::key key, const parameters& p) {
    return thrust::make_transform_iterator(thrand::make_random_iterator(key, Make{}(p)), Observe{});
  };
  return {[](const thrand::exec_policy& exec, thrand::key key, const parameters& p, int64 first,
             thrand::uvector<double>& out) {
            thrust::copy_n(exec, values(key, p) + first, out.size(), out.begin());
          },
          [](thrand::key key, const parameters& p, int64 first, int64 n) {
            std::vector<double> out(n);
            thrust::copy_n(thrust::host, values(key, p) + first, n, out.data());
            return out;
          },
          [](thrand::key key, const parameters& p, int64 index) { return values(key, p)[index]; },
          nullptr,
          [](const parameters& p, const std::vector<std::uint64_t>& words) {
            scripted generator{words};
            return Observe{}(Make{}(p)(generator));
          }};
}

template <class T, std::size_t I>
struct parameter {
  THRAND_HOST_DEVICE T operator()(const parameters& p) const { return static_cast<T>(p[I]); }
};

// A family whose constructor takes numbers of these types.
template <class Dist, class... T>
struct plain {
  template <std::size_t... I>
  static Dist make([[maybe_unused]] const parameters& p, std::index_sequence<I...> /*each*/) {
    return Dist(parameter<T, I>{}(p)...);
  }
  Dist operator()(const parameters& p) const { return make(p, std::index_sequence_for<T...>{}); }

  template <class It, std::size_t... I>
  static auto varying(thrand::key key, [[maybe_unused]] It p, std::index_sequence<I...> /*each*/) {
    return thrand::make_random_iterator<Dist>(
        key, thrust::make_transform_iterator(p, parameter<T, I>{})...);
  }

  static std::vector<double> per_element(const thrand::exec_policy& exec, thrand::key key,
                                         const std::vector<parameters>& each, std::string* fault) {
    const thrand::uvector<parameters> p(each.begin(), each.end(), exec);
    thrand::uvector<double> out(p.size(), exec);
    const auto x = varying(key, p.begin(), std::index_sequence_for<T...>{});
    try {
      thrust::transform(exec, x, x + static_cast<int64>(p.size()), out.begin(), observe{});
      exec.stream().synchronize();
    } catch (const std::invalid_argument& e) {
      if (fault == nullptr) throw;
      *fault = e.what();
    }
    return out.to_host();
  }

  static test::family family() {
    test::family f = family_of<plain>();
    f.per_element = per_element;
    return f;
  }
};

// From three correlations, with deviations 1, 2 and 1/4.
template <class T>
struct correlated {
  thrand::multivariate_normal<T, 3> operator()(const parameters& r) const {
    const auto xy = static_cast<T>(r[0] * 2);
    const auto xz = static_cast<T>(r[1] / 4);
    const auto yz = static_cast<T>(r[2] / 2);
    return {{1, 2, 3}, {{1, xy, xz}, {xy, 4, yz}, {xz, yz, 0.0625}}};
  }
};

template <class T>
struct three_shares {
  auto operator()(const parameters& a) const {
    return thrand::dirichlet<T, 3>{{T(a[0]), T(a[1]), T(a[2])}};
  }
};

struct four_counts {
  thrand::multinomial<int64, 4> operator()(const parameters& p) const {
    return {static_cast<int64>(p[0]),
            {p[1], p[2], p[3],
             thrand::math::sub(1, thrand::math::add(thrand::math::add(p[1], p[2]), p[3]))}};
  }
};

using catalogue = std::map<std::string, test::family>;

template <class T>
void add_reals(catalogue& all, const std::string& type) {
  using namespace thrand;
  const catalogue families = {
      {"uniform", plain<uniform<T>, T, T>::family()},
      {"normal", plain<normal<T>, T, T>::family()},
      {"exponential", plain<exponential<T>, T>::family()},
      {"lognormal", plain<lognormal<T>, T, T>::family()},
      {"truncated_normal", plain<truncated_normal<T>, T, T, T, T>::family()},
      {"gamma", plain<thrand::gamma<T>, T, T>::family()},
      {"beta", plain<beta<T>, T, T>::family()},
      {"chi_squared", plain<chi_squared<T>, T>::family()},
      {"student_t", plain<student_t<T>, T>::family()},
      {"fisher_f", plain<fisher_f<T>, T, T>::family()},
      {"cauchy", plain<cauchy<T>, T, T>::family()},
      {"laplace", plain<laplace<T>, T, T>::family()},
      {"logistic", plain<logistic<T>, T, T>::family()},
      {"gumbel", plain<gumbel<T>, T, T>::family()},
      {"rayleigh", plain<rayleigh<T>, T>::family()},
      {"weibull", plain<weibull<T>, T, T>::family()},
      {"pareto", plain<pareto<T>, T>::family()},
      {"triangular", plain<triangular<T>, T, T, T>::family()},
      {"von_mises", plain<von_mises<T>, T, T>::family()},
      {"wald", plain<wald<T>, T, T>::family()},
      {"multivariate_normal", family_of<correlated<T>>()},
      {"dirichlet", family_of<three_shares<T>, middle_share>()},
      {"uniform_on_sphere", family_of<plain<uniform_on_sphere<T, 6>>>()},
      {"uniform_in_ball", family_of<plain<uniform_in_ball<T, 3>>>()},
  };
  for (const auto& [name, family] : families) all.emplace(name + type, family);
}

catalogue all_families() {
  using namespace thrand;
  catalogue all = {
      {"normal half", plain<normal<thrand::half>, float, float>::family()},
      {"normal bfloat16", plain<normal<bfloat16>, float, float>::family()},
      {"uniform_int int64", plain<uniform_int<int64>, int64, int64>::family()},
      {"poisson int64", plain<poisson<int64>, double>::family()},
      {"binomial int64", plain<binomial<int64>, int64, double>::family()},
      {"geometric int64", plain<geometric<int64>, double>::family()},
      {"negative_binomial int64", plain<negative_binomial<int64>, double, double>::family()},
      {"hypergeometric int64", plain<hypergeometric<int64>, int64, int64, int64>::family()},
      {"zipf int64", plain<zipf<int64>, double>::family()},
      {"bounded_zipf int64", plain<zipf<int64>, double, int64>::family()},
      {"rademacher int64", family_of<plain<rademacher<int64>>>()},
      {"multinomial int64", family_of<four_counts, first_and_third>()},
  };
  add_reals<float>(all, " float");
  add_reals<double>(all, " double");
  return all;
}

// The numbers up to the next colon. A stream would refuse "inf".
std::vector<double> numbers(std::istream& line) {
  std::vector<double> all;
  for (std::string word; line >> word && word != ":";) {
    all.push_back(std::strtod(word.c_str(), nullptr));
  }
  return all;
}

test::reference read_reference(const std::string& text) {
  test::reference r;
  r.label = text.substr(0, text.find(" :"));
  std::istringstream line{text};
  std::string type;
  line >> r.name >> type;
  r.name += ' ' + type;
  std::ranges::copy(numbers(line), r.given.begin());
  const auto support = numbers(line);
  r.least = support.at(0);
  r.greatest = support.at(1);
  const auto pairs = numbers(line);
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    // Nine digits name a float, but are not exactly it.
    r.edges.push_back(type == "double" || type == "int64" ? pairs[i]
                                                          : static_cast<float>(pairs[i]));
    r.at_most.push_back(pairs[i + 1]);
  }
  return r;
}

}  // namespace

const test::family& test::family_named(const std::string& name) {
  static const catalogue all = all_families();
  if (!all.contains(name)) throw std::invalid_argument{"there is no family '" + name + "'"};
  return all.at(name);
}

const std::vector<test::reference>& test::references() {
  static const auto all = [] {
    std::ifstream file{"distributions/quantiles.txt"};
    if (!file) throw std::runtime_error{"run the tests from the folder tests/"};
    std::vector<reference> lines;
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with('#')) lines.push_back(read_reference(line));
    }
    return lines;
  }();
  return all;
}
