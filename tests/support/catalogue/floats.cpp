#include "support/catalogue/reals.hpp"

namespace test::catalogue {

part floats() {
  part all = reals<float>(" float");
  all["normal half"] = plain<thrand::normal<thrand::half>, float, float>::family();
  all["normal bfloat16"] = plain<thrand::normal<thrand::bfloat16>, float, float>::family();
  all["truncated_normal half"] =
      plain<thrand::truncated_normal<thrand::half>, float, float, float, float>::family();
  all["truncated_normal bfloat16"] =
      plain<thrand::truncated_normal<thrand::bfloat16>, float, float, float, float>::family();
  return all;
}

}  // namespace test::catalogue
