#pragma once

#include <thrand/detail/graph/edge_list.hpp>
#include <thrand/detail/graph/fixed_point_weights.hpp>
#include <thrand/detail/graph/take_weight.hpp>
#include <thrand/detail/runtime/trace.hpp>
#include <thrand/detail/sampling/with_status.hpp>
#include <thrand/graph/array_ref.hpp>

#include <cstdint>
#include <cuda/functional>
#include <type_traits>
#include <utility>

namespace thrand::detail {

template <class Offset>
struct degree_at {
  const Offset* offsets;

  THRAND_DETAIL_INLINE std::int64_t operator()(std::int64_t v) const {
    return offsets[v + 1] - offsets[v];
  }
};

struct checked_type {
  const int* types;
  first_fault* found;

  THRAND_DETAIL_INLINE std::int64_t operator()(std::int64_t i) const {
    if (types[i] < 0 || types[i] > 0xffff) found->note(input_fault::type_out_of_range, i);
    return types[i];
  }
};

}  // namespace thrand::detail

namespace thrand::graph {

struct csr_options {
  /// Adds the reverse of each edge that has none of the same time and type. It gets those, and the
  /// edge's id and weight.
  bool undirected = false;
  /// The time of each edge, in any unit. Batches then take only edges up to a seed's time.
  array_ref<const std::int64_t> times{};
  /// The type of each edge, from 0 to 65535. Batches then have a fanout for each type.
  array_ref<const int> types{};
};

}  // namespace thrand::graph

namespace thrand::graph::inline THRAND_DETAIL_BACKEND {

/// A graph that owns its arrays, which follow the stream and resource of its policy. It keeps loops
/// and parallel edges, and an edge's id is its position in the input. The edges from a vertex are
/// sorted by type, and then by time if there are times, and else by target.
template <id_type Vertex = std::int32_t, id_type Offset = std::int64_t, class Weight = void>
class csr {
  static constexpr bool can_weigh = !std::is_void_v<Weight>;

 public:
  using view_type = csr_view<Vertex, Offset, Weight>;

  /// An element of `edges` is an edge, or any pair such as views::zip(sources, targets) gives.
  /// Waits until any stream may read the graph, and throws for an end outside [0, vertices).
  template <class Edges>
  csr(const exec_policy& exec, std::int64_t vertices, Edges&& edges, csr_options options = {})
      : csr{exec} {
    scalar<detail::first_fault> found{{}, exec};
    build(exec, vertices, detail::as_view(edges), options, found);
  }

  /// With a weight for each edge, which is rounded to Weight. Throws for one that is too great for
  /// that type, or so small that it would lose more digits than others do.
  template <class Edges, detail::has_iterators Weights>
  csr(exec_policy exec, std::int64_t vertices, Edges&& edges, Weights&& weights,
      csr_options options = {})
      : csr{exec} {
    static_assert(can_weigh, "thrand::graph::csr: name the type of weights: csr<int, int, float>");
    using given = detail::element_of<Weights&>;
    static_assert(
        !std::is_integral_v<Weight> || requires(given w) { stored_weight{w}; },
        "thrand::graph::csr: this type of integer cannot hold the weights given");
    const auto input = detail::as_view(weights);
    detail::require(input.size() == detail::as_view(edges).size(),
                    "thrand::graph::csr: there must be one weight for each edge");
    weights_.resize(static_cast<std::size_t>(input.size()));
    scalar<detail::first_fault> found{{}, exec};
    const detail::take_weight<stored_weight> take{found.data()};
    detail::in_order order{exec};
    order.reads(input);
    detail::store(exec, detail::transformed(take, detail::indices{0}, input.begin()), input.size(),
                  weights_.begin());
    build(exec, vertices, detail::as_view(edges), options, found);
  }

  csr(csr&&) = default;
  csr& operator=(csr&&) = default;

  /// The offsets stand for all arrays, so they go first, as they do in an assignment.
  ~csr() { const auto first = std::move(offsets_); }

  [[nodiscard]] std::int64_t vertices() const { return std::ssize(offsets_) - 1; }
  [[nodiscard]] std::int64_t edges() const { return std::ssize(targets_); }
  [[nodiscard]] const uvector<Offset>& offsets() const { return offsets_; }
  /// These three are by position in the graph, and not by an edge's id.
  [[nodiscard]] const uvector<Vertex>& targets() const { return targets_; }
  [[nodiscard]] const uvector<Offset>& edge_ids() const { return ids_; }
  [[nodiscard]] const auto& weights() const
    requires can_weigh
  {
    return weights_;
  }

  [[nodiscard]] view_type view() const& {
    detail::require(!offsets_.empty(), "thrand::graph::csr: it has been moved from");
    const view_type arrays{vertices(), edges(), offsets_.data(), targets_.data(),
                           weights_.empty() ? nullptr : weights_.data()};
    return detail::as_built(
        detail::view_facts::with_owner(arrays.with_edge_ids(ids_.data()), owner_of(offsets_)),
        table_.sums(), {times_.data(), types_.data(), by_target_.data(), type_count_, has_times_},
        most_degree_);
  }
  void view() const&& = delete;

 private:
  using stored_weight = std::conditional_t<can_weigh, Weight, float>;

  template <class Visit>
  friend void for_each_part(const csr& self, const Visit& visit) {
    visit(self.offsets_);
  }

  explicit csr(const exec_policy& exec)
      : offsets_{exec},
        ids_{exec},
        by_target_{exec},
        targets_{exec},
        weights_{exec},
        times_{exec},
        types_{exec},
        table_{exec} {}

  template <class Edges>
  void build(exec_policy exec, std::int64_t vertices, const Edges& edges, csr_options options,
             scalar<detail::first_fault>& found) {
    static_assert(decltype(detail::has_integer_ends(edges[0]))::value,
                  "thrand::graph::csr: an edge must be two integers");
    const detail::trace_range range{"graph::csr"};
    detail::require(!options.times.is_given() || std::ssize(options.times) == edges.size(),
                    "thrand::graph::csr: there must be one time for each edge");
    detail::require(!options.types.is_given() || std::ssize(options.types) == edges.size(),
                    "thrand::graph::csr: there must be one type for each edge");
    detail::in_order order{exec};
    order.reads(edges, options.times, options.types);
    const auto greatest = [&](auto of, std::int64_t n) {
      scalar<std::int64_t> most{exec};
      detail::reduce_source_into(exec, detail::transformed(of, detail::indices{0}), n,
                                 std::int64_t{0}, cuda::maximum<>{}, most.data());
      return most.get();
    };
    const detail::given_labels labels{options.times.data(), options.types.data()};
    detail::edge_list<Vertex, Offset> list{exec, vertices, edges, labels, found.data()};
    const auto last_type =
        options.types.is_given()
            ? greatest(detail::checked_type{labels.types, found.data()}, edges.size())
            : -1;
    found.get().status().throw_if_faulty("thrand::graph::csr");
    type_count_ = static_cast<int>(last_type) + 1;
    has_times_ = options.times.is_given();

    list.arrange();
    if (options.undirected) list.add_missing_reverses();
    if (has_times_ || type_count_ != 0) by_target_ = list.arrange_by_labels();
    if (has_times_)
      times_ =
          detail::gathered<std::int64_t>(exec, thrust::device_pointer_cast(labels.times), list.ids);
    if (type_count_ != 0)
      types_ = detail::gathered<int>(exec, thrust::device_pointer_cast(labels.types), list.ids);
    offsets_ = std::move(list.offsets);
    targets_ = std::move(list.targets);
    ids_ = std::move(list.ids);
    if (!weights_.empty()) {
      weights_ = detail::gathered<stored_weight>(exec, weights_.cbegin(), ids_);
      table_.build(exec, view(), found.data());
    }
    most_degree_ = greatest(detail::degree_at<Offset>{offsets_.data()}, vertices);
    owner_of(offsets_)->set_finished();
  }

  uvector<Offset> offsets_, ids_, by_target_;
  uvector<Vertex> targets_;
  uvector<stored_weight> weights_;
  uvector<std::int64_t> times_;
  uvector<int> types_;
  detail::cumulative_weights<view_type> table_;
  std::int64_t most_degree_ = 0;
  int type_count_ = 0;
  bool has_times_ = false;
};

}  // namespace thrand::graph::inline THRAND_DETAIL_BACKEND
