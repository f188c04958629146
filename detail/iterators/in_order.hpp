// Orders a call with the streams of the containers that it is given.
#pragma once

#include <thrand/detail/iterators/cuda_adaptors.hpp>
#include <thrand/detail/iterators/for_each_leaf.hpp>
#include <thrand/detail/kernels/dispatch.hpp>
#include <thrand/detail/runtime/owner.hpp>

#include <type_traits>
#include <utility>

namespace thrand::detail {

// Calls visit(owner*) for each owner of the memory that x uses. A pointer may be null.
//
// A container, or a key or distribution that is a view of one, has a friend `owner_of(x)`. What is
// made of several things has a friend `for_each_part(x, visit)`. Iterators are looked through.
template <class X, class Visit>
void for_each_owner([[maybe_unused]] const X& x, [[maybe_unused]] const Visit& visit) {
  [[maybe_unused]] const auto look = [&](const auto& part, auto... /*direction*/) {
    detail::for_each_owner(part, visit);
  };
  if constexpr (std::is_same_v<X, owner*>) {
    visit(x);
  } else if constexpr (requires { owner_of(x); }) {
    visit(owner_of(x));
  } else if constexpr (requires { owner_of(x.get_allocator()); }) {
    visit(owner_of(x.get_allocator()));
  } else if constexpr (requires { for_each_part(x, look); }) {
    for_each_part(x, look);
  } else if constexpr (is_adaptor<X>) {
    detail::for_each_leaf(x, look);
  }
}

// Work that the policy's stream is given in its life is in order with the containers that it was
// told of. It does nothing under a CPU policy of Thrust's, or in a kernel.
class in_order {
 public:
  THRAND_DETAIL_ANY_SPACE
  template <class Policy>
  THRAND_HOST_DEVICE explicit in_order([[maybe_unused]] const Policy& policy) {
#ifndef __CUDA_ARCH__
    if constexpr (requires { policy.stream().get(); }) {
      stream_ = policy.stream().get();
    } else if constexpr (gpu_policy<Policy>) {
      stream_ = stream_of(const_cast<Policy&>(policy));
    } else {
      has_stream_ = false;
    }
#endif
  }
  in_order(const in_order&) = delete;
  in_order& operator=(const in_order&) = delete;

  THRAND_HOST_DEVICE ~in_order() {
#ifndef __CUDA_ARCH__
    while (last_ != nullptr) {
      last_->who->after(stream_, last_->how);
      delete std::exchange(last_, last_->earlier);
    }
#endif
  }

  template <class... X>
  THRAND_HOST_DEVICE in_order& reads(const X&... x) {
    (add(x, use::read), ...);
    return *this;
  }

  template <class... X>
  THRAND_HOST_DEVICE in_order& writes(const X&... x) {
    (add(x, use::write), ...);
    return *this;
  }

 private:
  struct entry {
    owner* who;
    use how;
    entry* earlier;
  };

  THRAND_DETAIL_ANY_SPACE
  template <class X>
  THRAND_HOST_DEVICE void add([[maybe_unused]] const X& x, [[maybe_unused]] use how) {
#ifndef __CUDA_ARCH__
    if (!has_stream_) return;
    detail::for_each_owner(x, [&](owner* who) {
      if (who != nullptr && who->before(stream_, how)) last_ = new entry{who, how, last_};
    });
#endif
  }

  void* stream_ = nullptr;
  bool has_stream_ = true;
  entry* last_ = nullptr;
};

}  // namespace thrand::detail
