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

  // The one number.
  [[nodiscard]] cells number() const {
    return {const_cast<void*>(static_cast<const void*>(&given.one)), given.type};
  }
};

// The same for a kernel, as a T.
template <class T>
struct parameter_reader {
  cells array;
  T one{};
  bool one_fits = true;

  explicit parameter_reader(const parameter& given) : array{given.array} {
    if (!given.is_array()) one = given.number().read<T>(0, one_fits);
  }

  THRAND_DETAIL_INLINE T operator()(int64 at, bool& fits) const {
    if (array.data != nullptr) return array.read<T>(at, fits);
    fits &= one_fits;
    return one;
  }
};

}  // namespace thrand::c
