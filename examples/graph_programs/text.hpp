// The lines of a file, the fields of a line, and the numbers in a field.
#pragma once

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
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
  if (text.starts_with('+')) text.remove_prefix(1);
  T x{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), x);
  return error == std::errc{} && end == text.end() ? std::optional{x} : std::nullopt;
}

// Of any length.
inline bool is_integer(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() &&
         std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

// Fields are trimmed, and may be quoted as in CSV. The separator ' ' stands for any run of blanks.
// Returns false for a quote that does not end where its field does.
inline bool split(std::string_view line, char separator, fields& out) {
  const auto ends_field = [=](char c) { return separator == ' ' ? is_blank(c) : c == separator; };
  out.clear();
  if (separator == ' ') line = trimmed(line);
  for (const auto* at = line.begin();; ++at) {
    at = std::find_if(at, line.end(),
                      [=](char c) { return c != ' ' && (c != '\t' || separator == c); });
    std::string& field = out.emplace_back();
    const bool is_quoted = line.substr(at - line.begin()).starts_with('"');
    for (const auto* const start = at; is_quoted && at != line.end() && *at == '"'; ++at) {
      if (at != start) field += '"';
      const auto* const first = at + 1;
      at = std::find(first, line.end(), '"');
      if (at == line.end()) return false;
      field.append(first, at);
    }
    const auto* const end = std::find_if(at, line.end(), ends_field);
    const std::string_view rest = trimmed({at, end});
    if (is_quoted && !rest.empty()) return false;
    field += rest;
    at = end;
    if (at == line.end()) return true;
  }
}

// Lines may end in LF, CRLF or CR. The path "-" is standard input.
class line_reader {
 public:
  explicit line_reader(const std::string& path)
      : path_{path}, file_{path == "-" ? "/dev/stdin" : path} {
    if (!file_) throw std::runtime_error{path + ": " + std::strerror(errno)};
  }

  // The line is valid until the next call.
  bool next(std::string_view& line) {
    if (at_ >= held_.size()) {
      if (!std::getline(file_, held_)) {
        if (file_.bad()) throw std::runtime_error{path_ + ": " + std::strerror(errno)};
        return false;
      }
      at_ = held_.starts_with("\xef\xbb\xbf") ? 3 : 0;
    }
    line = std::string_view{held_}.substr(at_, held_.find('\r', at_) - at_);
    at_ += line.size() + 1;
    ++number_;
    if (line.find('\0') != std::string_view::npos) {
      fail("this is not plain text: unpack the file, or save it as UTF-8");
    }
    return true;
  }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::int64_t number() const { return number_; }

  void warn(std::int64_t line, const char* text) const {
    std::fprintf(stderr, "warning: %s:%s: %s\n", path_.c_str(), std::to_string(line).c_str(), text);
  }
  [[noreturn]] void fail(const std::string& cause) const { fail(number_, cause); }
  [[noreturn]] void fail(std::int64_t line, const std::string& cause) const {
    throw std::runtime_error{path_ + ':' + std::to_string(line) + ": " + cause};
  }

 private:
  std::string path_;
  std::ifstream file_;
  std::string held_;
  std::size_t at_ = 0;
  std::int64_t number_ = 0;
};

}  // namespace programs
