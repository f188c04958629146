// Checks of all of a graph's offsets and edges.
#pragma once

#include <thrand/detail/sampling/segmented_output.hpp>
#include <thrand/graph/csr_view.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

// The complaint of checked_reads.hpp, for code that has a survey.
struct note_in {
  survey* found;

  THRAND_INLINE void operator()(input_fault fault, std::int64_t index) const {
    found->note(fault, index);
  }

  THRAND_INLINE void operator()(const survey& more) const {
    const input_status verdict = more.verdict();
    if (!verdict.ok()) found->note(verdict.fault, verdict.index);
  }
};

template <class View>
struct survey_vertex {
  View g;

  THRAND_INLINE survey operator()(std::int64_t i) const {
    const survey found = survey_offset<decltype(g.offsets())>{g.offsets(), g.edges()}(i);
    const std::int64_t offset = g.offsets()[i];
    const bool misses = (i == 0 && offset != 0) || (i == g.vertices() && offset != g.edges());
    return found + survey::of(misses ? input_fault::offsets_miss_edges : input_fault::none, i);
  }
};

// Follows no offset, so bad ones do no harm.
template <class View>
struct survey_edge {
  View g;

  THRAND_INLINE survey operator()(std::int64_t i) const {
    const auto* const targets = g.targets();
    if (!g.has_vertex(targets[i])) return survey::of(input_fault::edge_out_of_range, i);
    if (g.is_sorted() && i != 0 && targets[i] < targets[i - 1]) {
      const auto v = first_not(g.vertices(), [&](std::int64_t u) { return g.offsets()[u] < i; });
      if (g.offsets()[v] != i) return survey::of(input_fault::targets_unsorted, i);
    }
    if constexpr (!std::is_void_v<typename View::weight_type>) {
      using checked = weight<typename View::weight_type>;
      if (g.weights() != nullptr) return survey::of(checked{g.weights()[i]}.fault(), i);
    }
    return {};
  }
};

template <class Look>
struct note_if_no_fault {
  Look look;
  const survey* before;
  survey* found;

  THRAND_INLINE void operator()(std::int64_t i) const {
    if (before->verdict().ok()) note_in{found}(look(i));
  }
};

// Puts a view's claim to be sorted to the test, along with its offsets and targets. Unless a fault
// is noted, the view that is returned may be searched.
template <class View>
View prove_order(const exec_policy& exec, const View& g, scalar<survey>& found) {
  const auto bare =
      graph::csr_view{g.vertices(), g.edges(), g.offsets(), g.targets()}.assume_sorted();
  using bare_view = std::remove_const_t<decltype(bare)>;
  // Bad offsets would make good targets look unsorted, so they come first.
  const auto look = [&]<class Look>(const Look& at, std::int64_t n) {
    const scalar<survey> before{found, exec};
    detail::for_each_index(exec, n, note_if_no_fault<Look>{at, before.data(), found.data()});
  };
  look(survey_vertex<bare_view>{bare}, g.vertices() + 1);
  look(survey_edge<bare_view>{bare}, g.edges());
  return view_facts::with_order(g);
}

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
