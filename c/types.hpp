// Elements whose type is known only at run time.
#pragma once

#include <thrand/c.h>
#include <thrand/detail/base/integer.hpp>
#include <thrand/half.hpp>

#include <stdexcept>
#include <string>

namespace thrand::c {

using int64 = std::int64_t;

struct type_error : std::invalid_argument {
  using invalid_argument::invalid_argument;
};

// Returns f(T{}) for the C++ type of a valid code.
THRAND_DETAIL_ANY_SPACE
template <class F>
THRAND_DETAIL_INLINE constexpr auto with_type(int type, const F& f) {
  // clang-format off
  switch (type) {
    case THRAND_BOOL: return f(bool{});
    case THRAND_INT8: return f(std::int8_t{});
    case THRAND_INT16: return f(std::int16_t{});
    case THRAND_INT32: return f(std::int32_t{});
    case THRAND_INT64: return f(std::int64_t{});
    case THRAND_UINT8: return f(std::uint8_t{});
    case THRAND_UINT16: return f(std::uint16_t{});
    case THRAND_UINT32: return f(std::uint32_t{});
    case THRAND_UINT64: return f(std::uint64_t{});
    case THRAND_FLOAT16: return f(half{});
    case THRAND_BFLOAT16: return f(bfloat16{});
    case THRAND_FLOAT32: return f(float{});
    default: return f(double{});
  }
  // clang-format on
}

template <class T>
inline constexpr int type_of = [] {
  int type = THRAND_BOOL;
  while (!with_type(type, []<class U>(U) { return std::is_same_v<T, U>; })) ++type;
  return type;
}();

inline bool is_real(int type) { return type >= THRAND_FLOAT16; }

inline int64 size_of(int type) {
  return with_type(type, [](auto x) { return int64{sizeof x}; });
}

inline std::string name_of(int type) {
  const char* const names[] = {"bool",     "int8",    "int16",  "int32",  "int64",
                               "uint8",    "uint16",  "uint32", "uint64", "float16",
                               "bfloat16", "float32", "float64"};
  return names[type - THRAND_BOOL];
}

// The elements of an array.
struct cells {
  void* data = nullptr;
  int type = 0;

  // As an integer, it counts modulo 2^64, and `fits` is cleared if that changes it.
  template <class T>
  THRAND_DETAIL_INLINE T read(int64 at, bool& fits) const {
    if (type == type_of<T>) [[likely]]
      return static_cast<const T*>(data)[at];
    const auto [value, is_kept] = convert<T>(data, type, at);
    fits &= is_kept;
    return value;
  }

  template <class T>
  [[nodiscard]] THRAND_DETAIL_INLINE T read(int64 at) const {
    bool fits = true;
    return read<T>(at, fits);
  }

  // For an array of int32 or int64.
  THRAND_DETAIL_INLINE void write_index(int64 at, int64 index) const {
    if (type == THRAND_INT64) {
      static_cast<int64*>(data)[at] = index;
    } else {
      static_cast<std::int32_t*>(data)[at] = static_cast<std::int32_t>(index);
    }
  }

 private:
  template <class T>
  struct converted {
    T value;
    bool fits;
  };

  template <class T>
  THRAND_DETAIL_COLD static converted<T> convert(const void* data, int type, int64 at) {
    return with_type(type, [&]<class U>(U) -> converted<T> {
      using stored = std::conditional_t<std::is_same_v<U, bool>, std::uint8_t, U>;
      const stored x = static_cast<const stored*>(data)[at];
      if constexpr (!detail::integer<T>) {
        using wide = std::conditional_t<std::is_same_v<T, double>, double, float>;
        return {T{static_cast<wide>(x)}, true};
      } else if constexpr (detail::integer<stored>) {
        return {static_cast<T>(x), detail::fits<T>(x)};  // NOLINT(bugprone-signed-char-misuse)
      } else {
        return {0, false};
      }
    });
  }
};

}  // namespace thrand::c
