#pragma once

#include <thrand/detail/algorithms/host_numbers.hpp>
#include <thrand/detail/distributions/covariance.hpp>
#include <thrand/memory/uvector.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cuda/cmath>
#include <stdexcept>
#include <string>
#include <vector>

namespace thrand::inline THRAND_DETAIL_BACKEND {

struct fill_multivariate_normal_function;

/// Owns, in device memory, what fill_multivariate_normal needs of a covariance. It takes the same
/// matrices as a thrand::multivariate_normal, with up to 2,048 dimensions.
template <detail::real T = float>
class covariance_factor {
 public:
  /// The covariance is a square mdspan, or its rows one after another: in braces, or in a range on
  /// the host or the device. The host factors it, in a time that grows with the cube of the size.
  template <class Matrix = std::vector<double>>
  covariance_factor(const exec_policy& exec, const Matrix& covariance) : columns_{exec} {
    if constexpr (detail::rank_of<Matrix> == 2) {
      const auto extents = detail::tensor_under<exec_policy>(covariance).extents;
      detail::require(extents[0] == extents[1],
                      "thrand::covariance_factor: the covariance must be square");
    }
    const std::vector<double> entries = detail::host_numbers(exec, covariance);
    const auto n = static_cast<std::size_t>(std::lround(std::sqrt(entries.size())));
    detail::require(n * n == entries.size(),
                    "thrand::covariance_factor: the covariance must be square");
    detail::require(n >= 1 && n <= 2048,
                    "thrand::covariance_factor: there must be from 1 to 2048 dimensions");

    std::vector<double> room(detail::factorization<T>::room_for(n));
    detail::factorization<T> work{n, room.data()};
    for (std::size_t i = 0; i < n * n; ++i)
      work.covariance().entries[i] = static_cast<T>(entries[i]);
    const char* const problem = work.find();
    if (problem != nullptr) {
      const std::string text = problem;
      throw std::invalid_argument{"thrand::covariance_factor" + text.substr(text.find(": "))};
    }

    const std::size_t padded = cuda::round_up(n, std::size_t{group});
    std::vector<T> columns(n * padded);
    for (std::size_t i = 0; i < n * n; ++i) {
      columns[i % n * padded + i / n] = static_cast<T>(work.factor().entries[i]);
    }
    columns_ = uvector<T>(columns, exec);
    size_ = static_cast<std::int64_t>(n);
  }

  /// The number of dimensions.
  [[nodiscard]] std::int64_t size() const { return columns_.empty() ? 0 : size_; }

 private:
  friend struct fill_multivariate_normal_function;

  static constexpr int group = 8;

  uvector<T> columns_;  // each padded to whole groups
  std::int64_t size_ = 0;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
