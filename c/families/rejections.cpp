#include "family.hpp"

namespace thrand::c {

void add_rejections(family_list& all) {
  add_real<truncated_normal>(all, "truncated_normal", "mean", "stddev", "lower", "upper");
  add_narrow<truncated_normal>(all, "truncated_normal", "mean", "stddev", "lower", "upper");
  add_real<generalized_normal>(all, "generalized_normal", "beta", "location", "scale");
  add_real<maxwell>(all, "maxwell", "scale");
  add_real<von_mises>(all, "von_mises", "mu", "kappa");
  add_real<wald>(all, "wald", "mean", "scale");
  add_real<noncentral_chi_squared>(all, "noncentral_chi_squared", "df", "noncentrality");
  add_real<noncentral_f>(all, "noncentral_f", "m", "n", "noncentrality");
}

}  // namespace thrand::c
