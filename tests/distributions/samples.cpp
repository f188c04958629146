// `samples NAME N PARAMETER...` writes N values of a family as raw doubles, for
// tools/reference/plots.py.
#include "support/catalogue.hpp"

#include <cstdio>
#include <exception>
#include <stdexcept>

int main(int argc, char** argv) try {
  if (argc < 3 || argc > 7) throw std::invalid_argument{"usage: samples 'gamma float' N 2.5 1"};
  test::parameters given{};
  for (int i = 3; i < argc; ++i) given[i - 3] = std::stod(argv[i]);
  const auto x = test::family_named(argv[1]).on_host(thrand::key{1}, given, 0, std::stoll(argv[2]));
  return std::fwrite(x.data(), sizeof x[0], x.size(), stdout) == x.size() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
