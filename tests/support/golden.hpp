#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace test {

// Lines of "name: the bits of the first values, then a hash of all".
class golden_file {
 public:
  golden_file(const std::string& path, std::size_t shown) : shown_{shown} {
    std::ifstream file{path};
    REQUIRE_MESSAGE(file.is_open(), "run the tests from the folder tests/");
    for (std::string line; std::getline(file, line);) {
      const auto colon = line.find(": ");
      if (!line.starts_with('#')) lines_[line.substr(0, colon)] = line.substr(colon + 2);
    }
  }

  void check(const std::string& name, const std::vector<std::uint64_t>& values) const {
    std::ostringstream text;
    text << std::hex;
    std::uint64_t digest = 0xcbf29ce484222325;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i < shown_) text << values[i] << ' ';
      digest = (digest ^ values[i]) * 0x100000001b3;
      digest ^= digest >> 32;
    }
    text << digest;
    if (!lines_.contains(name)) {
      FAIL_CHECK("no golden line: ", name, ": ", text.str());
      return;
    }
    CAPTURE(name);
    CHECK(text.str() == lines_.at(name));
  }

 private:
  std::size_t shown_;
  std::map<std::string, std::string> lines_;
};

}  // namespace test
