#pragma once

#include <thrand/random/engine.hpp>

#include <cstring>

namespace thrand::detail {

// `count` blocks from where the engine stands, without SIMD. They may land on elements of any type.
template <class Position>
void make_plain_blocks(const Position& start, block* out, int count) {
  Position engine = start;
  for (long j = 0; j < count; ++j, engine.step(1)) {
    const block words = engine.words();
    // Word by word, or a compiler would gather them on the stack and then stall on reading that.
    auto* const bytes = reinterpret_cast<char*>(out + j);
    std::memcpy(bytes, &words[0], 4);
    std::memcpy(bytes + 4, &words[1], 4);
    std::memcpy(bytes + 8, &words[2], 4);
    std::memcpy(bytes + 12, &words[3], 4);
  }
}

}  // namespace thrand::detail
