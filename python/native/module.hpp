#pragma once

#include "library.hpp"

#include <nanobind/nanobind.h>

namespace thrand::python {

namespace nb = nanobind;

// From the 16 bytes of a buffer.
thrand_key key_of(nb::handle words);

void define_bit_generator(nb::module_& module);
void define_xla_handlers(nb::module_& module);

}  // namespace thrand::python
