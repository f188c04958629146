#pragma once

#include <thrand/detail/iterators/sobol/coordinate.hpp>
#include <thrand/detail/sequence/reader.hpp>
#include <thrand/distributions/distribution.hpp>

#ifdef __CUDA_ARCH__
#include <thrand/detail/iterators/sobol/cuda/warp_reader.hpp>
#endif

#include <cstdint>

namespace thrand {
namespace detail {

template <class Dist>
constexpr bool check_invertible() {
  static_assert(invertible<Dist>,
                "thrand: Sobol points need a distribution with an inverse distribution function, "
                "from_unit(u): one that rejects draws or mixes several would undo their even spread");
  return invertible<Dist>;
}

template <class Key, class Dist>
struct draws_of_point;

}  // namespace detail

/// The coordinates of one Sobol point under `linear_scramble{key}`, each turned into a value of the
/// distribution. It is used as `draws` is. It is an error to take more values than `dimensions`.
template <distribution Dist>
class sobol_draws {
  static_assert(detail::check_invertible<Dist>());

 public:
  using result_type = typename Dist::result_type;

  template <class Engine>
  THRAND_DETAIL_INLINE sobol_draws(const basic_key<Engine>& k, const Dist& dist, std::int64_t point,
                                   std::int64_t dimensions)
      : sobol_draws{detail::linear_scrambler{k}, dist, point, dimensions} {
    const bool exists = detail::accepts(point >> 32 == 0 ? nullptr : THRAND_DETAIL_NO_POINT);
    if (!exists || !detail::accepts_dimensions(dimensions)) dimensions_ = 0;
  }

  THRAND_DETAIL_INLINE result_type operator()() { return (*this)[index_++]; }

  /// Calls f with each of the next n values. On a GPU that is several times as fast as n calls of the
  /// above. They are set aside first, so what f itself draws comes after them.
  THRAND_DETAIL_ANY_SPACE
  template <class F>
  THRAND_DETAIL_INLINE void for_each(std::int64_t n, F&& f) {
    if (n <= 0) return;
    using detail::reader_of;
    const std::int64_t first = index_;
    auto read = reader_of(*this, detail::consecutive{first, n});
    discard(n);
    for (std::int64_t k = 0; k < n; ++k) f(read(static_cast<std::uint32_t>(k), first + k));
  }

  /// Skips the next n values, without computing them.
  template <detail::integer Count>
  THRAND_DETAIL_INLINE void discard(Count n) {
    const auto count = static_cast<std::int64_t>(n);
    detail::require(count >= 0, "thrand::sobol_draws::discard: the count is negative");
    index_ = detail::skip_within(dimensions_, index_, count, past_end);
  }

  /// The value in dimension i, from 0. It does not depend on what was drawn, and draws nothing.
  template <detail::integer Index>
  [[nodiscard]] THRAND_DETAIL_INLINE result_type operator[](Index i) const {
    if (static_cast<std::uint64_t>(i) >= dimensions_) [[unlikely]] {
      detail::require(false, past_end);
      return detail::invalid_value<result_type>();
    }
    const auto dimension = static_cast<std::uint32_t>(i);
    return value_of(scramble_(dimension, detail::sobol_digits(code_, dimension)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE Dist distribution() const { return dist_; }

  /// The dimension of the next value.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t index() const { return index_; }

 private:
  static constexpr const char* past_end =
      "thrand::sobol: a point has no more values than its dimensions";

  template <class, class>
  friend struct detail::draws_of_point;

  THRAND_DETAIL_INLINE sobol_draws(const detail::linear_scrambler& scramble, const Dist& dist,
                                   std::int64_t point, std::int64_t dimensions)
      : scramble_{scramble},
        dist_{dist},
        code_{detail::gray_code(static_cast<std::uint32_t>(point))},
        dimensions_{static_cast<std::uint32_t>(dimensions)} {}

  [[nodiscard]] THRAND_DETAIL_INLINE result_type value_of(std::uint32_t digits) const {
    return dist_.from_unit(detail::unit_cell{digits});
  }

#ifdef __CUDA_ARCH__
  template <class Order>
  struct reader {
    sobol_draws point;
    detail::warp_reader<Order> shared;

    __device__ __forceinline__ reader(const sobol_draws& of, const Order& order)
        : point{of}, shared{of.scramble_, of.code_, order, order.end() <= of.dimensions_} {}

    __device__ __forceinline__ result_type operator()(std::uint32_t k, std::int64_t i) {
      return shared.is_together() ? point.value_of(shared.digits(k)) : alone(point, i);
    }

    __device__ __attribute__((noinline)) static result_type alone(sobol_draws of, std::int64_t i) {
      return of[i];
    }
  };

  template <class Order>
  __device__ __forceinline__ friend reader<Order> reader_of(const sobol_draws& self,
                                                            const Order& order) {
    return {self, order};
  }
#endif

  detail::linear_scrambler scramble_;
  Dist dist_;
  std::uint32_t code_, dimensions_;
  std::int64_t index_ = 0;
};

}  // namespace thrand
