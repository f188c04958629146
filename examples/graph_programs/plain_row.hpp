// Most rows of most files are bare numbers with one character between them. std::from_chars reads
// such a row straight through, several times sooner than it can be split into fields.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace programs {

struct plain_row {
  static constexpr std::size_t most_fields = 8;
  static constexpr std::uint64_t no_id = ~std::uint64_t{0};

  // Returns false for any other row.
  bool read(std::string_view text, std::size_t width, char separator) {
    const char* at = text.data();
    const char* const end = at + text.size();
    const auto ends_field = [&](const char* p) {
      return p == end || *p == separator || (separator == ' ' && *p == '\t');
    };
    for (std::size_t i = 0; i < width; ++i) {
      if (i != 0 && at++ == end) return false;
      auto found = std::from_chars(at, end, ids[i]);
      if (found.ec == std::errc{} && ends_field(found.ptr) && (*at != '0' || found.ptr == at + 1)) {
        values[i] = static_cast<double>(ids[i]);
      } else {
        ids[i] = no_id;
        found = std::from_chars(at, end, values[i]);
        if (found.ec != std::errc{} || !ends_field(found.ptr) || !std::isfinite(values[i]))
          return false;
      }
      at = found.ptr;
    }
    return at == end;
  }

  double values[most_fields];
  // Of the fields that are whole numbers in their shortest form.
  std::uint64_t ids[most_fields];
};

}  // namespace programs
