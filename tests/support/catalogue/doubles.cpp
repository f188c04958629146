#include "support/catalogue/reals.hpp"

namespace test::catalogue {

part doubles() { return reals<double>(" double"); }

}  // namespace test::catalogue
