// thrand._native. _native.pyi describes its functions.
#include "module.hpp"
#include "lender.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstring>
#include <stdexcept>
#include <vector>

namespace thrand::python {
namespace {

nb::bytes bytes_of(thrand_key key) { return nb::bytes{&key, sizeof key}; }

void read_request(request& to, std::string_view name, nb::handle keys, nb::handle parameters,
                  const std::vector<std::int64_t>& shard, nb::handle out) {
  to.name = name;
  to.shard = shard;
  to.keys = nb::isinstance<nb::tuple>(keys) ? thrand_many_keys(read_array(keys, to.key_array))
                                            : thrand_one_key(key_of(keys));
  const std::size_t count = nb::len(parameters);
  if (count > request::most_parameters) throw std::invalid_argument{"thrand: too many parameters"};
  to.count = static_cast<std::int32_t>(count);
  for (std::size_t i = 0; i != count; ++i) {
    const nb::object given = parameters[i];
    to.parameters[i] = nb::isinstance<nb::tuple>(given)
                           ? thrand_each(read_array(given, to.parameter_arrays[i]))
                           : read_number(given);
  }
  read_array(out, to.out);
}

void run(std::string_view name, nb::handle keys, nb::handle parameters,
         const std::vector<std::int64_t>& shard, nb::handle out, int gpu, std::uintptr_t stream,
         nb::handle lend, bool check) {
  request call;
  read_request(call, name, keys, parameters, shard, out);
  lender memory{lend, gpu};
  if (gpu >= 0) call.context = memory.context(stream);
  const library& on = gpu >= 0 ? library::gpu() : library::cpu();
  const thrand_status status = without_gil([&] { return call.run(on, check && gpu >= 0, gpu); });
  if (memory.failure) std::rethrow_exception(memory.failure);
  raise_unless_ok(on, status);
}

void rehearse(std::string_view name, nb::handle keys, nb::handle parameters,
              const std::vector<std::int64_t>& shard, nb::handle out) {
  request call;
  read_request(call, name, keys, parameters, shard, out);
  call.context.only_check = 1;
  raise_unless_ok(library::cpu(), call.run(library::cpu(), false, -1));
}

void wait(int gpu, std::uintptr_t stream) {
  const thrand_context context{pointer_to(stream), nullptr, nullptr, nullptr, 0};
  const library& on = library::gpu();
  raise_unless_ok(on, without_gil([&] { return on.wait(&context, gpu); }));
}

void define_keys(nb::module_& module) {
  const library& cpu = library::cpu();
  module.def("fold_in", [&cpu](nb::handle key, std::int64_t label) {
    return bytes_of(cpu.fold_in(key_of(key), static_cast<std::uint64_t>(label)));
  });
  module.def("fold_in_text", [&cpu](nb::handle key, const nb::bytes& text) {
    return bytes_of(cpu.fold_in_text(key_of(key), text.c_str(), text.size()));
  });
  module.def("save", [&cpu](nb::handle key) {
    char text[THRAND_KEY_TEXT_SIZE];
    raise_unless_ok(cpu, cpu.save_key(key_of(key), text));
    return std::string{text};
  });
  module.def("load", [&cpu](const nb::bytes& text) {
    thrand_key key{};
    raise_unless_ok(cpu, cpu.load_key(text.c_str(), &key));
    return bytes_of(key);
  });
}

}  // namespace

// The tuples may be of a subclass, as PyTorch's shapes are.
const thrand_array* read_array(nb::handle described, held_array& to) {
  const auto parts = nb::cast<nb::tuple>(described);
  const auto shape = nb::cast<nb::tuple>(parts[2]);
  const auto strides = nb::cast<nb::tuple>(parts[3]);
  to.set(pointer_to(nb::cast<std::uintptr_t>(parts[0])), nb::cast<int>(parts[1]), shape.size(),
         strides.size() == shape.size());
  for (std::size_t i = 0; i != shape.size(); ++i) {
    to.sizes[i] = nb::cast<std::int64_t>(shape[i]);
    if (to.strides != nullptr) to.steps[i] = nb::cast<std::int64_t>(strides[i]);
  }
  return &to;
}

void raise_unless_ok(const library& from, thrand_status status) {
  if (status == THRAND_OK) return;
  PyObject* const type = status == THRAND_BAD_VALUE       ? PyExc_ValueError
                         : status == THRAND_BAD_TYPE      ? PyExc_TypeError
                         : status == THRAND_OUT_OF_MEMORY ? PyExc_MemoryError
                                                          : PyExc_RuntimeError;
  // A message that quotes the user's text may be cut within a character.
  PyErr_Format(type, "%s", last_error_of(from).c_str());
  throw nb::python_error{};
}

thrand_parameter read_number(nb::handle given) {
  if (nb::isinstance<nb::float_>(given)) return thrand_real(nb::cast<double>(given));
  thrand_parameter p = thrand_integer(0);
  if (nb::try_cast(given, p.one.integer)) return p;
  p.type = THRAND_UINT64;
  p.one.natural = nb::cast<std::uint64_t>(given);
  return p;
}

thrand_key key_of(nb::handle words) {
  Py_buffer view;
  if (PyObject_GetBuffer(words.ptr(), &view, PyBUF_SIMPLE) != 0) throw nb::python_error{};
  thrand_key key{};
  const bool is_key = view.len == sizeof key;
  if (is_key) std::memcpy(&key, view.buf, sizeof key);
  PyBuffer_Release(&view);
  if (!is_key) throw std::invalid_argument{"thrand: a key has 16 bytes"};
  return key;
}

}  // namespace thrand::python

NB_MODULE(_native, module) {  // NOLINT: nanobind's code
  namespace python = thrand::python;
  // PyTorch may keep the package's modules, and so their objects, until the process ends.
  nanobind::set_leak_warnings(false);
  module.def("run", &python::run);
  module.def("rehearse", &python::rehearse);
  module.def("wait", &python::wait);
  python::define_keys(module);
  python::define_bit_generator(module);
  python::define_graphs(module);
  python::define_shortcut(module);
  python::define_xla_handlers(module);
}
