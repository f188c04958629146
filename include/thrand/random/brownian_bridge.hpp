#pragma once

#include <thrand/detail/sequence/bridge_tree.hpp>
#include <thrand/detail/sequence/reader.hpp>
#include <thrand/distributions/normal.hpp>

namespace thrand {
namespace detail {

template <class Normals>
concept yields_normals = real<typename Normals::result_type> && requires(Normals& values) {
  { values.distribution() } -> std::same_as<normal<typename Normals::result_type>>;
};

template <class Normals>
THRAND_HOST_DEVICE constexpr bool check_normals() {
  constexpr bool are_normals = yields_normals<Normals>;  // a concept would add a screen of notes
  static_assert(are_normals,
                "thrand: a Brownian bridge needs draws or Sobol points of normal<float> or "
                "normal<double>, which are not a bridge already");
  static_assert(!std::is_const_v<Normals>,
                "thrand: a Brownian bridge takes values from its normals, so they cannot be const");
  return are_normals && !std::is_const_v<Normals>;
}

THRAND_DETAIL_INLINE bool accepts_steps(std::int64_t steps) {
  return accepts(steps >= 1 && steps <= 1 << bridge_levels
                     ? nullptr
                     : "thrand::brownian_bridge: the number of steps must be from 1 to 65536");
}

}  // namespace detail

/// Takes the next `steps` values of a `draws` or a `sobol_draws` of normals, and yields as many
/// other ones: the steps of a path, in order of time. Those are independent, and have the same
/// distribution. The first value that it takes decides where the path ends, and each later one adds
/// finer detail.
///
/// It is used as `draws` is. It is an error to take more values than `steps`.
template <class Normals>
class brownian_bridge {
  using checked = std::bool_constant<detail::check_normals<Normals>()>;

 public:
  using result_type = typename Normals::result_type;

  THRAND_DETAIL_INLINE brownian_bridge(Normals& normals, std::int64_t steps)
      : normals_{normals},
        steps_{detail::accepts_steps(steps) ? static_cast<std::uint32_t>(steps) : 0} {
    if constexpr (checked::value) normals.discard(steps_);
  }

  THRAND_DETAIL_INLINE brownian_bridge(Normals&& normals, std::int64_t steps)
      : brownian_bridge{normals, steps} {}

  THRAND_DETAIL_INLINE result_type operator()() {
    detail::plain_reader<Normals> read{normals_};
    return walk_.step(index_++, later_, read);
  }

  /// Calls f with each of the next n steps, which is faster than n calls of the above. They are set
  /// aside first, so what f itself draws comes after them.
  THRAND_DETAIL_ANY_SPACE
  template <class F>
  THRAND_DETAIL_INLINE void for_each(std::int64_t n, F&& f) {
    if (n <= 0) return;
    using detail::with_reader;
    const auto from = static_cast<std::uint32_t>(detail::min_of<std::int64_t>(index_, steps_));
    const detail::bridge_tree tree{normals_.index(), steps_, from, n};
    discard(n);
    with_reader(normals_, tree, walk_with<F>{*this, tree, f});
  }

  /// Skips the next n steps.
  template <detail::integer Count>
  THRAND_DETAIL_INLINE void discard(Count n) {
    const auto count = static_cast<std::int64_t>(n);
    detail::require(count >= 0, "thrand::brownian_bridge::discard: the count is negative");
    index_ = detail::skip_within(steps_, index_, count, THRAND_DETAIL_NO_STEP);
  }

  /// Step i, from 0. It does not depend on what was drawn, and draws nothing.
  template <detail::integer Index>
  [[nodiscard]] THRAND_DETAIL_INLINE result_type operator[](Index i) const {
    detail::plain_reader<Normals> read{normals_};
    result_type later[detail::bridge_levels];
    return walk_over({normals_.index(), steps_}).step(static_cast<std::int64_t>(i), later, read);
  }

 private:
  // NVRTC refuses a generic lambda.
  template <class F>
  struct walk_with {
    const brownian_bridge& self;
    const detail::bridge_tree& tree;
    F& f;

    THRAND_DETAIL_ANY_SPACE
    template <class Read>
    THRAND_DETAIL_INLINE void operator()(Read& read) const {
      self.walk_over(tree).for_each(read, f);
    }
  };

  [[nodiscard]] THRAND_DETAIL_INLINE detail::bridge_walk<result_type> walk_over(
      const detail::bridge_tree& tree) const {
    return {tree, normals_.distribution().mean()};
  }

  Normals normals_;
  std::uint32_t steps_;
  std::int64_t index_ = 0;
  detail::bridge_walk<result_type> walk_ = walk_over({normals_.index(), steps_});
  result_type later_[detail::bridge_levels]{};
};

}  // namespace thrand
