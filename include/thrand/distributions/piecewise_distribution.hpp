#pragma once

#include <thrand/detail/distributions/variates.hpp>
#include <thrand/distributions/alias_distribution.hpp>

#include <cuda/std/limits>

namespace thrand::inline THRAND_DETAIL_BACKEND {

template <detail::real T, bool Linear>
class basic_piecewise;

/// A view of a piecewise_constant or a piecewise_linear, which only the device can draw from. An
/// alias table picks an interval. If the density is linear, it also picks one of the two triangles
/// that make it up.
template <detail::real T, bool Linear>
class piecewise_distribution : public sampler_base<piecewise_distribution<T, Linear>, T> {
 public:
  using system = thrust::device_system_tag;

  piecewise_distribution() = default;

  template <class Generator>
  THRAND_DETAIL_INLINE T sample(Generator& generator) const {
    using detail::add, detail::div, detail::sub;
    const int piece = pieces_(generator);
    const T* const ends = boundaries_ + (Linear ? piece / 2 : piece);
    // How far to go from the left end, or if it is negative from the right.
    T share{};
    if constexpr (Linear) {
      // 1 - sqrt(1 - u) from the triangle's peak, without the cancellation.
      const T u = detail::next_unit<T>(generator);
      share = div(piece % 2 == 0 ? u : -u, add(detail::sqrt(sub(T{1}, u)), T{1}));
    } else {
      share = detail::next_centred<T>(generator);
    }
    const T x = detail::fma(sub(ends[1], ends[0]), share, share > 0 ? ends[0] : ends[1]);
    return detail::clamp(x, ends[0], detail::larger(ends[0], before(ends[1])));
  }

 private:
  friend class basic_piecewise<T, Linear>;

  template <class Visit>
  friend void for_each_part(const piecewise_distribution& self, const Visit& visit) {
    visit(self.pieces_);
    visit(self.owner_);
  }

  piecewise_distribution(const alias_distribution<int>& pieces, const T* boundaries,
                         detail::owner* keeper)
      : pieces_{pieces}, boundaries_{boundaries}, owner_{keeper} {}

  // The greatest number below x. Subnormal ones are left out, since some builds flush them.
  THRAND_DETAIL_INLINE static T before(T x) {
    if (detail::is_zero(x)) return -cuda::std::numeric_limits<T>::min();
    const auto bits = detail::to_bits(x);
    return detail::from_bits(x > 0 ? bits - 1 : bits + 1);
  }

  alias_distribution<int> pieces_;
  const T* boundaries_ = nullptr;
  detail::owner* owner_ = nullptr;
};

}  // namespace thrand::inline THRAND_DETAIL_BACKEND
