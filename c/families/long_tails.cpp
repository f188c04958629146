#include "family.hpp"

namespace thrand::c {

void add_long_tails(family_list& all) {
  add_whole<geometric, double>(all, "geometric", "p");
  add_whole<negative_binomial, double, double>(all, "negative_binomial", "k", "p");
  add_whole<log_series, double>(all, "log_series", "p");
  add_whole<zipf, double>(all, "zipf", "a");
  add_whole<zipf, double, int64>(all, "zipf", "a", "n");
}

}  // namespace thrand::c
