// The usual call on a PyTorch tensor: one key, plain numbers, and `out` or else `device`. A launch
// takes so little time that Python's part of it would be the greater.
#include "module.hpp"

#include <nanobind/ndarray.h>

#include <algorithm>
#include <utility>

namespace thrand::python {
namespace {

// The table that DLPack 1.3 calls DLPackExchangeAPI. It describes a tensor in one step.
struct exchange {
  std::uint32_t major, minor;
  void* unused[4];
  int (*describe)(void* tensor, nb::dlpack::dltensor* out);
  int (*current_stream)(std::int32_t device_type, std::int32_t device, void** out);
};

// 0 for one that thrand lacks.
int type_of(nb::dlpack::dtype dtype) {
  using code = nb::dlpack::dtype_code;
  const auto is = [&](code kind) { return dtype.code == static_cast<std::uint8_t>(kind); };
  const int width = dtype.bits == 8 ? 0 : dtype.bits == 16 ? 1 : dtype.bits == 32 ? 2 : 3;
  if (dtype.lanes != 1 || dtype.bits != 8 << width) return 0;
  if (is(code::Int)) return THRAND_INT8 + width;
  if (is(code::UInt)) return THRAND_UINT8 + width;
  if (is(code::Bool)) return THRAND_BOOL;
  if (is(code::Bfloat)) return THRAND_BFLOAT16;
  constexpr int floats[] = {0, THRAND_FLOAT16, THRAND_FLOAT32, THRAND_FLOAT64};
  return is(code::Float) ? floats[width] : 0;
}

nb::object name(const char* text) { return nb::steal(PyUnicode_InternFromString(text)); }

nb::handle item(nb::handle dict, nb::handle key) { return PyDict_GetItem(dict.ptr(), key.ptr()); }

bool is_int64(nb::handle x, std::int64_t& value) {
  int overflow = 0;
  if (!PyLong_CheckExact(x.ptr())) return false;
  value = PyLong_AsLongLongAndOverflow(x.ptr(), &overflow);
  return overflow == 0;
}

class torch_shortcut {
 public:
  torch_shortcut(const nb::capsule& table, const nb::module_& torch, nb::dict dtypes)
      : api_{static_cast<const exchange*>(table.data())},
        dtypes_{std::move(dtypes)},
        tensor_{torch.attr("Tensor")},
        dtype_{torch.attr("dtype")},
        empty_{torch.attr("empty")},
        forward_mode_{torch.attr("autograd").attr("forward_ad")},
        is_grad_enabled_{torch.attr("is_grad_enabled")},
        count_modes_{torch.attr("_C").attr("_len_torch_dispatch_stack")},
        is_tracing_{torch.attr("_C").attr("_is_tracing")},
        note_writes_{torch.attr("_C").attr("_increment_version")} {}

  // Gives None for any other call, which the general path then serves or refuses.
  nb::object fill(const char* family, nb::handle usual_type, nb::handle key, nb::handle shape,
                  const nb::tuple& numbers, const nb::dict& options) const {
    thrand_parameter parameters[request::most_parameters];
    std::size_t count = 0;
    for (const nb::handle x : numbers) {
      std::int64_t whole = 0;
      if (count == std::size(parameters) || !(PyFloat_CheckExact(x.ptr()) || is_int64(x, whole)))
        return nb::none();
      parameters[count++] = read_number(x);
    }
    if (api_->major != 1 || is_true(count_modes_()) || is_true(is_tracing_())) return nb::none();

    const nb::handle given = item(options, out_);
    if (given.is_valid() && (!shape.is_none() || options.size() != 1 || !may_write(given)))
      return nb::none();
    nb::object out = given.is_valid() ? nb::borrow(given) : allocate(usual_type, shape, options);
    nb::dlpack::dltensor found;
    thrand_context context{};
    if (out.is_none() || !locate(out, found, context)) return nb::none();

    if (given.is_valid()) note_writes_(nb::make_tuple(given));
    held_array array;
    array.set(found.data, type_of(found.dtype), found.ndim, true);
    std::copy_n(found.shape, found.ndim, array.sizes);
    std::copy_n(found.strides, found.ndim, array.steps);
    const thrand_keys keys = thrand_one_key(key_of(key));
    const bool is_cpu = found.device.device_type == nb::device::cpu::value;
    const library& on = is_cpu ? library::cpu() : library::gpu();
    raise_unless_ok(on, without_gil([&] {
                      return on.fill(&context, keys, family, parameters,
                                     static_cast<std::int32_t>(count), nullptr, &array);
                    }));
    return out;
  }

 private:
  static bool is_true(const nb::object& x) { return PyObject_IsTrue(x.ptr()) != 0; }

  [[nodiscard]] bool may_write(nb::handle out) const {
    return nb::isinstance(out, tensor_) && !is_true(out.attr(is_neg_)()) &&
           nb::cast<int>(forward_mode_.attr(level_)) < 0 &&
           !(is_true(out.attr(requires_grad_)) && is_true(is_grad_enabled_()));
  }

  [[nodiscard]] nb::object allocate(nb::handle usual_type, nb::handle shape,
                                    const nb::dict& options) const {
    const nb::handle device = item(options, device_);
    nb::handle dtype = item(options, dtype_name_);
    if (!device.is_valid() || options.size() != (dtype.is_valid() ? 2 : 1)) return nb::none();
    // That string may mean NumPy.
    if (nb::isinstance<nb::str>(device) && device.equal(cpu_)) return nb::none();
    if (!dtype.is_valid()) dtype = usual_type;
    if (nb::isinstance<nb::str>(dtype)) dtype = item(dtypes_, dtype);
    if (!dtype.is_valid() || !dtype.type().is(dtype_)) return nb::none();

    const auto sizes =
        nb::isinstance<nb::tuple>(shape) ? nb::borrow<nb::tuple>(shape) : nb::make_tuple(shape);
    for (const nb::handle size : sizes) {
      if (std::int64_t n = 0; !is_int64(size, n) || n < 0) return nb::none();
    }
    PyObject* const values[] = {sizes.ptr(), dtype.ptr(), device.ptr()};
    PyObject* const made = PyObject_Vectorcall(empty_.ptr(), values, 0, keywords_.ptr());
    if (made != nullptr) return nb::steal(made);
    if (PyErr_ExceptionMatches(PyExc_Exception) == 0) throw nb::python_error{};
    PyErr_Clear();
    return nb::none();
  }

  // False unless it has memory of its own, which a tensor of torch.vmap lacks.
  bool locate(nb::handle out, nb::dlpack::dltensor& found, thrand_context& context) const {
    const auto is_on = [&](int kind) { return found.device.device_type == kind; };
    const bool is_reached = api_->describe(out.ptr(), &found) == 0 &&
                            (is_on(nb::device::cpu::value) ||
                             (is_on(nb::device::cuda::value) &&
                              api_->current_stream(nb::device::cuda::value, found.device.device_id,
                                                   &context.stream) == 0));
    PyErr_Clear();
    return is_reached && found.data != nullptr && found.byte_offset == 0 &&
           type_of(found.dtype) != 0;
  }

  const exchange* api_;
  nb::object dtypes_, tensor_, dtype_, empty_, forward_mode_, is_grad_enabled_, count_modes_,
      is_tracing_, note_writes_;
  nb::object out_ = name("out"), device_ = name("device"), dtype_name_ = name("dtype"),
             cpu_ = name("cpu"), level_ = name("_current_level"), is_neg_ = name("is_neg"),
             requires_grad_ = name("requires_grad");
  nb::object keywords_ = nb::make_tuple(name("size"), dtype_name_, device_);
};

}  // namespace

void define_shortcut(nb::module_& module) {
  using nb::arg;
  nb::class_<torch_shortcut>(module, "TorchShortcut")
      .def(nb::init<const nb::capsule&, const nb::module_&, nb::dict>())
      .def("fill", &torch_shortcut::fill, arg(), arg(), arg(), arg().none(), arg(), arg());
}

}  // namespace thrand::python
