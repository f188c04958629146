// Prices an Asian option, and finds its delta, in one pipeline that stores no path.
#include "asian_option.hpp"

#include <cmath>
#include <cstdio>
#include <exception>

namespace {

bool agrees(const char* name, const thrand::summary<float>& found, double exact) {
  std::printf("%-9s %.9f +- %.6f, exactly %.6f\n", name, found.mean(), found.standard_error(),
              exact);
  return std::abs(found.mean() - exact) < 5 * found.standard_error();
}

}  // namespace

int main() try {
  const thrand::stream stream;
  const thrand::exec_policy exec{stream};

  const auto result = thrand::moments(exec, asian::samples(thrand::key{42}, 1 << 20));
  std::printf("back end  %s\n", thrand::backend_name().c_str());

  const auto [price, delta] = result.get();  // the only wait
  const bool price_agrees = agrees("price", price, asian::exact_price);
  return agrees("delta", delta, asian::exact_delta) && price_agrees ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
