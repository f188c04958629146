#include "family.hpp"

namespace thrand::c {

void add_gammas(family_list& all) {
  add_real<gamma>(all, "gamma", "alpha", "beta");
  add_real<log_gamma>(all, "log_gamma", "alpha");
  add_real<chi_squared>(all, "chi_squared", "n");
  add_real<student_t>(all, "student_t", "n");
  add_real<fisher_f>(all, "fisher_f", "m", "n");
  add_real<beta>(all, "beta", "a", "b");
}

}  // namespace thrand::c
