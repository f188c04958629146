// The reader of the graph programs.
#include "../examples/graph_programs/load_graph.hpp"
#include "graphs.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace {

using namespace std::string_literals;

// The edges as "source>target:weight", or the error from the line number on.
std::string read(const std::string& text, const programs::read_options& options = {},
                 const std::string& suffix = ".txt") {
  const std::string path =
      std::filesystem::temp_directory_path() / ("thrand-" + std::to_string(getpid()) + suffix);
  std::ofstream{path} << text;
  std::ostringstream result;
  try {
    const programs::graph_file file = programs::read_graph(path, options);
    for (std::size_t i = 0; i < file.edges.size(); ++i) {
      result << (i == 0 ? "" : " ") << file.names[file.edges[i].source]
             << (file.is_symmetric ? '=' : '>') << file.names[file.edges[i].target];
      if (options.weighted) result << ':' << file.weights.at(i);
    }
  } catch (const std::runtime_error& error) {
    CHECK(std::string{error.what()}.starts_with(path));
    result << error.what() + path.size();
  }
  std::filesystem::remove(path);
  return result.str();
}

void check_error(const std::string& text, const std::string& start,
                 const programs::read_options& options = {}) {
  CAPTURE(text);
  CHECK(read(text, options).substr(0, start.size()) == start);
}

constexpr programs::read_options weighted{.weighted = true};

std::string matrix(const std::string& kind) {
  return "%%MatrixMarket matrix coordinate " + kind + "\n";
}

}  // namespace

TEST_CASE("an edge list gives the same graph however it was saved") {
  for (const char* const text : {
           "10 2 0.5\n2 7 3\n",
           "10\t2\t.5\r\n2\t7\t+3",
           "10 2 5e-1\r2 7 3.0\r",
           "\xef\xbb\xbf# Nodes: 3\n\n  10   2 0.5  # first\n \t\n% more\n2 7\t3\n\n",
           "% asym posweighted\n% 2 3 3\n10 2\t0.5\t1199145600\n2 7\t3\t1199145601\n",
           "10,2,0.5\n,,\n2, 7 ,3,,\n",
           "\xef\xbb\xbfsource,target,weight\r\n10,2,0.5\r\n2,7,3\r\n",
           "\"From\",\"To\",\"Cost\"\n\"10\",\"2\",\"0.5\"\n\"2\",\"7\",\"3\"\n",
           "sep=;\nvon;nach;Gewicht\n10;2;0,5\n2;7;3\n",
           ",Weight,Target ID,Label,Source ID\n0,0.5,2,\"a, b\",10\n1,3,7,,2\n",
           "paper cited strength\n10 2 0.5\n2 7 3\n",
           "10|2|0.5\n2|7|3\n",
           "node_id,neighbor_id,weight\n10,2,0.5\n2,7,3\n",
           "10,2,0.5,a;b\n2,7,3,c\n",
           "10\t2\t0.5\tx\n2\t7\t3\t\n",
           "\"from\" \"to\" \"weight\"\n\"1\" 10 2 0.5\n\"2\" 2 7 3\n",
           "10 2 {'color': 'r', 'weight': 0.5}\n2 7 {'weight': 3, 'more': {}}\n",
           ":START_ID(Person),since,:END_ID(Person),weight:float\n10,1999,2,0.5\n2,2001,7,3\n",
           "source,from,to,weight\npubmed,10,2,0.5\nsource,from,to,weight\nweb,2,7,3\n",
           "# made today\n# weight,source,target\n0.5,10,2\n3,2,7\n",
           "#,source,target,weight\n1,10,2,0.5\n2,2,7,3\n",
           "# src,dst,rating,time\n10,2,0.5,1\n2,7,3,2\n",
       }) {
    CAPTURE(std::string{text});
    CHECK(read(text, weighted) == "10>2:0.5 2>7:3");
    CHECK(read(text) == "10>2 2>7");
  }
}

TEST_CASE("ids stay as the file has them") {
  CHECK(read("007 7\n-5 123456789012345678901234567890\n") ==
        "007>7 -5>123456789012345678901234567890");
  CHECK(read("New York\tS\xc3\xa3o Paulo\nS\xc3\xa3o Paulo\tApt # 5\n") ==
        "New York>S\xc3\xa3o Paulo S\xc3\xa3o Paulo>Apt # 5");
  CHECK(read("\"Lee, A.\",\"say \"\"b\"\"\"\n\"#c\",\"Lee, A.\"\n") ==
        "Lee, A.>say \"b\" #c>Lee, A.");
  CHECK(read("orwell 1984\n1984 2\n", {.names = true}) == "orwell>1984 1984>2");
  CHECK(read("a b {'weight': 1, 'color': 'r'}\nb c {}\n") == "a>b b>c");
  CHECK(read("sp|P1|A sp|P2|B\n") == "sp|P1|A>sp|P2|B");
  CHECK(read("New York|Los Angeles\n") == "New York>Los Angeles");
}

TEST_CASE("an edge list may say that it is undirected") {
  CHECK(read("% sym unweighted\n1 2\n") == "1=2");
  CHECK(read("Source,Target,Type\n1,2,Undirected\n") == "1=2");
  CHECK(read("Source,Target,Type\n1,2,Directed\n2,3,cites\n") == "1>2 2>3");
  check_error("Source,Target,Type\n1,2,Directed\n2,3,Undirected\n", ":3: only some edges");
}

TEST_CASE("a header over names is known by its titles, by numbers under it, or by an option") {
  CHECK(read("src,dst\na,b\n") == "a>b");
  CHECK(read("who,whom,times\na,b,2\n", weighted) == "a>b:2");
  CHECK(read("a,b\nb,c\n") == "a>b b>c");
  CHECK(read("who,whom\na,b\n", {.header = true}) == "a>b");
  CHECK(read("0,1\n5,6\n", {.header = true}) == "5>6");
  CHECK(read("from,to\nto,fro\n", {.header = false}) == "from>to to>fro");
}

TEST_CASE("a malformed edge list is refused with its line and the cause") {
  check_error("# c\r\n1 2\r\n\r\n3\r\n", ":4: expected a source and a target");
  check_error("1 2\n2 x\n", ":2: the id 'x' is not an integer");
  check_error("1 x\n2 3\n", ":1: the id 'x' is not an integer");
  check_error("1 2\n2 34 5\n", ":2: found 3 fields");
  check_error("1\t2\t1\n2\t\t3\n", ":2: a vertex id is empty");
  check_error("1\t2\t1\t17\n1\t\t5\t17\n", ":2: a vertex id is empty");
  check_error("1 2 1\n2 3\n", ":2: found 2 fields");
  check_error("from to weight\n1 10 20 0.5\n", ":2: found 4 fields");
  check_error("Evelyn Jefferson E1 {}\n", ":1: expected two ids");
  check_error("a -> b\n", ":1: expected a source and a target, with no ->");
  CHECK(read("1,2.0\n") == ":1: the id '2.0' is not an integer, but those before it are");
  check_error("a b\nNew York c\n", ":2: found 3 fields");
  check_error("1,2\n,3\n", ":2: a vertex id is empty");
  check_error("a,b\n\"c,d\n", ":2: a quote does not end");
  for (const std::string header : {",a,b", "Unnamed: 0,u,v", "id,user,friend", "a,weight,b",
                                   "Source,Type,Targt", "a,b,target"}) {
    check_error(header + "\n0,1,2\n", ":1: cannot tell which columns");
  }
  check_error(
      "\xff\xfe"
      "1\0 \0"s,
      ":1: this is not plain text");
  check_error("% bip unweighted\n1 1\n", ":1: a bipartite KONECT file");
  check_error("# nothing\n", ": the file has no edges");
  check_error("source,target\n", ": the file has no edges");
  check_error("1 2 1\n2 3 -0.5\n", ":2: the weight '-0.5' is negative", weighted);
  check_error("1 2\n", ":1: there is no weight", weighted);
  check_error("from,to,year,kind\n1,2,2020,x\n", ":1: no column is titled weight", weighted);
  for (const std::string bad : {"nan", "inf", "1e999", "1,5", "2kg"}) {
    check_error("1 2 " + bad, ":1: the weight '" + bad + "' is not a finite number", weighted);
  }
}

TEST_CASE("Matrix Market files are read with their symmetry") {
  CHECK(read(matrix("real general") + "% c\n\n9 9 2\n9 1 0.5\n1 1 2\n", weighted) ==
        "9>1:0.5 1>1:2");
  CHECK(read(matrix("Pattern Symmetric") + "3 3 1\r\n3 1\r\n") == "3=1");
  CHECK(read(matrix("complex hermitian") + "3 3 1\n3 1 -1 2\n") == "3=1");
  CHECK(read("% hi\n" + matrix("unsigned-integer symmetric") + "3 3 1\n3 1 2\n") == "3=1");
  CHECK(read(matrix("pattern general") + "3 3 0\n").empty());
}

TEST_CASE("a malformed Matrix Market file is refused with its line and the cause") {
  const std::string real = matrix("real general");
  check_error(real + "3 3 2\n1 2 1\n", ":3: the file ends after 1 of the 2 entries that line 2");
  check_error(real + "3 3 1\n1 2 1\n2 3 1\n", ":4: there are more than the 1 entries");
  check_error(real + "3 3 1\n0 2 1\n", ":3: '0' is not an index from 1 to 3");
  check_error(real + "3 3 1\n1 4 1\n", ":3: '4' is not an index");
  check_error(real + "3 3 1\n1 2\n", ":3: expected 3 fields");
  check_error(real + "3 3 1\n1 2 x\n", ":3: the value 'x' is not a number");
  check_error(real + "3 3 1\n1 2 -1\n", ":3: the weight '-1' is negative", weighted);
  check_error(real + "3 4 1\n1 2 1\n", ":2: the matrix is not square");
  check_error(real + "3 3\n", ":2: expected the numbers of rows");
  for (const char* const size :
       {"3000000000 3000000000 1", "2000000000 2000000000 1", "3 3 99999999999999999999999"}) {
    check_error(real + size + "\n1 2 1\n", ":2: the declared size is past the limit");
  }
  check_error(matrix("pattern general") + "3 3 1\n1 2\n", ":1: a pattern matrix has no weights",
              weighted);
  check_error("%%MatrixMarket matrix array real general\n1 1\n1\n", ":1: a graph needs");
  CHECK(read("3 3 1\n1 2 1\n", {}, ".mtx").starts_with(":1: a Matrix Market file starts with"));
}

TEST_CASE("public graphs have their known counts") {
  const char* const folder = std::getenv("THRAND_GRAPHS");
  if (folder == nullptr) {
    MESSAGE("skipped: THRAND_GRAPHS is not set");
    return;
  }
  // Vertices, edges, loops, the greatest degree, and sinks.
  const std::pair<const char*, test::ids> known[] = {
      {"wiki-Vote.txt", {7115, 103689, 0, 893, 1005}},
      {"CA-GrQc.txt", {5242, 28980, 12, 81, 0}},
      {"cora.cites", {2708, 5429, 0, 166, 1143}},
      {"email-Eu-core.csv", {1005, 25571, 642, 334, 137}},
      {"foodweb-baydry.konect", {128, 2137, 0, 63, 2}},
      {"karate.mtx", {34, 156, 0, 17, 0}},
      {"netscience.mtx", {1589, 5484, 0, 34, 128}},
      {"west0067.mtx", {67, 294, 2, 6, 0}},
      {"Ragusa16.mtx", {24, 81, 10, 9, 5}}};
  for (const auto& [name, expected] : known) {
    programs::graph_arguments arguments;
    arguments.file = std::filesystem::path{folder} / name;
    const auto g = programs::load_graph(exec(), arguments).csr;
    const auto offsets = g.offsets().to_host();
    const auto targets = g.targets().to_host();
    test::ids counts{g.vertices(), g.edges(), 0, 0, 0};
    std::set<std::pair<int, int>> pairs;
    for (int v = 0; v < g.vertices(); ++v) {
      counts[2] += std::count(targets.begin() + offsets[v], targets.begin() + offsets[v + 1], v);
      counts[3] = std::max(counts[3], offsets[v + 1] - offsets[v]);
      counts[4] += offsets[v] == offsets[v + 1] ? 1 : 0;
      for (int64 i = offsets[v]; i < offsets[v + 1]; ++i) pairs.emplace(v, targets[i]);
    }
    CHECK(counts == expected);

    const int64 k = std::min<int64>(1000, g.edges());
    const std::size_t before = pairs.size();
    pairs.merge(test::set_of(graph::negative_edges(exec(), thrand::key{1}, g, k).to_host()));
    CHECK(pairs.size() == before + k);
  }
}
