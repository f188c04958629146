// Free extents in bins by size, so that listing and finding one take constant time. The bins are
// those of TLSF (Masmano, Ripoll, Crespo and Real, 2004).
#pragma once

#include <thrand/detail/runtime/memory_rules.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace thrand::detail {

class free_list;

// A piece of a pool's chunk.
struct extent {
  char* address = nullptr;
  std::size_t size = 0;
  // Its neighbours within the chunk.
  extent* before = nullptr;
  extent* after = nullptr;
  // Null while it is in use.
  free_list* list = nullptr;
  // Its neighbours within the list's bin.
  extent* newer = nullptr;
  extent* older = nullptr;
};

class free_list {
 public:
  free_list() = default;
  free_list(const free_list&) = delete;
  free_list& operator=(const free_list&) = delete;

  void add(extent& which) noexcept {
    const std::size_t bin = bin_of(which.size);
    which.list = this;
    which.newer = nullptr;
    which.older = newest_[bin];
    if (which.older != nullptr) which.older->newer = &which;
    newest_[bin] = &which;
    filled_[bin / 64] |= bit_of(bin);
  }

  void remove(extent& which) noexcept {
    const std::size_t bin = bin_of(which.size);
    (which.newer != nullptr ? which.newer->older : newest_[bin]) = which.older;
    if (which.older != nullptr) which.older->newer = which.newer;
    if (newest_[bin] == nullptr) filled_[bin / 64] &= ~bit_of(bin);
    which.list = nullptr;
  }

  // A close fit, or null. It can miss one that is barely large enough, but not the last one added.
  [[nodiscard]] extent* fit(std::size_t size) const {
    const std::size_t bin = bin_of(size);
    extent* each = newest_[bin];
    for (int tries = 0; each != nullptr && tries < 8; ++tries, each = each->older) {
      if (each->size >= size) return each;
    }
    return first_from(bin + 1);
  }

  // The newest of just this size, or null.
  [[nodiscard]] extent* exact_fit(std::size_t size) const {
    extent* each = newest_[bin_of(size)];
    while (each != nullptr && each->size != size) each = each->older;
    return each;
  }

  [[nodiscard]] bool empty() const { return first() == nullptr; }
  [[nodiscard]] extent* first() const { return first_from(0); }

  [[nodiscard]] extent* next(const extent& which) const {
    return which.older != nullptr ? which.older : first_from(bin_of(which.size) + 1);
  }

 private:
  // Each doubling of size is cut into 16 bins, so 64-bit sizes need fewer than 64 * words.
  static constexpr int step_bits = 4;
  static constexpr std::size_t words = 14;

  static std::size_t bin_of(std::size_t size) {
    const std::size_t units = size / default_alignment;
    const auto shift = std::max<std::size_t>(std::bit_width(units >> step_bits), 1) - 1;
    return (shift << step_bits) + (units >> shift);
  }

  static std::uint64_t bit_of(std::size_t bin) { return std::uint64_t{1} << (bin % 64); }

  [[nodiscard]] extent* first_from(std::size_t bin) const {
    std::uint64_t wanted = 0 - bit_of(bin);
    for (std::size_t word = bin / 64; word < words; ++word, wanted = ~std::uint64_t{0}) {
      const std::uint64_t found = filled_[word] & wanted;
      if (found != 0) return newest_[64 * word + std::countr_zero(found)];
    }
    return nullptr;
  }

  std::array<std::uint64_t, words> filled_{};
  std::array<extent*, 64 * words> newest_{};
};

}  // namespace thrand::detail
