// Checks of all of a graph's offsets and edges.
#pragma once

#include <thrand/detail/sampling/segmented_output.hpp>
#include <thrand/graph/csr_view.hpp>

#include <cstdint>
#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

// The complaint of checked_reads.hpp, for code that has a first_fault.
struct note_in {
  first_fault* found;

  THRAND_DETAIL_INLINE void operator()(input_fault fault, std::int64_t index) const {
    found->note(fault, index);
  }

  THRAND_DETAIL_INLINE void operator()(const first_fault& more) const {
    const input_status outcome = more.status();
    if (!outcome.ok()) found->note(outcome.fault, outcome.index);
  }
};

template <class View>
struct check_vertex {
  View g;

  THRAND_DETAIL_INLINE first_fault operator()(std::int64_t i) const {
    const first_fault found = check_offset<decltype(g.offsets())>{g.offsets(), g.edges()}(i);
    const std::int64_t offset = g.offsets()[i];
    const bool misses = (i == 0 && offset != 0) || (i == g.vertices() && offset != g.edges());
    return found + first_fault::of(misses ? input_fault::offsets_miss_edges : input_fault::none, i);
  }
};

// Follows no offset, so bad ones do no harm.
template <class View>
struct check_edge {
  View g;

  THRAND_DETAIL_INLINE first_fault operator()(std::int64_t i) const {
    const auto* const targets = g.targets();
    if (!g.has_vertex(targets[i])) return first_fault::of(input_fault::edge_out_of_range, i);
    if (g.is_sorted() && i != 0 && targets[i] < targets[i - 1]) {
      const auto v =
          partition_point(g.vertices(), [&](std::int64_t u) { return g.offsets()[u] < i; });
      if (g.offsets()[v] != i) return first_fault::of(input_fault::targets_unsorted, i);
    }
    if constexpr (!std::is_void_v<typename View::weight_type>) {
      using checked = weight<typename View::weight_type>;
      if (g.weights() != nullptr) return first_fault::of(checked{g.weights()[i]}.fault(), i);
    }
    return {};
  }
};

template <class Look>
struct note_if_no_fault {
  Look look;
  const first_fault* before;
  first_fault* found;

  THRAND_DETAIL_INLINE void operator()(std::int64_t i) const {
    if (before->status().ok()) note_in{found}(look(i));
  }
};

// Puts a view's claim to be sorted to the test, along with its offsets and targets. Unless a fault
// is noted, the view that is returned may be searched.
template <class View>
View prove_order(const exec_policy& exec, const View& g, scalar<first_fault>& found) {
  const auto bare =
      graph::csr_view{g.vertices(), g.edges(), g.offsets(), g.targets()}.assume_sorted();
  using bare_view = std::remove_const_t<decltype(bare)>;
  // Bad offsets would make good targets look unsorted, so they come first.
  const auto look = [&]<class Look>(const Look& at, std::int64_t n) {
    const scalar<first_fault> before{found, exec};
    detail::for_each_index(exec, n, note_if_no_fault<Look>{at, before.data(), found.data()});
  };
  look(check_vertex<bare_view>{bare}, g.vertices() + 1);
  look(check_edge<bare_view>{bare}, g.edges());
  return view_facts::with_order(g);
}

// For a csr, or a view that claims to be sorted. It waits if there is a claim to test.
template <class View>
View searchable(const exec_policy& exec, const View& g, const char* caller) {
  if (view_facts::can_search(g)) return g;
  scalar<first_fault> found{{}, exec};
  const View proven = detail::prove_order(exec, g, found);
  found.get().status().throw_if_faulty(caller);
  return proven;
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
