#include "family.hpp"

namespace thrand::c {

void add_counts(family_list& all) {
  add_whole<poisson, double>(all, "poisson", "mean");
  add_whole<binomial, int64, double>(all, "binomial", "t", "p");
  add_whole<hypergeometric, int64, int64, int64>(all, "hypergeometric", "good", "bad", "drawn");
}

}  // namespace thrand::c
