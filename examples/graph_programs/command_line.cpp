#include "command_line.hpp"

#include "text.hpp"

#include <CLI/CLI.hpp>

#include <cmath>
#include <filesystem>
#include <iostream>
#include <limits>
#include <sstream>

namespace programs {
namespace {

// CLI11's own conversion would take 010 for eight, and -1 for a large unsigned number.
template <class T>
T checked(const std::string& option, const std::string& text, T least, T most) {
  const auto x = number_in<T>(text);
  if (x && *x >= least && *x <= most) return *x;
  std::ostringstream cause;
  cause << shown(text) << " is not a " << (std::is_integral_v<T> ? "whole " : "") << "number ";
  if (std::is_floating_point_v<T> && least == std::numeric_limits<T>::denorm_min()) {
    cause << "above 0";
  } else {
    cause << "from " << least << " to " << most;
  }
  throw CLI::ValidationError{option, cause.str()};
}

void take_columns(const fields& columns, read_options& to) {
  if (columns.size() != 2 && columns.size() != 3) {
    throw CLI::ValidationError{"--columns", "name the source, the target and perhaps the weight"};
  }
  for (const std::string& column : columns) {
    if (column.empty() || is_integer(column)) {
      checked("--columns", column, 1, std::numeric_limits<int>::max());
    }
  }
  to.columns = columns;
}

fields items_of(const std::string& option, const std::string& text) {
  fields items;
  if (!split(text, ",", items))
    throw CLI::ValidationError{option, "a quote does not end where its item does"};
  return items;
}

std::vector<int> fanouts_of(const std::string& option, const fields& counts) {
  std::vector<int> fanouts;
  for (const auto& k : counts)
    fanouts.push_back(checked(option, k, -1, std::numeric_limits<int>::max()));
  return fanouts;
}

class command : public CLI::App {
 public:
  command(const std::string& name, const std::string& purpose, common_arguments& to)
      : App{purpose, name} {
    number("--seed", to.seed, 0, std::numeric_limits<std::uint64_t>::max(),
           "The same seed gives the same output on every GPU and CPU");
    add_option("-o,--output", to.output, "Write here, and not to standard output")
        ->type_name("FILE")
        ->check([](const std::string& path) {
          return path.empty() || path.starts_with("--") ? "the name of the file is missing" : "";
        });
  }

  template <class T>
  void number(const std::string& name, T& to, std::type_identity_t<T> least,
              std::type_identity_t<T> most, const std::string& help) {
    const auto take = [=, &to](const std::string& text) { to = checked(name, text, least, most); };
    std::ostringstream usual;
    usual << to;
    add_option_function<std::string>(name, take, help)
        ->type_name(std::is_integral_v<T> ? "N" : "X")
        ->default_str(usual.str());
  }

  template <class Take>
  CLI::Option* list(const std::string& name, Take take, const std::string& help) {
    const auto take_all = [=](const std::string& text) { take(items_of(name, text)); };
    return add_option_function<std::string>(name, take_all, help);
  }

  // An option that may be given many times, with one value each.
  template <class Take>
  CLI::Option* repeated(const std::string& name, Take take, const std::string& help) {
    const auto take_all = [=](const fields& texts) { std::ranges::for_each(texts, take); };
    return add_option_function<fields>(name, take_all, help)->allow_extra_args(false);
  }

  CLI::Option* column(const std::string& name, std::string& to, const std::string& help) {
    const auto take = [=, &to](const std::string& text) {
      if (text.empty() || is_integer(text)) checked(name, text, 1, std::numeric_limits<int>::max());
      if (text.starts_with("--")) throw CLI::ValidationError{name, "the column is missing"};
      to = text;
    };
    return add_option_function<std::string>(name, take, help)->type_name("COLUMN");
  }

  void graph_options(graph_arguments& to) {
    add_option_function<std::string>(
        "FILE", [&](const std::string& path) { to.file = path; },
        "An edge list (SNAP, KONECT, CSV, TSV), a Matrix Market file or a DIMACS file, perhaps "
        "gzipped, of up to 2^31 - 1 vertices; - is standard input. Without one, a small R-MAT "
        "graph")
        ->type_name("");
    add_flag("--weighted", to.read.weighted,
             "Draw in proportion to the weights: the third column, or the one titled weight");
    auto* const undirected = add_flag_callback(
        "--undirected", [&] { to.read.undirected = true; },
        "Add the reverse of each edge that has none");
    add_flag_callback(
        "--directed", [&] { to.read.undirected = false; },
        "Add no reverse edges, unless the file declares itself undirected")
        ->excludes(undirected);
    list(
        "--columns", [&](const fields& columns) { take_columns(columns, to.read); },
        "The columns of an edge list, by title or by number from 1. A third implies --weighted")
        ->type_name("SOURCE,TARGET[,WEIGHT]");
    add_flag("--bipartite", to.read.bipartite,
             "Sources and targets are two sets of vertices, printed as left:ID and right:ID");
    add_option("--separator", to.read.separator, "What stands between the fields of an edge list")
        ->type_name("TEXT|tab|space")
        ->transform([](const std::string& text) -> std::string {
          if (text.empty() || text.starts_with("--") || text.find('"') != std::string::npos) {
            throw CLI::ValidationError{shown(text) + " cannot separate fields"};
          }
          return text == "tab" || text == "\\t" ? "\t" : text == "space" ? " " : text;
        });
    add_flag_callback(
        "--no-comments", [&] { to.read.comments = false; },
        "A line that starts with #, % or // is a row like any other");
    add_flag("--pinned", to.pinned,
             "Keep the graph in host memory, if it is too large for the GPU");
    add_flag("--names", to.read.names, "Let ids that are integers mix with names");
    auto* const header =
        add_flag_callback("--header", [&] { to.read.header = true; }, "The first row is a header");
    add_flag_callback(
        "--no-header", [&] { to.read.header = false; }, "The first row is an edge")
        ->excludes(header);
    callback([&] {
      to.read.weighted |= to.read.columns.size() == 3;
      std::error_code missing;
      if (to.file && std::filesystem::equivalent(*to.file, to.output, missing)) {
        throw CLI::ValidationError{"--output", "this is the input file, which would be lost"};
      }
    });
  }

  template <class Arguments>
  int run(int argc, char** argv, void (*work)(const Arguments&), const Arguments& arguments) {
    try {
      parse(argc, argv);
      work(arguments);
      return 0;
    } catch (const CLI::ParseError& error) {
      return exit(error) == 0 ? 0 : 2;
    } catch (const std::bad_alloc& error) {
      std::cerr << get_name() << ": out of memory (" << error.what() << ")\n";
    } catch (const std::exception& error) {
      std::cerr << get_name() << ": " << error.what() << '\n';
    }
    return 1;
  }
};

}  // namespace

int run(int argc, char** argv, void (*work)(const neighbor_arguments&)) {
  neighbor_arguments to;
  command app{
      "neighbor_sample",
      "Samples the neighbourhoods of vertices or links, and prints 'hop source target' for each "
      "edge drawn. Then follow its type, its time, and the number of its seed, if there are such.",
      to};
  app.graph_options(to);
  app.list(
         "--vertices", [&](const fields& ids) { to.vertices = ids; },
         "The vertices to start from, by the file's ids")
      ->type_name("ID,ID|all")
      ->default_str("all");
  const auto take_fanouts = [&](const fields& counts) {
    to.fanouts = fanouts_of("--fanout", counts);
  };
  app.list("--fanout", take_fanouts, "How many edges a vertex draws at each hop; -1 takes all")
      ->type_name("K,K")
      ->default_str("15,10,5");
  app.add_flag("--replace", to.replace, "Draw with replacement");
  app.add_flag("--disjoint", to.disjoint, "Give each vertex or link a subgraph of its own");
  app.add_flag("--blocks", to.blocks, "At each hop all vertices so far draw, as in DGL");

  app.column("--time", to.read.time_column, "The column of times, which are numbers or dates")
      ->needs(app.get_option("FILE"));
  app.list(
         "--until", [&](const fields& times) { to.until = times; },
         "Draw no later edge: one time, or one for each vertex or link")
      ->type_name("TIME,TIME")
      ->needs("--time");
  app.add_flag("--most-recent", to.most_recent, "Take the latest edges, and not random ones")
      ->needs("--time")
      ->excludes("--replace")
      ->excludes("--weighted");

  app.column("--type", to.read.type_column,
             "The column of types. Each type has a fanout of its own")
      ->needs(app.get_option("FILE"));
  const auto take_type = [&](const std::string& text) {
    const std::size_t at = text.rfind('=');
    if (at == std::string::npos) throw CLI::ValidationError{"--type-fanout", "write TYPE=K,K"};
    const auto fanouts =
        fanouts_of("--type-fanout", items_of("--type-fanout", text.substr(at + 1)));
    if (fanouts.size() != to.fanouts.size()) {
      throw CLI::ValidationError{"--type-fanout", "it must have as many hops as --fanout, " +
                                                      std::to_string(to.fanouts.size())};
    }
    to.type_fanouts.emplace_back(text.substr(0, at), fanouts);
  };
  app.repeated("--type-fanout", take_type, "In place of --fanout for one type. It may be repeated")
      ->type_name("TYPE=K,K")
      ->needs("--type");

  const auto take_link = [&](const std::string& text) {
    if (to.links.emplace_back(items_of("--link", text)).size() != 2)
      throw CLI::ValidationError{"--link", "name a source and a target"};
  };
  app.repeated("--link", take_link,
               "Sample around both ends, and draw no edge between them. It may be repeated")
      ->type_name("ID,ID")
      ->excludes("--vertices")
      ->excludes("--blocks");
  app.number("--negatives", to.negatives, 0, 1'000'000,
             "For each link, so many pairs of its source and a vertex that is no neighbour");
  app.get_option("--negatives")->needs("--link");
  return app.run(argc, argv, work, to);
}

int run(int argc, char** argv, void (*work)(const walk_arguments&)) {
  using limits = std::numeric_limits<double>;
  walk_arguments to;
  command app{"random_walk",
              "Prints random walks from every vertex, a walk a line. A walk ends early at a vertex "
              "with no edge out.",
              to};
  app.graph_options(to);
  app.number("--length", to.length, 0, 10'000'000,
             "The steps of a walk, up to 10000000; it has one vertex more");
  app.number("--walks-per-vertex", to.walks_per_vertex, 0, 1'000'000'000,
             "How many walks start at each vertex");
  app.number("--p", to.p, limits::denorm_min(), limits::max(),
             "node2vec: above 1 shuns the previous vertex");
  app.number("--q", to.q, limits::denorm_min(), limits::max(),
             "node2vec: above 1 keeps near the previous vertex");
  app.number("--restart", to.restart, 0, 1, "The chance that a step goes back to the start");
  return app.run(argc, argv, work, to);
}

int run(int argc, char** argv, void (*work)(const rmat_arguments&)) {
  rmat_arguments to;
  command app{
      "rmat",
      "Prints the edges of an R-MAT graph, 'source target' a line. Loops and repeats occur.", to};
  app.number("--scale", to.scale, 0, 63, "Ids are below 2^N, for N up to 63");
  app.number("--edges", to.edges, 0, std::int64_t{1} << 40, "How many edges, up to 2^40");
  const auto take_quadrants = [&](const fields& chances) {
    if (chances.size() != 4) throw CLI::ValidationError{"--quadrants", "there must be four"};
    for (int i = 0; i < 4; ++i) to.quadrants[i] = checked("--quadrants", chances[i], 0.0, 1.0);
    const auto [a, b, c, d] = to.quadrants;
    if (std::abs(a + b + c + d - 1) > 1e-6)
      throw CLI::ValidationError{"--quadrants", "they must add up to 1"};
  };
  app.list("--quadrants", take_quadrants, "Their chances, which add up to 1")
      ->type_name("A,B,C,D")
      ->default_str("0.57,0.19,0.19,0.05");
  app.add_flag("--scramble", to.scramble, "Rename the vertices at random");
  return app.run(argc, argv, work, to);
}

}  // namespace programs
