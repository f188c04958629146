// Writes an R-MAT graph of any size as an edge list, a slice at a time.
#include "graph_programs/command_line.hpp"
#include "graph_programs/output.hpp"
#include "graph_programs/progress.hpp"

#include <thrand/thrand.hpp>

#include <algorithm>
#include <cstdint>
#include <string>

namespace {

void generate(const programs::rmat_arguments& arguments) {
  const auto [a, b, c, d] = arguments.quadrants;
  const auto edges = thrand::graph::make_rmat_iterator<std::int64_t>(
      thrand::key{arguments.seed},
      {.scale = arguments.scale, .levels = {{a, b, c, d}}, .scramble = arguments.scramble});

  programs::output out{arguments.output};
  const thrand::exec_policy exec;
  programs::progress writing;
  constexpr std::int64_t slice = 1 << 22;
  for (std::int64_t first = 0; first < arguments.edges; first += slice) {
    writing.update(first, "edges written");
    const auto part =
        thrand::views::counted(edges + first, std::min(slice, arguments.edges - first));
    for (const auto e : thrand::to_uvector(exec, part).to_host()) {
      out.put(std::to_string(e.source), ' ');
      out.put(std::to_string(e.target), '\n');
    }
  }
  out.finish();
  writing.report("wrote " + std::to_string(arguments.edges) + " edges at scale " +
                 std::to_string(arguments.scale) + ", made on " + thrand::backend_name());
}

}  // namespace

int main(int argc, char** argv) { return programs::run(argc, argv, generate); }
