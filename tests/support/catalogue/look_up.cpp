#include "support/catalogue/parts.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace {

// The numbers up to the next colon. A stream would refuse "inf".
std::vector<double> numbers(std::istream& line) {
  std::vector<double> all;
  for (std::string word; line >> word && word != ":";) {
    all.push_back(std::strtod(word.c_str(), nullptr));
  }
  return all;
}

test::reference read_reference(const std::string& text) {
  test::reference r;
  r.label = text.substr(0, text.find(" :"));
  std::istringstream line{text};
  std::string type;
  line >> r.name >> type;
  r.name += ' ' + type;
  std::ranges::copy(numbers(line), r.given.begin());
  const auto support = numbers(line);
  r.least = support.at(0);
  r.greatest = support.at(1);
  const auto pairs = numbers(line);
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    // Nine digits name a float, but are not exactly it.
    r.edges.push_back(type == "double" || type == "int64" ? pairs[i]
                                                          : static_cast<float>(pairs[i]));
    r.at_most.push_back(pairs[i + 1]);
  }
  return r;
}

}  // namespace

const test::family& test::family_named(const std::string& name) {
  static const auto all = [] {
    catalogue::part joined = catalogue::floats();
    joined.merge(catalogue::doubles());
    joined.merge(catalogue::counts());
    return joined;
  }();
  if (!all.contains(name)) throw std::invalid_argument{"there is no family '" + name + "'"};
  return all.at(name);
}

const std::vector<test::reference>& test::references() {
  static const auto all = [] {
    std::ifstream file{"distributions/quantiles.txt"};
    if (!file) throw std::runtime_error{"run the tests from the folder tests/"};
    std::vector<reference> lines;
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with('#')) lines.push_back(read_reference(line));
    }
    return lines;
  }();
  return all;
}
