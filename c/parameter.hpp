// A caller's parameter, once it is checked.
#pragma once

#include "tensor.hpp"

namespace thrand::c {

struct parameter {
  thrand_parameter given{};
  tensor array;  // has no data, if there is one number for all
  axes strides{};

  parameter() = default;

  parameter(const thrand_parameter& from, const char* name, bool is_whole, const tensor& out)
      : given{from} {
    if (is_array()) {
      array = tensor{given.each, name};
      given.type = array.type;
      strides = array.spread_over(out, out.rank - array.rank);
      out.require_apart_from(array, &strides);
    } else if (given.type != THRAND_FLOAT64 && given.type != THRAND_INT64 &&
               given.type != THRAND_UINT64) {
      throw type_error{std::string{"thrand: "} + name + " must be a float64, int64 or uint64"};
    }
    if (is_whole && is_real(given.type)) {
      throw type_error{std::string{"thrand: "} + name + " must be an integer, and not " +
                       name_of(given.type)};
    }
  }

  [[nodiscard]] bool is_array() const { return given.each != nullptr; }

  // The one number, or else 0. As an integer, it counts modulo 2^64, and `fits` is cleared if that
  // changes it.
  template <class T>
  T number(bool& fits) const {
    if (is_array()) return {};
    auto copy = given.one;
    return cells{&copy, given.type}.read<T>(0, fits);
  }
};

}  // namespace thrand::c
