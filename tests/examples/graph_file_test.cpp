// The reader of the graph programs.
#include "../../examples/graph_programs/load_graph.hpp"
#include "support/graphs.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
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

// The file is refused, with a message that names the flag.
void check_asks(const std::string& text, const std::string& flag,
                const programs::read_options& options = {}) {
  const std::string result = read(text, options);
  CAPTURE(text.substr(0, 200));
  CAPTURE(result.substr(0, 200));
  CHECK(result.starts_with(':'));
  CHECK(result.find(flag) != std::string::npos);
}

// Rows of the numbers that `row` gives for each index, with a source of random numbers below a
// bound.
template <class Row>
std::string table(int rows, Row row) {
  std::minstd_rand engine;
  const auto below = [&](int bound) { return static_cast<int>(engine() % bound); };
  std::string text;
  for (int i = 0; i < rows; ++i) {
    for (const int x : row(i, below)) text += std::to_string(x) + ' ';
    text += '\n';
  }
  return text;
}

const programs::read_options weighted{.weighted = true};
const programs::read_options bipartite{.bipartite = true};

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
           "sep=;\nfrom;to;Gewicht\n10;2;0,5\n2;7;3\n",
           ",Weight,Target ID,Label,Source ID\n0,0.5,2,\"a, b\",10\n1,3,7,,2\n",
           "src dst strength\n10 2 0.5\n2 7 3\n",
           "10|2|0.5\n2|7|3\n",
           "10::2::0.5\n2::7::3\n",
           "1.0e+01 2.000000000000000000e+00 5.0D-01\n2.0 7 3d0\n",
           ",0,1,2\n0,10,2,0.5\n1,2,7,3\n",
           "\t0\t1\t2\n0\t10\t2\t0.5\n1\t2\t7\t3\n",
           " source target weight\n0 10 2 0.5\n1 2 7 3\n",
           ",Unnamed: 0,src,dst,cost\n0,0,10,2,0.5\n1,1,2,7,3\n",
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
  CHECK(read("# Undirected graph: com-dblp.txt\n# Nodes: 2 Edges: 1\n# "
             "FromNodeId\tToNodeId\n1\t2\n") == "1=2");
  CHECK(read("# Roads\n#undirected\n1 2\n") == "1=2");
  CHECK(read("# Directed graph, made from an undirected one\n1 2\n") == "1>2");
  check_asks("# undirected: no\n1 2\n", "--undirected or --directed");
  CHECK(read("# undirected: no\n1 2\n", {.undirected = false}) == "1>2");
  CHECK(read("Source,Target,Type\n1,2,Undirected\n") == "1=2");
  CHECK(read("Source,Target,Type\n1,2,Directed\n2,3,cites\n") == "1>2 2>3");
  check_error("Source,Target,Type\n1,2,Directed\n2,3,Undirected\n", ":3: only some edges");
}

TEST_CASE("a header over names is known by its titles, by numbers under it, or by an option") {
  CHECK(read("src,dst\na,b\n") == "a>b");
  CHECK(read("who,whom,times\na,b,2\n", {.weighted = true, .columns = {"1", "2"}}) == "a>b:2");
  CHECK(read("a,b\nb,c\n") == "a>b b>c");
  CHECK(read("who,whom\na,b\n", {.header = true, .columns = {"1", "2"}}) == "a>b");
  check_asks("who,whom\na,b\n", "--no-header");
  check_asks("who,whom\na,b\nwho,whom\nb,c\n", "--header", {.columns = {"1", "2"}});
  CHECK(read("a,b\nc,d\n", {.header = false}) == "a>b c>d");
  check_asks("a,b,NA\nb,c,2\n", "--no-header", {.columns = {"1", "2"}});
  CHECK(read("0,1\n5,6\n", {.header = true}) == "5>6");
  CHECK(read("from,to\nto,fro\n", {.header = false}) == "from>to to>fro");
}

TEST_CASE("columns are chosen by number or by title") {
  const std::string payments =
      "When,payee,Payer,amount\n2020-01-01 10:00,b,a,2\n2020-01-02 11:30,c,b,5\n";
  CHECK(read(payments, {.columns = {"payer", "payee"}}) == "a>b b>c");
  CHECK(read(payments, {.columns = {"3", "2"}}) == "a>b b>c");
  CHECK(read(payments, {.weighted = true, .columns = {"Payer", "2", "amount"}}) == "a>b:2 b>c:5");
  CHECK(read("weight,x,y\n2,a,b\n", {.weighted = true, .columns = {"x", "y"}}) == "a>b:2");
  CHECK(read("# time who whom\n5 1 2\n", {.columns = {"who", "whom"}}) == "1>2");
  CHECK(read("source,target\n1,2\n", {.columns = {"target", "source"}}) == "2>1");
  CHECK(read("1\t2\ttwo words\t4\n", {.weighted = true, .columns = {"1", "2", "4"}}) == "1>2:4");
  check_asks("5 1 2\n", "SOURCE,TARGET,WEIGHT", {.weighted = true, .columns = {"2", "3"}});
  check_asks(payments, "no column is titled 'payor'", {.columns = {"payor", "payee"}});
  check_asks(payments, "there is no column 5", {.columns = {"2", "5"}});
  check_asks(payments, "column 2 is named twice", {.columns = {"2", "payee"}});
  check_asks("x,x,y\n1,2,3\n", "more than one column", {.columns = {"x", "y"}});
}

TEST_CASE("triples need their columns named") {
  for (const char* const text :
       {"a knows b\nb likes c\n", "a\tlives in\tb\nb\tis near\tc\n",
        "\"a\",\"x, y\",\"b\"\n\"b\",\"z\",\"c\"\n", "head relation tail\na knows b\nb likes c\n",
        "a 0.5 b\nb 2 c\n", "a knows b 2019\nb likes c 2020\n", "a -> b\nb -> c\n"}) {
    check_asks(text, "--columns");
    CHECK(read(text, {.columns = {"1", "3"}}) == "a>b b>c");
  }
  check_asks("1 pp 2\n2 pp 3\n", "--columns");
  check_asks("1 pp 2\n2 pp 3\n", "--columns", {.names = true});
  check_asks("10.0.0.1 tcp 10.0.0.2\n10.0.0.3 tcp 10.0.0.2\n", "--columns");
  check_asks(
      table(900, [](int, auto below) { return std::vector{below(200), below(9), below(200)}; }),
      "--columns");
  // SIF may list several targets in a row.
  check_error("a pp b\nb pp c d\n", ":2: found 4 fields", {.columns = {"1", "3"}});
  check_error("a pp b c\nb pp d\n", ":2: found 3 fields", {.columns = {"1", "3"}});
}

TEST_CASE("two sets of vertices are kept apart") {
  const std::string apart = "left:1>right:1:5 left:1>right:3:3 left:2>right:1:4";
  for (const char* const text :
       {"user,item,rating\n1,1,5\n1,3,3\n2,1,4\n", "reader,book,stars\n1,1,5\n1,3,3\n2,1,4\n",
        "rating,movieId,userId,time\n5,1,1,9\n3,3,1,9\n4,1,2,9\n",
        "# user item rating\n1 1 5\n1 3 3\n2 1 4\n",
        "1::1::5::978300760\n1::3::3::978302109\n2::1::4::978301968\n"}) {
    check_asks(text, "--bipartite");
    CHECK(read(text, {.weighted = true, .bipartite = true}) == apart);
  }
  for (const int best : {5, 100}) {
    check_asks(table(900,
                     [=](int, auto below) {
                       return std::vector{1 + below(40), 1 + below(90), 1 + below(best)};
                     }),
               "--bipartite");
  }
  CHECK(read("user,item\n1,1\n", {.columns = {"user", "item"}}) == "1>1");
  CHECK(read("7,Heat\n8,Heat\n", bipartite) == "left:7>right:Heat left:8>right:Heat");
  check_asks("time,reader,book\n5,1,2\n", "--columns", bipartite);
  CHECK(read("% bip unweighted\n% 2 2 1\n1 1\n2 1\n") == "left:1=right:1 left:2=right:1");
  CHECK(read(matrix("real general") + "2 3 3\n1 1 5\n1 3 0.3D+01\n2 1 4\n", weighted) == apart);
  CHECK(read(matrix("pattern general") + "2 2 1\n1 1\n", bipartite) == "left:1>right:1");
  check_asks(matrix("pattern symmetric") + "2 2 1\n2 1\n", "drop --bipartite", bipartite);
}

TEST_CASE("titles that are not known, and a time that comes first, need the columns named") {
  for (const char* const text :
       {"cited,citing\n1,2\n", "paper cited strength\n10 2 0.5\n", "who,whom,times\na,b,2\n",
        "payer,payee,start,end\n1,2,3,4\n", "# time src dst\n5 1 2\n",
        "1700000000 1 2\n1700000001 3 4\n", "0.5 1 2\n", "2020-01-01,a,b\n",
        "2020-01-01 10:00:00 1 2\n", "100 1 2\n100 2 3\n101 3 1\n"}) {
    check_asks(text, "--columns");
  }
  check_asks("who,whom\na,b\n", "--columns", {.header = true});
  check_asks(table(900, [](int i, auto below) { return std::vector{i / 3, below(50), below(50)}; }),
             "--columns");
  check_asks(table(60, [](int i, auto below) { return std::vector{i, below(50), below(50)}; }),
             "--columns");
}

TEST_CASE("plain rows with a time or a weight need no flag") {
  CHECK(read("1 2 1\n2 3 2\n3 1 3\n") == "1>2 2>3 3>1");
  CHECK(read("2 1 100\n1 2 101\n") == "2>1 1>2");
  CHECK(read("1 2 3\n2 3 1\n3 1 2\n", weighted) == "1>2:3 2>3:1 3>1:2");
  CHECK(read("1 2 5 1700000000\n2 3 4 1700000001\n") == "1>2 2>3");
  CHECK(read("a b 2020-01-01 10:00\nb c 2020-01-02 11:00\n") == "a>b b>c");
  CHECK(read("1 2 friend\n2 3 old friend\n") == "1>2 2>3");
  for (const std::string& text :
       {table(900, [](int i, auto below) { return std::vector{below(200), below(200), i}; }),
        table(900,
              [](int i, auto below) { return std::vector{below(20), below(200), 1700000000 + i}; }),
        table(900, [](int i, auto below) { return std::vector{i + 1, below(i + 1), i}; }),
        table(900, [](int i, auto below) {
          return std::vector{below(200), below(200), 1 + below(5), i * 60};
        })}) {
    const std::string edges = read(text);
    CHECK(std::count(edges.begin(), edges.end(), '>') == 900);
  }
}

TEST_CASE("tables of numbers that are no edge lists are refused") {
  for (const char* const text :
       {"1 2 3 4\n2 3 4\n3 1 2\n", "1,2,3\n2,3\n3,1\n", "1,2,3,4\n2,3,,\n3,1,2,\n",
        "1 2 3\n2 3 1\n3 1 2\n", "0 1 2 3\n1 0 2 3\n2 0 1 3\n3 0 1 2\n", "a b c\nb a c\n"}) {
    check_asks(text, "--columns");
  }
  check_asks("1 2 3\n2 3 4 5\n", "adjacency lists");
  check_asks("3 4 1\n2 5 3 1\n1 5 3 2\n1 1 2 2\n", "METIS");
  check_asks("4 4\n2 4\n1 3\n2 4\n1 3\n", "METIS");
  for (const char* const text :
       {"0 1 0\n1 0 1\n0 1 0\n", "1,0,1\n0,1,1\n1,1,0\n0,0,1\n",
        "0.0 0.5 0.2\n0.5 0.0 0.1\n0.2 0.1 0.0\n", ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n"}) {
    check_asks(text, "a matrix");
  }
  check_asks("0 1 1 2\n1 0 2 1\n", "--columns");
  check_asks("10,20,30,40,900\n20,30,40,900,10\n", "a row of sources over a row of targets");
}

TEST_CASE("a first row that may be counts needs a flag") {
  for (const char* const text : {"3 2\n1 2\n2 3\n", "9 2\n1 2\n2 3\n", "3\n1 2\n2 3\n",
                                 "3 2\n1 2 5\n2 3 7\n", "3 3 2\n1 2 5\n2 3 7\n"}) {
    check_asks(text, "--header");
    CHECK(read(text, {.header = true}) == "1>2 2>3");
  }
  check_asks("3 2\n1 2\n2 1\n2 3\n3 2\n", "--header");
  check_asks("3 2\na b\nb c\n", "--header", {.names = true});
  CHECK(read("3 2\n1 2\n2 3\n", {.header = false}) == "3>2 1>2 2>3");
  CHECK(read("3 1\n1 2\n2 3\n") == "3>1 1>2 2>3");
}

TEST_CASE("an unnamed index is skipped") {
  for (const char* const header :
       {",0,1", ",u,v", "Unnamed: 0,a,b", R"("","V1","V2")", ",src,dst"}) {
    CHECK(read(header + "\n0,5,6\n1,6,7\n"s) == "5>6 6>7");
    CHECK(read(header + "\n0,x,y\n1,y,z\n"s) == "x>y y>z");
  }
  CHECK(read(",payer,payee\n0,5,6\n", {.columns = {"payer", "payee"}}) == "5>6");
}

TEST_CASE("a mark in a later field or within names is not the separator") {
  for (const char* const text :
       {"a b 1,5\nb c 2,5\n", "a b 1 x;y\nb c 2 z\n", "a b 1 x|y\nb c 2 y|z\n", "a b\t1\nb c\t2\n",
        "a,b,1,x;y\nb,c,2,z;w\n", "a,b,1,x\ty\nb,c,2,z\tw\n", "a|b|1|x,y\nb|c|2|y,z\n",
        "a::b\nb::c\n", "a , b\nb , c\n", "source target note\na b x,y\nb c y,z\n"}) {
    CAPTURE(std::string{text});
    CHECK(read(text) == "a>b b>c");
  }
  CHECK(read("a b x,y\nb c z,w\n", {.columns = {"1", "2"}}) == "a>b b>c");
  CHECK(read("G::1 G::2\nG::2 D::3\n") == "G::1>G::2 G::2>D::3");
  CHECK(read("Lee, A.;Kim, B.\n") == "Lee, A.>Kim, B.");
  CHECK(read("Ann Lee\tAcme, Inc.\n") == "Ann Lee>Acme, Inc.");
  CHECK(read("Ann Lee\t42\n", {.names = true}) == "Ann Lee>42");
  check_asks("Ann Lee\t42\n", "--separator tab");
  check_asks("Mary Ann Lee,Bob\n", "--separator ','");
  CHECK(read("Mary Ann Lee,Bob\n", {.separator = ","}) == "Mary Ann Lee>Bob");
}

TEST_CASE("a comment that may be an edge needs a flag") {
  check_asks("from,to\nbob,#ai\n#ai,bob\n", "--no-comments");
  check_asks("from,to\nann,bob\n#ai,bob\n", "--no-comments");
  CHECK(read("bob,#ai\n#ai,bob\n", {.comments = false}) == "bob>#ai #ai>bob");
  CHECK(read("ann,bob\n#bob,ann\n# eve,ann\n") == "ann>bob");
}

TEST_CASE("ids saved as floats are the integers that they stand for") {
  CHECK(read("1,2.0\n2,1e+05\n-3.0,1.234567e+06\n") == "1>2 2>100000 -3>1234567");
  CHECK(read("1.0 1.5\n1.5 1.00\n") == "1.0>1.5 1.5>1.00");
  CHECK(read("1e10 2d30\n") == "1e10>2d30");
  CHECK(read("1.0 1\n", {.names = true}) == "1.0>1");
  check_asks("1 1.23457e+11\n", "may have lost digits");
  check_asks("1 9007199254740993.0\n", "may have lost digits");
}

TEST_CASE("DIMACS files are read") {
  const std::string roads = "c roads, \"west\nc\np sp 4 2\nn 1 s\na 1 2 5\nc more\na 2 3 7\n";
  CHECK(read(roads, weighted) == "1>2:5 2>3:7");
  CHECK(read(roads, {.names = true}) == "1>2 2>3");
  CHECK(read("p edge 3 2\ne 1 2\ne 2 3\n") == "1=2 2=3");
  CHECK(read("p tw 3 1\n1 2\n") == "1=2");
  CHECK(read("c p\np c\n") == "c>p p>c");
  check_error("p edge 3 3\ne 1 2\ne 2 3\n", ":1: this declares 3 edges, but the file has 2");
  check_error("p sp 3 1\na 1 4 1\n", ":2: '4' is not an index from 1 to 3");
  check_error("p min 3 1\na 1 2 0 9 4\n", ":2: expected one weight", weighted);
  check_error("p sp 2000000000 1\na 1 2 1\n", ":1: the declared size is past the limit");
}

TEST_CASE("lines are whole across the blocks in which a file is read") {
  // Among these paddings, a block ends at each place in a row, and between CR and LF.
  for (int padding = 0; padding < 7; ++padding) {
    std::string text = std::string(padding + 1, '#') + "\r\n";
    for (int i = 0; i < 10000; ++i) text += "10 20\r\n";
    check_error(text + "x", ":10002: expected a source and a target, but found only 'x'");
  }
}

TEST_CASE("a graph is one-way if no edge but a loop has its reverse") {
  const auto is_one_way = [](std::vector<programs::file_edge> edges) {
    return programs::is_one_way(
        {programs::vertex_names{programs::id_list{0, 4}}, std::move(edges), {}});
  };
  CHECK(is_one_way({{0, 1}, {0, 1}, {1, 1}, {3, 0}, {1, 3}, {3, 2}}));
  CHECK(!is_one_way({{0, 3}, {1, 3}, {3, 2}, {3, 1}}));
  CHECK(!is_one_way({{3, 0}, {0, 3}}));
  CHECK(!is_one_way({{2, 2}}));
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
  check_error("1,2.5\n", ":1: the id '2.5' is not an integer");
  check_error("a b\nNew York c\n", ":2: found 3 fields");
  check_error("1,2\n,3\n", ":2: a vertex id is empty");
  check_error("a,b\n\"c,d\n", ":2: a quote does not end");
  for (const std::string header : {",payer,payee", "Unnamed: 0,who,whom", "id,user,friend",
                                   "a,weight,b", "Source,Type,Targt", "a,b,target"}) {
    check_error(header + "\n0,1,2\n", ":1: cannot tell which columns");
  }
  check_error(
      "\xff\xfe"
      "1\0 \0"s,
      ":1: this is not plain text");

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
  check_error(matrix("real symmetric") + "3 4 1\n1 2 1\n", ":2: the matrix is declared symmetric");
  check_error(real + "3 4 1\n4 2 1\n", ":3: '4' is not an index from 1 to 3");
  check_asks(real + "3 3 1\n1 2 1\n", "drop --columns", {.columns = {"2", "1"}});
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

TEST_CASE("brackets, times and thousands are not taken for ids or weights") {
  check_asks("(1, 2)\n(1, 3)\n(2, 3)\n", "brackets");
  check_asks("[1,2]\n[1,3]\n", "brackets");
  check_asks("source,target,timestamp\n1,2,1700000000\n", "--columns", {.weighted = true});
  check_asks("a,b,1,000\na,c,5\n", "fields", {.weighted = true});
  check_asks("1700000000 1 2\n1700000001 2 3\n", "--columns 2,3");
}

TEST_CASE("a tree with weights is no file of ratings") {
  std::string text;
  for (int child = 1; child <= 200; ++child) {
    text += std::to_string(child / 3) + ' ' + std::to_string(child) + ' ' +
            std::to_string(1 + child % 5) + '\n';
  }
  CHECK(read(text, {.weighted = true}).starts_with("0>1:2 0>2:3 1>3:4"));
}

TEST_CASE("a row of bare numbers is read as it is with a blank after it") {
  // The blank keeps a row from the quick way, which starts only after the first rows.
  std::minstd_rand engine{5};
  const std::vector<std::string> odd{
      "007",     "0",        "-3",   "+4",   "7.0",
      "1e+02",   "12345678", "1.5",  "nan",  "99999999999999999999999",
      "1.5D+00", "x",        "-0.0", "1e400"};
  int read_well = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const char separator = " \t,;"[trial % 4];
    const int width = 2 + trial / 4 % 3;
    std::string bare, padded;
    for (int row = 0; row < 100; ++row) {
      std::string line;
      for (int i = 0; i < width + (row == 90 && trial % 7 == 0 ? 1 : 0); ++i) {
        const bool is_odd = row > 70 && engine() % 100 == 0;
        if (i != 0) line += separator;
        line += is_odd ? odd[engine() % odd.size()] : std::to_string(100 + engine() % 40);
      }
      bare += line + '\n';
      padded += line + " \n";
    }
    const programs::read_options options{.weighted = width > 2 && trial % 5 < 2,
                                         .bipartite = trial % 5 == 4};
    const std::string result = read(bare, options);
    CHECK(result == read(padded, options));
    read_well += result.starts_with(':') ? 0 : 1;
  }
  CHECK(read_well > 100);
  CHECK(read_well < 290);
}

TEST_CASE("times are put in order, whether numbers or dates") {
  const auto ranks = [](const std::vector<std::string>& texts) {
    programs::edge_times times;
    for (const std::string& text : texts) times.add(text);
    return times.take_ranks();
  };
  using test::ids;
  CHECK(ranks({"10", "9", "-1", "9.5", "1e1"}) == ids{3, 1, 0, 2, 3});
  CHECK(ranks({"1700000000000000001", "1700000000000000000"}) == ids{1, 0});
  CHECK(ranks({"2024-03-01", "2024-02-29T23:59:59.5", "2024/3/1 0:00", "2024-02-29 23:59:59",
               "1969-12-31"}) == ids{3, 2, 3, 1, 0});
  CHECK(ranks({"2024-03-01T00:30:00+01:00", "2024-02-29T23:45Z", "2024-02-29 23:30:00 UTC"}) ==
        ids{0, 1, 0});
  for (const char* bad :
       {"01/02/2024", "1/2/24", "2023-02-29", "2024-03-01 1:30 PM", "inf", "soon"})
    CHECK_THROWS_WITH(ranks({bad}), doctest::Contains("no valid date with the year first"));
  CHECK_THROWS_WITH(ranks({"5", "2024-03-01"}), doctest::Contains("the file's first is a number"));
  CHECK_THROWS_WITH(ranks({"2024-03-01T10:00Z", "2024-03-01T10:00"}),
                    doctest::Contains("is a date with no time zone"));
}

TEST_CASE("columns of times and types are checked") {
  CHECK(read("a,b,x,5\nb,c,y,6\n", {.time_column = "4", .type_column = "3"}) == "a>b b>c");
  check_error("1 2 5\n2 3\n", ":2: found 2 fields", {.time_column = "3"});
  check_error("1,2,5\n2,3,\n", ":2: there is no time", {.time_column = "3"});
  check_error("1 2 5\n2 3 x\n", ":2: the time 'x' is no number", {.time_column = "3"});
  check_error("1 2 2024-03-01 1:30 PM\n", ":1: the time '2024-03-01 1:30 PM'",
              {.time_column = "3"});
  check_error("1 2 5\n", ":1: --time: column 3 is the weight too",
              {.weighted = true, .time_column = "3"});
  check_error("1;2;1.500\n2;3;2,5\n", ":1: the point in '1.500' may group", {.time_column = "3"});
  check_error("1;2;2,5\n2;3;1.500\n", ":2: the point in '1.500' may group", weighted);
  check_error("1 2 5\n", ":1: --type: column 2 is the target too", {.type_column = "2"});
  check_error("1 2 5\n", ":1: --time: no column is titled 'when'", {.time_column = "when"});
  check_error(matrix("real general") + "1 1 1\n1 1 1\n", ":1: this format has no times",
              {.time_column = "3"});
}
