#pragma once

#include "support/catalogue/family_of.hpp"

namespace test::catalogue {

struct middle_share {
  template <class Vector>
  THRAND_HOST_DEVICE double operator()(const Vector& x) const {
    return x[1];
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

template <class T>
part reals(const std::string& type) {
  using namespace thrand;
  const part families = {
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
      {"noncentral_chi_squared", plain<noncentral_chi_squared<T>, T, T>::family()},
      {"noncentral_f", plain<noncentral_f<T>, T, T, T>::family()},
      {"power", plain<power<T>, T>::family()},
      {"log_gamma", plain<log_gamma<T>, T>::family()},
      {"maxwell", plain<maxwell<T>, T>::family()},
      {"generalized_normal", plain<generalized_normal<T>, T, T, T>::family()},
      {"multivariate_normal", family_of<correlated<T>>()},
      {"dirichlet", family_of<three_shares<T>, middle_share>()},
      {"uniform_on_sphere", family_of<plain<uniform_on_sphere<T, 6>>>()},
      {"uniform_in_ball", family_of<plain<uniform_in_ball<T, 3>>>()},
  };
  part all;
  for (const auto& [name, family] : families) all.emplace(name + type, family);
  return all;
}

}  // namespace test::catalogue
