#pragma once

#include "module.hpp"

#include <exception>
#include <map>

namespace thrand::python {

// Memory from the framework. It is used without the GIL, and destroyed with it.
struct lender {
  nb::handle lend;
  int gpu;
  std::map<void*, nb::object> owners{};
  std::exception_ptr failure{};

  thrand_context context(std::uintptr_t stream) {
    return {pointer_to(stream), allocate, release, this, 0};
  }

  static void* allocate(void* user, std::size_t bytes) noexcept {
    auto& self = *static_cast<lender*>(user);
    const nb::gil_scoped_acquire held;
    try {
      const nb::object lent = self.lend(bytes, self.gpu);
      void* const address = pointer_to(nb::cast<std::uintptr_t>(lent[0]));
      self.owners[address] = lent;
      return address;
    } catch (...) {
      self.failure = std::current_exception();
      return nullptr;
    }
  }

  static void release(void* user, void* address) noexcept {
    const nb::gil_scoped_acquire held;
    static_cast<lender*>(user)->owners.erase(address);
  }
};

}  // namespace thrand::python
