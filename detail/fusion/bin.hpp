// What a histogram's kernels need of a rule: its number of `bins`, and a `bin` or a `likely_bin`
// for each element.
#pragma once

#include <cstdint>

namespace thrand::detail {

// None, unless an index below the number of bins is given.
struct bin {
  std::uint32_t index = ~0U;
};

// If it is not sure, the rule's settle(element) is the bin.
template <class T>
struct likely_bin : bin {
  bool is_sure = true;
  T element{};
};

template <class Rule>
concept estimating_rule = requires { &Rule::settle; };

}  // namespace thrand::detail
