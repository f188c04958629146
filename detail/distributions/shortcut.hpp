// A shortcut gives a sampler's values in less time, after a set-up that a block of GPU threads does
// together. It has:
//   Shortcut::items              how many elements a thread should attempt at once
//   Shortcut::retries            whether an attempt can miss with `again`
//   Shortcut::suits(dist)        whether it serves these parameters
//   Shortcut{dist, room}         the set-up, which all threads of the block call
//   attempt(words, value, miss)  sets the value of an element with this block of words, or calls
//                                miss(verdict). A returned verdict would cost every element time.
#pragma once

#include <thrand/detail/base/standard.hpp>

namespace thrand::detail {

// NOLINTNEXTLINE(performance-enum-size): a byte costs a kernel instructions
enum class verdict : std::uint32_t {
  done,
  again,   // the element starts over, on its next block
  unsure,  // the element is left to the sampler itself
};

// Shared memory for a shortcut's tables.
struct shortcut_room {
  static constexpr int size = 1024;
  double numbers[size];
};

template <class... Shortcut>
struct shortcut_list {};

template <class T>
struct find_shortcuts {
  using type = shortcut_list<>;
};

template <class T>
  requires requires { typename T::shortcuts; }
struct find_shortcuts<T> {
  using type = typename T::shortcuts;
};

template <class T>
using shortcuts_of = typename find_shortcuts<T>::type;

template <class T>
concept has_shortcuts = !std::is_same_v<shortcuts_of<T>, shortcut_list<>>;

}  // namespace thrand::detail
