#include "edge_time.hpp"

#include "text.hpp"

#include <chrono>
#include <ctime>
#include <stdexcept>

namespace programs {
namespace {

using kind = edge_times::kind;

struct moment {
  kind of_kind;
  long double value;  // for a date, in seconds
};

// As 2024-03-01T14:30:05.25+01:00, from which all after the day may be left out.
std::optional<moment> date_in(std::string text) {
  std::replace(text.begin(), text.end(), '/', '-');
  std::tm parts{};
  const char* rest = text.find('-') == 4 ? strptime(text.c_str(), "%Y-%m-%d", &parts) : nullptr;
  if (rest == nullptr) return std::nullopt;
  const auto take = [&](const char* format) {
    std::tm more = parts;
    const char* const end = strptime(rest, format, &more);
    if (end == nullptr) return false;
    parts = more;
    rest = end;
    return true;
  };
  long double fraction = 0;
  if ((take("T%H:%M") || take("%n%H:%M")) && take(":%S") && *rest == '.') {
    const char* const end = text.c_str() + text.size();
    rest = std::from_chars(rest, end, fraction, std::chars_format::fixed).ptr;
  }
  const bool has_zone = take(" UTC") || take(" %z");
  if (*rest != '\0' || !std::chrono::year_month_day{std::chrono::year{parts.tm_year + 1900} /
                                                    (parts.tm_mon + 1) / parts.tm_mday}
                            .ok()) {
    return std::nullopt;
  }
  const long offset = parts.tm_gmtoff;
  return moment{has_zone ? kind::date_with_zone : kind::date,
                static_cast<long double>(timegm(&parts) - offset) + fraction};
}

const char* name_of(kind of_time) {
  return of_time == kind::number ? "a number"
         : of_time == kind::date ? "a date with no time zone"
                                 : "a date with a time zone";
}

moment moment_in(const std::string& text, kind expected) {
  std::optional<moment> found;
  if (const auto whole = number_in<std::int64_t>(text)) {
    found = {kind::number, static_cast<long double>(*whole)};
  } else if (const auto x = number_in<long double>(text); x && std::isfinite(*x)) {
    found = {kind::number, *x};
  } else {
    found = date_in(text);
  }
  if (!found) {
    throw std::invalid_argument{"the time " + shown(text) +
                                " is no number, and no valid date with the year first, such as "
                                "2024-03-01 or 2024-03-01T14:30:05"};
  }
  if (expected != kind::none && found->of_kind != expected) {
    throw std::invalid_argument{"the time " + shown(text) + " is " + name_of(found->of_kind) +
                                ", but the file's first is " + name_of(expected)};
  }
  return *found;
}

}  // namespace

void edge_times::add(const std::string& text) {
  const moment time = moment_in(text, kind_);
  kind_ = time.of_kind;
  values_.push_back(time.value);
  texts_ += text;
  starts_.push_back(texts_.size());
}

std::int64_t edge_times::rank_of(const std::string& text) const {
  return std::ranges::upper_bound(values_, moment_in(text, kind_).value) - values_.begin() - 1;
}

std::vector<std::int64_t> edge_times::take_ranks() {
  const std::vector<long double> each = values_;
  std::ranges::sort(values_);
  values_.erase(std::ranges::unique(values_).begin(), values_.end());
  std::vector<std::int64_t> ranks;
  ranks.reserve(each.size());
  for (const long double x : each)
    ranks.push_back(std::ranges::lower_bound(values_, x) - values_.begin());
  return ranks;
}

}  // namespace programs
