// Work over 4 GiB of elements.
#pragma once

#include "gpu_support.hpp"

#include <cstddef>
#include <cstdint>

namespace bench {

inline constexpr std::int64_t bytes = std::int64_t{4} << 30;
inline constexpr thrand::key key{42};

template <class T>
constexpr std::int64_t length = bytes / sizeof(T);

// No template, or each type of element would keep 8 GiB of its own.
inline std::byte* both_buffers() {
  static thrand::uvector<std::byte> memory{2 * bytes, exec()};
  return memory.data();
}

template <class T>
T* buffer(int which = 0) {
  return reinterpret_cast<T*>(both_buffers() + which * bytes);
}

// Registers work that needs no set-up, and waits for it.
template <class Work>
void add_work(const std::string& work, const std::string& contender, std::int64_t items,
              Work enqueue) {
  add(work, contender, items, [=] {
    return [=] {
      enqueue();
      wait();
    };
  });
}

template <class T, class Work>
void add_array(const std::string& work, const std::string& contender, Work enqueue) {
  add_work(work, contender, length<T>, enqueue);
}

template <class T>
void add_memset(const std::string& work) {
  add_array<T>(work, "memset", [] { cudaMemsetAsync(buffer<T>(), 0x5a, bytes, exec().stream()); });
}

template <class T>
void add_device_copy(const std::string& work) {
  add_array<T>(work, "device copy", [] {
    cudaMemcpyAsync(buffer<T>(1), buffer<T>(), bytes, cudaMemcpyDefault, exec().stream());
  });
}

template <class It, class T = typename It::value_type>
void add_copy(const std::string& work, It z) {
  add_array<T>(work, "thrand", [=] { thrust::copy(exec(), z, z + length<T>, buffer<T>()); });
}

template <class Dist>
void add_fill(const std::string& work, Dist dist) {
  add_copy(work, thrand::make_random_iterator(key, dist));
  add_memset<typename Dist::result_type>(work);
}

inline void add_curand_poisson(const std::string& work, double mean) {
  for (const curand_choice& choice : curand_choices) {
    add(work, choice.name, length<int>, [=] {
      return [mean, generator = choice.make()] {
        check(curandGeneratePoisson(generator.get(), buffer<unsigned>(), length<int>, mean));
        wait();
      };
    });
  }
}

}  // namespace bench
