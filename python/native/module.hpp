#pragma once

#include "library.hpp"

#include <nanobind/nanobind.h>

namespace thrand::python {

namespace nb = nanobind;

inline void* pointer_to(std::uintptr_t address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// From an `_Array` of _native.pyi.
const thrand_array* read_array(nb::handle described, held_array& to);

// From the 16 bytes of a buffer.
thrand_key key_of(nb::handle words);

// From a float, or an int of 64 bits.
thrand_parameter read_number(nb::handle given);

void raise_unless_ok(const library& from, thrand_status status);

template <class Call>
thrand_status without_gil(const Call& call) {
  const nb::gil_scoped_release released;
  return call();
}

void define_graphs(nb::module_& module);
void define_shortcut(nb::module_& module);
void define_bit_generator(nb::module_& module);
void define_xla_handlers(nb::module_& module);

}  // namespace thrand::python
