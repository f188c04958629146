// The class GraphCall of _native.pyi.
#include "lender.hpp"

#include <nanobind/stl/vector.h>

#include <algorithm>
#include <deque>
#include <utility>
#include <vector>

namespace thrand::python {
namespace {

using integers = std::vector<std::int64_t>;

class graph_call {
 public:
  graph_call(int gpu, std::uintptr_t stream, nb::object lend)
      : lend_{std::move(lend)},
        memory_{lend_, gpu},
        context_{memory_.context(stream)},
        on_{gpu >= 0 ? library::gpu() : library::cpu()} {}
  graph_call(const graph_call&) = delete;
  graph_call& operator=(const graph_call&) = delete;
  ~graph_call() = default;

  nb::tuple build(std::int64_t vertices, nb::handle arrays, bool undirected) {
    const thrand_edges edges{vertices,          array(arrays[0]), array(arrays[1]),
                             array(arrays[2]),  array(arrays[3]), array(arrays[4]),
                             undirected ? 1 : 0};
    run(on_.build_graph, &edges, &graph_);
    integers all{graph_.bytes, graph_.vertices, graph_.edges};
    all.insert(all.end(), std::begin(graph_.facts), std::end(graph_.facts));
    return nb::make_tuple(memory_.owners.at(graph_.data)[1], all);
  }

  void set_graph(std::uintptr_t address, const integers& all) {
    graph_ = {pointer_to(address), all.at(0), all.at(1), all.at(2), {}};
    for (std::size_t i = 3; std::int64_t& fact : graph_.facts) fact = all.at(i++);
  }

  void set_options(std::vector<std::int32_t> fanouts, int hops, int types,
                   const std::vector<bool>& flags, nb::handle times) {
    fanouts_ = std::move(fanouts);
    const auto flag = [&](std::size_t i) { return flags.at(i) ? 1 : 0; };
    options_ = {fanouts_.data(), hops,    types,   flag(0),     flag(1),
                flag(2),         flag(3), flag(4), array(times)};
  }

  nb::list neighbors(nb::handle key, nb::handle seeds) {
    thrand_batch batch{};
    run(on_.sample_neighbors, key_of(key), &graph_, array(seeds), &options_, &batch);
    return list_of(batch);
  }

  nb::list blocks(nb::handle key, nb::handle seeds) {
    std::vector<thrand_batch> all(options_.hops);
    run(on_.sample_blocks, key_of(key), &graph_, array(seeds), &options_, all.data());
    nb::list lists;
    for (const thrand_batch& block : all) lists.append(list_of(block));
    return lists;
  }

  nb::list links(nb::handle key, nb::handle arrays, int negatives, int corrupt,
                 const integers& sources, const integers& targets, bool hide) {
    const auto range = [](const integers& ends) {
      return ends.size() == 2 ? ends.data() : nullptr;
    };
    const thrand_links given{array(arrays[0]), array(arrays[1]), negatives,        corrupt,
                             range(sources),   range(targets),   array(arrays[2]), hide ? 0 : 1};
    thrand_batch batch{};
    run(on_.sample_links, key_of(key), &graph_, &given, &options_, &batch);
    return list_of(batch);
  }

  void walks(nb::handle key, nb::handle starts, bool weighted, double restart, double p, double q,
             std::int64_t first_walk, nb::handle out) {
    const thrand_walk_options options{weighted ? 1 : 0, restart, p, q, first_walk};
    run(on_.random_walks, key_of(key), &graph_, array(starts), &options, array(out));
  }

 private:
  const thrand_array* array(nb::handle described) {
    return described.is_none() ? nullptr : read_array(described, arrays_.emplace_back());
  }

  template <class Function, class... Argument>
  void run(Function function, Argument... arguments) {
    const thrand_status status = without_gil([&] { return function(&context_, arguments...); });
    if (memory_.failure) std::rethrow_exception(memory_.failure);
    raise_unless_ok(on_, status);
  }

  [[nodiscard]] nb::list list_of(const thrand_batch& b) const {
    nb::list parts;
    for (const thrand_indices part :
         {b.vertices, b.sources, b.targets, b.edge_ids, b.vertex_offsets, b.edge_offsets,
          b.seed_numbers, b.subgraphs}) {
      parts.append(part.size == 0 ? nb::object{nb::none()}
                                  : nb::make_tuple(memory_.owners.at(part.data)[1], part.size));
    }
    parts.append(b.outputs);
    return parts;
  }

  nb::object lend_;
  lender memory_;
  thrand_context context_;
  const library& on_;
  std::deque<held_array> arrays_;
  thrand_graph graph_{};
  std::vector<std::int32_t> fanouts_;
  thrand_neighbor_options options_{};
};

}  // namespace

void define_graphs(nb::module_& module) {
  nb::class_<graph_call>(module, "GraphCall")
      .def(nb::init<int, std::uintptr_t, nb::object>())
      .def("build", &graph_call::build)
      .def("set_graph", &graph_call::set_graph)
      .def("set_options", &graph_call::set_options, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
           nb::arg().none())
      .def("neighbors", &graph_call::neighbors)
      .def("blocks", &graph_call::blocks)
      .def("links", &graph_call::links)
      .def("walks", &graph_call::walks);
}

}  // namespace thrand::python
