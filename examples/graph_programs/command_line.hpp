// The arguments of the programs. They are parsed in a file of their own, which nvcc need not
// compile.
#pragma once

#include "graph_file.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace programs {

struct common_arguments {
  std::uint64_t seed = 0;
  std::string output;
};

struct graph_arguments : common_arguments {
  std::optional<std::string> file;
  read_options read;
  bool pinned = false;
};

struct neighbor_arguments : graph_arguments {
  std::vector<std::string> vertices{"all"};
  std::vector<int> fanouts{15, 10, 5};
  bool replace = false, disjoint = false, blocks = false, most_recent = false;
  std::vector<std::string> until;
  std::vector<std::pair<std::string, std::vector<int>>> type_fanouts;
  std::vector<std::vector<std::string>> links;  // two ids each
  int negatives = 0;
};

struct walk_arguments : graph_arguments {
  std::int64_t length = 80, walks_per_vertex = 1;
  double p = 1, q = 1, restart = 0;
};

struct rmat_arguments : common_arguments {
  int scale = 10;
  std::int64_t edges = 16384;
  std::array<double, 4> quadrants{0.57, 0.19, 0.19, 0.05};
  bool scramble = false;
};

// Each parses the command line and calls `work`. It prints any error, and returns the exit status.
int run(int argc, char** argv, void (*work)(const neighbor_arguments&));
int run(int argc, char** argv, void (*work)(const walk_arguments&));
int run(int argc, char** argv, void (*work)(const rmat_arguments&));

}  // namespace programs
