// Edge weights in fixed point, whose sums do not depend on the order of adding. Each row has a
// scale of its own, so light rows are as accurate as heavy ones.
#pragma once

#include <thrand/detail/graph/check_graph.hpp>
#include <thrand/detail/sampling/first_fault.hpp>
#include <thrand/detail/sampling/segmented_output.hpp>
#include <thrand/graph/csr_view.hpp>

#include <cstddef>
#include <cstdint>
#include <cuda/atomic>
#include <cuda/std/bit>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// A row's greatest weight gets as many bits as keep its sum below 2^63.
template <class Number>
THRAND_DETAIL_INLINE std::uint64_t fixed_mass(weight<Number> w, int top_exponent,
                                              std::uint64_t degree) {
  if (!w.can_be_drawn()) return 0;
  const auto parts = w.split();
  const int shift = 1 + cuda::std::bit_width(degree) + (top_exponent - parts.exponent);
  return std::uint64_t{parts.digits} << (64 - w.width) >> min_of(shift, 63);
}

// Follows no offset, so bad ones do no harm.
template <class View>
struct fixed_point_weights {
  View g;
  int* top_exponents;  // by vertex

  [[nodiscard]] THRAND_DETAIL_INLINE auto weight_of(std::int64_t i) const {
    return weight<typename View::weight_type>{g.weights()[i]};
  }

  [[nodiscard]] THRAND_DETAIL_INLINE auto source_of(std::int64_t i) const {
    return static_cast<typename View::vertex_type>(
        partition_point(g.vertices() - 1, [&](std::int64_t v) { return g.offsets()[v + 1] <= i; }));
  }

  THRAND_DETAIL_INLINE std::uint64_t operator()(std::int64_t i) const {
    const auto v = source_of(i);
    const auto degree =
        static_cast<std::uint64_t>(g.offsets()[v + 1]) - static_cast<std::uint64_t>(g.offsets()[v]);
    return fixed_mass(weight_of(i), top_exponents[v], degree);
  }
};

template <class View>
struct open_row {
  fixed_point_weights<View> weights;
  first_fault* found;

  THRAND_DETAIL_INLINE void operator()(std::int64_t v) const {
    note_in{found}(check_vertex<View>{weights.g}(v));
    if (v < weights.g.vertices()) weights.top_exponents[v] = no_exponent;
  }
};

template <class View>
struct scale_row {
  fixed_point_weights<View> weights;
  first_fault* found;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    const auto w = weights.weight_of(i);
    if (!w.can_be_drawn()) return found->note(w.fault(), i);
    cuda::atomic_ref<int, cuda::thread_scope_device>{weights.top_exponents[weights.source_of(i)]}
        .fetch_max(w.split().exponent, cuda::std::memory_order_relaxed);
  }
};

template <class View>
struct is_drawable {
  fixed_point_weights<View> weights;

  THRAND_DETAIL_INLINE std::int64_t operator()(std::int64_t i) const {
    return weights.weight_of(i).can_be_drawn() ? 1 : 0;
  }
};

// Owns a graph's weight_sums.
template <class View>
class cumulative_weights {
  using offset = typename View::offset_type;

 public:
  explicit cumulative_weights(const exec_policy& exec) : mass_{exec}, drawable_{exec} {}

  // Bad offsets and weights are noted. Such a weight counts as zero.
  void build(const exec_policy& exec, const View& g, first_fault* found) {
    require(has_weights(g), "thrand::graph: this graph has no weights");
    if constexpr (!std::is_void_v<typename View::weight_type>) {
      uvector<int> tops(static_cast<std::size_t>(g.vertices()), exec);
      const fixed_point_weights<View> weights{g, tops.data()};
      detail::for_each_index(exec, g.vertices() + 1, open_row<View>{weights, found});
      detail::for_each_index(exec, g.edges(), scale_row<View>{weights, found});
      const auto add_up = [&]<class F>(const F& f, auto& sums) {
        sums.resize(static_cast<std::size_t>(g.edges() + 1));
        detail::running_sums(exec, g.edges() + 1, size_of_previous<F>{f}, sums.data());
      };
      add_up(weights, mass_);
      add_up(is_drawable<View>{weights}, drawable_);
    }
  }

  // The graph as a sampler wants it: with sums, which are built if it has none, or without.
  [[nodiscard]] View prepare(const exec_policy& exec, const View& g, bool weighted,
                             first_fault* found) {
    if (weighted && view_sums::of(g).mass != nullptr) return g;
    if (weighted) build(exec, g, found);
    return view_sums::with(g, sums());
  }

  [[nodiscard]] weight_sums<offset> sums() const {
    if (mass_.empty()) return {};
    return {mass_.data(), drawable_.data()};
  }

  // The host has waited for the sums.
  void set_finished() {
    if (mass_.empty()) return;
    owner_of(mass_)->set_finished();
    owner_of(drawable_)->set_finished();
  }

 private:
  template <class Visit>
  friend void for_each_part(const cumulative_weights& self, const Visit& visit) {
    visit(self.mass_);
    visit(self.drawable_);
  }

  static bool has_weights(const View& g) {
    return !std::is_void_v<typename View::weight_type> &&
           (g.weights() != nullptr || g.edges() == 0);
  }

  uvector<std::uint64_t> mass_;
  uvector<offset> drawable_;
};

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
