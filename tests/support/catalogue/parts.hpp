// The catalogue is slow to compile, so it comes in parts that compile side by side.
#pragma once

#include "support/catalogue.hpp"

#include <map>
#include <string>

namespace test::catalogue {

using part = std::map<std::string, family>;

part floats();
part doubles();
part counts();

}  // namespace test::catalogue
