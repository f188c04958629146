#pragma once

#include <thrand/detail/attributes.hpp>

#include <cstdint>
#include <initializer_list>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace thrand::detail {

inline constexpr const char* saved_format = "thrand/1";

THRAND_ON_USE
std::string write_saved(const std::string& kind, const char* engine,
                        std::initializer_list<std::uint64_t> numbers) {
  std::string text = saved_format + (' ' + kind) + ' ' + engine;
  for (const std::uint64_t n : numbers) text += ' ' + std::to_string(n);
  return text;
}

// The numbers of a saved line, one for each name in `fields`. Any white space separates words, and
// the byte order mark that some editors add is skipped.
THRAND_ON_USE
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

  if (text.find('\0') != std::string_view::npos) fail("the text is binary or UTF-16, not UTF-8");
  expect("format", saved_format);
  expect("kind", kind);
  expect("engine", engine);
  std::vector<std::uint64_t> numbers;
  for (const std::string field : fields) {
    const std::string word = next(field);
    // A stream would accept a sign. <charconv> costs nvcc 60 MB in every file.
    if (word.find_first_not_of("0123456789") != std::string::npos ||
        !(std::istringstream{word} >> numbers.emplace_back())) {
      // NOLINTNEXTLINE(performance-inefficient-string-concatenation): it happens once
      fail("the " + field + " '" + word + "' is not a decimal number from 0 to 2^64 - 1");
    }
  }
  if (std::string word; in >> word) fail("'" + word + "' follows its last number");
  return numbers;
}

}  // namespace thrand::detail
