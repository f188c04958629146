#include "family.hpp"

namespace thrand::c {

void add_inversions(family_list& all) {
  add_real<normal>(all, "normal", "mean", "stddev");
  add_narrow<normal>(all, "normal", "mean", "stddev");
  add_real<lognormal>(all, "lognormal", "m", "s");
  add_real<exponential>(all, "exponential", "rate");
  add_real<laplace>(all, "laplace", "location", "scale");
  add_real<logistic>(all, "logistic", "location", "scale");
  add_real<gumbel>(all, "gumbel", "location", "scale");
  add_real<cauchy>(all, "cauchy", "location", "scale");
  add_real<rayleigh>(all, "rayleigh", "scale");
  add_real<weibull>(all, "weibull", "a", "b");
  add_real<pareto>(all, "pareto", "a");
  add_real<power>(all, "power", "a");
  add_real<triangular>(all, "triangular", "left", "mode", "right");
}

}  // namespace thrand::c
