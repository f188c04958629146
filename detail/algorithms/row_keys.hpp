// A key for each row: from a range of keys, or from one key and the row's number.
#pragma once

#include <thrand/detail/algorithms/under_policy.hpp>
#include <thrand/detail/keys/any_key.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace thrand::detail {

template <class Key>
struct folded_keys {
  Key key;

  THRAND_DETAIL_INLINE auto operator()(std::int64_t row) const {
    return read_key(key).fold_in(row);
  }

  template <class Visit>
  friend void for_each_part(const folded_keys& self, const Visit& visit) {
    visit(self.key);
  }
};

// For a range that is one row.
template <class Key>
struct own_key {
  Key key;

  THRAND_DETAIL_INLINE auto operator()(std::int64_t /*row*/) const { return read_key(key); }

  template <class Visit>
  friend void for_each_part(const own_key& self, const Visit& visit) {
    visit(self.key);
  }
};

template <class View>
struct listed_keys {
  View keys;

  THRAND_DETAIL_INLINE auto operator()(std::int64_t row) const { return keys[row]; }

  template <class Visit>
  friend void for_each_part(const listed_keys& self, const Visit& visit) {
    visit(self.keys);
  }
};

inline namespace THRAND_DETAIL_BACKEND {

template <class Policy, bool HasRows = true, class Keys>
auto keys_of_rows(const char* caller, Keys&& keys, [[maybe_unused]] std::int64_t rows) {
  if constexpr (any_key<std::remove_cvref_t<Keys>>) {
    using given = std::remove_cvref_t<Keys>;
    return std::conditional_t<HasRows, folded_keys<given>, own_key<given>>{keys};
  } else if constexpr (!any_key<element_for<Policy, Keys>>) {
    static_assert(never<Keys>, "thrand: expected a key, or a range with a key for each row");
    return folded_keys<key>{};
  } else {
    auto list = detail::indexed_view<Policy>(std::forward<Keys>(keys));
    if (list.size() != rows) {
      throw std::invalid_argument{caller + (": there are " + std::to_string(list.size())) +
                                  " keys for " + std::to_string(rows) + " rows"};
    }
    return listed_keys<decltype(list)>{list};
  }
}

}  // namespace THRAND_DETAIL_BACKEND
}  // namespace thrand::detail
