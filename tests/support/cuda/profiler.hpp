#pragma once

#include <functional>
#include <string>

namespace test {

// The NVTX ranges of the domain "thrand" that `work` opens and closes, as "[outer[inner]]".
std::string ranges_of(const std::function<void()>& work);

}  // namespace test
