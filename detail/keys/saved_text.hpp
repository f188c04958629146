#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/random/philox.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace thrand::detail {

// The last field of a line, which shows whether the two or three numbers before it are whole.
inline std::uint64_t check_of(const std::uint64_t* numbers, std::size_t count) {
  return philox4x32{numbers[0], numbers[1], count > 2 ? numbers[2] : 0}.words()[0];
}

THRAND_DETAIL_ON_USE
std::string write_saved(const std::string& kind, const char* engine,
                        std::initializer_list<std::uint64_t> numbers) {
  std::string text = "thrand/2 " + kind + ' ' + engine;
  for (const std::uint64_t n : numbers) text += ' ' + std::to_string(n);
  return text + ' ' + std::to_string(check_of(numbers.begin(), numbers.size()));
}

// The numbers of a saved line, one for each name in `fields`. Any white space separates words, and
// the byte order mark that some editors add is skipped.
THRAND_DETAIL_ON_USE
std::vector<std::uint64_t> read_saved(std::string_view text, const std::string& kind,
                                      const char* engine,
                                      std::initializer_list<const char*> fields) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::istringstream in{std::string{text}};
  const auto fail = [&](const std::string& cause) {
    throw std::invalid_argument{"thrand: cannot read a saved " + kind + ": " + cause};
  };
  const auto next = [&](const std::string& what) {
    std::string word;
    if (!(in >> word)) fail("the text ends before the " + what);
    return word;
  };
  const auto expect = [&](const std::string& what, const std::string& wanted) {
    const std::string word = next(what);
    if (word != wanted) fail("the " + what + " is '" + word + "', not '" + wanted + "'");
  };

  const auto number = [&](const std::string& what) {
    const std::string word = next(what);
    std::uint64_t n = 0;
    // A stream would accept a sign. <charconv> costs nvcc 60 MB in every file.
    if (word.find_first_not_of("0123456789") != std::string::npos ||
        !(std::istringstream{word} >> n)) {
      fail("the " + what + " '" + word + "' is not a decimal number from 0 to 2^64 - 1");
    }
    return n;
  };

  if (text.find('\0') != std::string_view::npos) fail("the text is binary or UTF-16, not UTF-8");
  const std::string format = next("format");
  if (format != "thrand/1" && format != "thrand/2") {
    fail("the format is '" + format + "', not 'thrand/1' or 'thrand/2'");
  }
  expect("kind", kind);
  expect("engine", engine);
  std::vector<std::uint64_t> numbers;
  for (const char* const field : fields) numbers.push_back(number(field));
  if (format == "thrand/2" && number("check") != check_of(numbers.data(), numbers.size())) {
    fail("the check does not match the numbers, so the text was cut or changed");
  }
  if (std::string word; in >> word) fail("'" + word + "' follows its last number");
  return numbers;
}

}  // namespace thrand::detail
