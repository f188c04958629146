// Puts a distribution behind the catalogue's interface.
#pragma once

#include "support/catalogue/parts.hpp"

#include <thrand/thrand.hpp>

#include <thrust/execution_policy.h>

#include <random>
#include <stdexcept>

namespace test::catalogue {

using int64 = std::int64_t;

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

}  // namespace test::catalogue
