// Edge weights as integer masses, whose sums do not depend on the order of adding. Each row has a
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

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

// Follows no offset, so bad ones do no harm.
template <class View>
struct edge_masses {
  View g;
  int* top_exponents;  // by vertex

  [[nodiscard]] THRAND_INLINE auto weight_of(std::int64_t i) const {
    return weight<typename View::weight_type>{g.weights()[i]};
  }

  [[nodiscard]] THRAND_INLINE auto source_of(std::int64_t i) const {
    return static_cast<typename View::vertex_type>(
        first_not(g.vertices() - 1, [&](std::int64_t v) { return g.offsets()[v + 1] <= i; }));
  }

  // A row's greatest weight gets as many bits as keep its sum below 2^63.
  THRAND_INLINE std::uint64_t operator()(std::int64_t i) const {
    const auto w = weight_of(i);
    if (!w.can_be_drawn()) return 0;
    const auto v = source_of(i);
    const auto parts = w.split();
    const auto degree =
        static_cast<std::uint64_t>(g.offsets()[v + 1]) - static_cast<std::uint64_t>(g.offsets()[v]);
    const int shift = 1 + cuda::std::bit_width(degree) + (top_exponents[v] - parts.exponent);
    const std::uint64_t digits = std::uint64_t{parts.digits} << (64 - w.width);
    return digits >> min_of(shift, 63);
  }
};

template <class View>
struct open_row {
  edge_masses<View> masses;
  survey* found;

  THRAND_INLINE void operator()(std::int64_t v) const {
    note_in{found}(survey_vertex<View>{masses.g}(v));
    if (v < masses.g.vertices()) masses.top_exponents[v] = survey::no_exponent;
  }
};

template <class View>
struct scale_row {
  edge_masses<View> masses;
  survey* found;

  THRAND_INLINE void operator()(std::int64_t i) const {
    const auto w = masses.weight_of(i);
    if (!w.can_be_drawn()) return found->note(w.fault(), i);
    cuda::atomic_ref<int, cuda::thread_scope_device>{masses.top_exponents[masses.source_of(i)]}
        .fetch_max(w.split().exponent, cuda::std::memory_order_relaxed);
  }
};

template <class View>
struct is_drawable {
  edge_masses<View> masses;

  THRAND_INLINE std::int64_t operator()(std::int64_t i) const {
    return masses.weight_of(i).can_be_drawn() ? 1 : 0;
  }
};

// Owns a graph's weight_sums.
template <class View>
class mass_table {
  using offset = typename View::offset_type;

 public:
  explicit mass_table(const exec_policy& exec) : mass_{exec}, drawable_{exec} {}

  // Bad offsets and weights are noted. Such a weight counts as zero.
  void build(const exec_policy& exec, const View& g, survey* found) {
    require(has_weights(g), "thrand::graph: this graph has no weights");
    if constexpr (!std::is_void_v<typename View::weight_type>) {
      uvector<int> tops(static_cast<std::size_t>(g.vertices()), exec);
      const edge_masses<View> masses{g, tops.data()};
      detail::for_each_index(exec, g.vertices() + 1, open_row<View>{masses, found});
      detail::for_each_index(exec, g.edges(), scale_row<View>{masses, found});
      const auto add_up = [&]<class F>(const F& f, auto& sums) {
        sums.resize(static_cast<std::size_t>(g.edges() + 1));
        detail::running_sums(exec, g.edges() + 1, size_of_previous<F>{f}, sums.data());
      };
      add_up(masses, mass_);
      add_up(is_drawable<View>{masses}, drawable_);
    }
  }

  // The graph as a sampler wants it: with sums, which are built if it has none, or without.
  [[nodiscard]] View prepare(const exec_policy& exec, const View& g, bool weighted, survey* found) {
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
  friend void for_each_part(const mass_table& self, const Visit& visit) {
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

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
