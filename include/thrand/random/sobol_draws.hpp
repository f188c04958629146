#pragma once

#include <thrand/detail/iterators/sobol/coordinate.hpp>
#include <thrand/detail/iterators/sobol/inversion.hpp>
#include <thrand/detail/sequence/reader.hpp>

#ifdef __CUDA_ARCH__
#include <thrand/detail/iterators/sobol/cuda/warp_reader.hpp>
#endif

#include <cstdint>
#include <type_traits>

namespace thrand {
namespace detail {

template <class Key, class Dist>
struct draws_of_point;

}  // namespace detail

/// The coordinates of one Sobol point under `linear_scramble{key}`, each turned into a value of the
/// distribution. It is used as `draws` is. It is an error to take more values than `dimensions`.
template <distribution Dist>
class sobol_draws {
  using checked = std::bool_constant<detail::check_invertible<Dist>()>;

 public:
  using result_type = typename Dist::result_type;

  template <class Engine>
  THRAND_DETAIL_INLINE sobol_draws(const basic_key<Engine>& k, const Dist& dist, std::int64_t point,
                                   std::int64_t dimensions)
      : sobol_draws{detail::linear_scrambler{k}, dist, point, dimensions} {
    const bool exists = detail::accepts(point >> 32 == 0 ? nullptr : THRAND_DETAIL_NO_POINT);
    if (!exists || !detail::accepts_dimensions(dimensions) || !detail::accepts_inverse(dist)) {
      dimensions_ = 0;
    }
  }

  THRAND_DETAIL_INLINE result_type operator()() { return (*this)[index_++]; }

  /// Calls f with each of the next n values. On a GPU that is several times as fast as n calls of
  /// the above. They are set aside first, so what f itself draws comes after them.
  THRAND_DETAIL_ANY_SPACE
  template <class F>
  THRAND_DETAIL_INLINE void for_each(std::int64_t n, F&& f) {
    if (n <= 0) return;
    using detail::with_reader;
    const sobol_draws aside = *this;
    const detail::consecutive order{index_, n};
    discard(n);
    with_reader(aside, order, [&](auto& read) { order.for_each(read, f); });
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
    return value_(scramble_(dimension, detail::sobol_digits(code_, dimension)));
  }

  [[nodiscard]] THRAND_DETAIL_INLINE Dist distribution() const { return value_.dist; }

  /// The dimension of the next value.
  [[nodiscard]] THRAND_DETAIL_INLINE std::int64_t index() const { return index_; }

 private:
  static constexpr const char* past_end =
      "thrand::sobol: a value lies outside the point: give as many dimensions as a path takes "
      "values";

  template <class, class>
  friend struct detail::draws_of_point;

  THRAND_DETAIL_INLINE sobol_draws(const detail::linear_scrambler& scramble, const Dist& dist,
                                   std::int64_t point, std::int64_t dimensions)
      : scramble_{scramble},
        value_{dist},
        code_{detail::gray_code(static_cast<std::uint32_t>(point))},
        dimensions_{static_cast<std::uint32_t>(dimensions)} {}

#ifdef __CUDA_ARCH__
  template <class Order>
  struct shared_reader : detail::warp_reader<Order> {
    static constexpr bool is_quick = true;

    detail::value_of_digits<Dist> value;

    __device__ __forceinline__ result_type operator()(std::uint32_t k, std::int64_t /*i*/) const {
      return value(this->digits(k));
    }
  };

  template <class Order, class Use>
  __device__ __forceinline__ friend void with_reader(const sobol_draws& self, const Order& order,
                                                     const Use& use) {
    shared_reader<Order> shared{
        {self.scramble_, self.code_, order, order.end() <= self.dimensions_}, self.value_};
    if (shared.is_together()) return use(shared);
    detail::plain_reader<sobol_draws> alone{self};
    use(alone);
  }
#endif

  detail::linear_scrambler scramble_;
  detail::value_of_digits<Dist> value_;
  std::uint32_t code_, dimensions_;
  std::int64_t index_ = 0;
};

}  // namespace thrand
