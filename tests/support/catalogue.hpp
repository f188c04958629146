// Every family behind one interface, so that each is compiled once for all tests. Parameters and
// values are doubles, and a vector is reduced to one number, as in tools/reference/laws.py.
#pragma once

#include <thrand/memory/uvector.hpp>
#include <thrand/random/key.hpp>

#include <cstdint>
#include <cuda/std/array>
#include <string>
#include <vector>

namespace test {

using parameters = cuda::std::array<double, 4>;

struct family {
  using values = std::vector<double>;

  // From element `first` on: by the back end's packets, the host's, and it[i].
  void (*fill)(const thrand::exec_policy&, thrand::key, const parameters&, std::int64_t first,
               thrand::uvector<double>& out);
  values (*on_host)(thrand::key, const parameters&, std::int64_t first, std::int64_t n);
  double (*element)(thrand::key, const parameters&, std::int64_t index);

  // On the back end, with parameters for each element. Vector families have none.
  // Given a string, it leaves a fault there and does not throw it.
  values (*per_element)(const thrand::exec_policy&, thrand::key, const std::vector<parameters>&,
                        std::string*);

  // On a generator that yields these words, and then random ones.
  double (*from_words)(const parameters&, const std::vector<std::uint64_t>& words);
};

// By family and result type, such as "gamma float".
const family& family_named(const std::string& name);

// A line of quantiles.txt.
struct reference {
  std::string label;  // the name and the parameters
  std::string name;
  parameters given{};
  double least = 0, greatest = 0;
  std::vector<double> edges, at_most;
};

const std::vector<reference>& references();

}  // namespace test
