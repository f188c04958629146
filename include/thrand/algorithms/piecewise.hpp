#pragma once

#include <thrand/algorithms/alias_table.hpp>
#include <thrand/detail/algorithms/host_numbers.hpp>
#include <thrand/distributions/piecewise_distribution.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace thrand::inline THRAND_DETAIL_BACKEND {

/// Owns a density that is given piece by piece, in device memory. Use it by its two names below.
template <detail::real T, bool Linear>
class basic_piecewise {
 public:
  /// Both are lists in braces, or ranges on the host or the device. The boundaries rise. It waits,
  /// and throws for bad ones and for bad weights.
  template <class Boundaries = std::vector<double>, class Weights = std::vector<double>>
  basic_piecewise(const exec_policy& exec, const Boundaries& boundaries, const Weights& weights)
      : basic_piecewise{checked(detail::host_numbers(exec, boundaries)),
                        detail::host_numbers(exec, weights), exec} {}

  /// A view for make_random_iterator. It serves calls that are made while this object lives.
  [[nodiscard]] piecewise_distribution<T, Linear> distribution() const& {
    return {pieces_.distribution(), boundaries_.data(), owner_of(boundaries_)};
  }
  void distribution() const&& = delete;

 private:
  basic_piecewise(const std::vector<T>& boundaries, const std::vector<double>& weights,
                  const exec_policy& exec)
      : boundaries_{boundaries, exec}, pieces_{exec, masses(boundaries, weights)} {}

  static void need(bool holds, const char* cause, std::size_t number = 0) {
    if (holds) return;
    const std::string name = Linear ? "thrand::piecewise_linear: " : "thrand::piecewise_constant: ";
    const std::string text = name + cause;
    throw std::invalid_argument{
        text.find("{}") == std::string::npos
            ? text
            : detail::describe_fault(text, static_cast<std::int64_t>(number))};
  }

  static std::vector<T> checked(const std::vector<double>& given) {
    need(given.size() >= 2 && given.size() <= 1U << 30, "there must be from 2 to 2^30 boundaries");
    std::vector<T> boundaries;
    for (const double x : given) {
      const std::size_t i = boundaries.size();
      boundaries.push_back(static_cast<T>(x));
      need(detail::is_location(boundaries[i]), "boundary {}" THRAND_DETAIL_LOCATION, i);
      need(i == 0 || boundaries[i - 1] < boundaries[i],
           "boundary {} must be above the one before it, also in the result type", i);
    }
    return boundaries;
  }

  static std::vector<double> masses(const std::vector<T>& boundaries,
                                    const std::vector<double>& weights) {
    need(weights.size() == boundaries.size() - (Linear ? 0 : 1),
         Linear ? "there must be a density for each of the {} boundaries"
                : "there must be a weight for each of the {} intervals",
         boundaries.size() - (Linear ? 0 : 1));
    double greatest = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      need(detail::is_finite(weights[i]) && weights[i] >= 0,
           "weight {} must be finite, and not negative", i);
      greatest = detail::larger(greatest, weights[i]);
    }
    need(greatest > 0, "all weights are zero");
    if (!Linear) return weights;
    std::vector<double> triangles;
    for (std::size_t i = 0; i + 1 < boundaries.size(); ++i) {
      const auto width = detail::sub<double>(boundaries[i + 1], boundaries[i]);
      for (const double peak : {weights[i], weights[i + 1]})
        triangles.push_back(detail::mul(detail::div(peak, greatest), width));
    }
    return triangles;
  }

  uvector<T> boundaries_;
  alias_table<int> pieces_;
};

/// piecewise_constant<T>{exec, boundaries, weights} is uniform within each interval. As in
/// `<random>`, a weight is in proportion to its whole interval's probability.
template <detail::real T = float>
using piecewise_constant = basic_piecewise<T, false>;

/// piecewise_linear<T>{exec, boundaries, densities} has those densities at the boundaries, up to a
/// factor, and joins them by straight lines.
template <detail::real T = float>
using piecewise_linear = basic_piecewise<T, true>;

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
