// The state of a NumPy BitGenerator: a position among the 32-bit words of a key.
#include "module.hpp"

#include <numpy/random/bitgen.h>

#include <cstring>
#include <limits>

namespace thrand::python {
namespace {

class word_reader {
 public:
  void seek(nb::handle key, std::int64_t position) {
    key_ = key_of(key);
    end_ = position;
    next_ = size;
  }

  [[nodiscard]] std::int64_t position() const { return end_ - (size - next_); }

  void serve(const nb::capsule& numpy) {
    *static_cast<bitgen_t*>(numpy.data()) = {this, next_pair, next_word, next_double, next_pair};
  }

 private:
  static constexpr std::int64_t size = 4096;

  static std::uint32_t next_word(void* state) {
    auto& self = *static_cast<word_reader*>(state);
    if (self.next_ >= size) self.refill();
    return self.words_[self.next_++];
  }

  static std::uint64_t next_pair(void* state) {
    if (auto& self = *static_cast<word_reader*>(state); self.next_ + 2 <= size) [[likely]] {
      std::uint64_t pair = 0;
      std::memcpy(&pair, self.words_ + self.next_, sizeof pair);
      self.next_ += 2;
      return pair;
    }
    const std::uint64_t low = next_word(state);
    return std::uint64_t{next_word(state)} << 32 | low;
  }

  static double next_double(void* state) {
    return static_cast<double>(next_pair(state) >> 11) * 0x1p-53;
  }

  // It cannot fail, since a reader starts at most half way to the end.
  void refill() {
    constexpr std::int64_t all = std::numeric_limits<std::int64_t>::max();
    const thrand_shard shard{1, &all, &end_};
    const thrand_array out{words_, THRAND_UINT32, 1, &size, nullptr};
    library::cpu().fill(nullptr, thrand_one_key(key_), "bits", nullptr, 0, &shard, &out);
    end_ += size;
    next_ = 0;
  }

  thrand_key key_{};
  std::int64_t end_ = 0;  // the position after the last of `words_`
  std::int64_t next_ = size;
  std::uint32_t words_[size]{};
};

}  // namespace

void define_bit_generator(nb::module_& module) {
  nb::class_<word_reader>(module, "WordReader")
      .def(nb::init())
      .def("seek", &word_reader::seek)
      .def("position", &word_reader::position)
      .def("serve", &word_reader::serve);
}

}  // namespace thrand::python
