// The fields of a line, and the numbers in a field.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace programs {

using fields = std::vector<std::string>;

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

inline std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

// For a message.
inline std::string shown(std::string_view text) {
  return '\'' + std::string{text.substr(0, 60)} + (text.size() > 60 ? "...'" : "'");
}

// In decimal, and the whole text.
template <class T>
std::optional<T> number_in(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  T x{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), x);
  if (error != std::errc{}) return std::nullopt;
  if (end == text.end()) return x;
  if (!std::is_floating_point_v<T> || (*end != 'D' && *end != 'd')) return std::nullopt;
  // Fortran's exponent, as in 1.5D+00.
  std::string usual{text};
  usual[end - text.begin()] = 'e';
  const char* const last = usual.data() + usual.size();
  const auto again = std::from_chars(usual.data(), last, x);
  return again.ec == std::errc{} && again.ptr == last ? std::optional{x} : std::nullopt;
}

// Of any length.
inline bool is_integer(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() &&
         std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

// As 7, 7.0 or 7e+00. Text such as 7e10 is as often a name.
inline bool is_whole(std::string_view text) {
  if (is_integer(text)) return true;
  const auto x = number_in<double>(text);
  return x && std::isfinite(*x) && *x == std::trunc(*x) &&
         text.find_first_of(".+") != std::string_view::npos;
}

// A number in any notation, a date or a time: what follows the ends of an edge, as a rule.
inline bool is_quantity(std::string_view text) {
  return is_integer(text) || number_in<double>(text) ||
         (!text.empty() && text[0] >= '0' && text[0] <= '9' &&
          text.find_first_not_of("0123456789+-/:.,%TZ ") == std::string_view::npos);
}

// The separator that stands for any run of spaces and tabs.
inline constexpr std::string_view blanks = " ";

// Fields are trimmed, and may be quoted as in CSV.
// Returns false for a quote that does not end where its field does.
inline bool split(std::string_view line, std::string_view separator, fields& out) {
  const bool by_blanks = separator == blanks;
  const bool by_tabs = separator == "\t";
  out.clear();
  if (by_blanks) line = trimmed(line);
  for (const auto* at = line.begin();; at += separator.size()) {
    at = std::find_if(at, line.end(), [=](char c) { return c != ' ' && (c != '\t' || by_tabs); });
    std::string& field = out.emplace_back();
    const bool is_quoted = at != line.end() && *at == '"';
    for (const auto* const start = at; is_quoted && at != line.end() && *at == '"'; ++at) {
      if (at != start) field += '"';
      const auto* const first = at + 1;
      at = std::find(first, line.end(), '"');
      if (at == line.end()) return false;
      field.append(first, at);
    }
    const auto* const end =
        by_blanks ? std::find_if(at, line.end(), [](char c) { return is_blank(c); })
                  : line.begin() + std::min(line.find(separator, at - line.begin()), line.size());
    const std::string_view rest = trimmed({at, end});
    if (is_quoted && !rest.empty()) return false;
    field += rest;
    at = end;
    if (at == line.end()) return true;
  }
}

}  // namespace programs
