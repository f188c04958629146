// A resource for the model, which remembers who last used each part of its memory.
#pragma once

#include "support/model/backend.hpp"

#include <thrand/execution/stream_ref.hpp>

#include <cstddef>
#include <iterator>
#include <map>
#include <vector>

namespace model {

class memory {
 public:
  int freed_on_device = -1;

  // Memory is ready, and goes back, only in the stream's order, so both count as uses.
  void* allocate(thrand::stream_ref stream, std::size_t bytes, std::size_t /*alignment*/) {
    auto* const address = static_cast<char*>(heap_.allocate(stream, bytes));
    locked([&](world&) { chunks_[address].resize((bytes + cell_bytes - 1) / cell_bytes); });
    use(stream, address, bytes);
    return address;
  }

  void deallocate(thrand::stream_ref stream, void* address, std::size_t bytes,
                  std::size_t /*alignment*/) {
    use(stream, address, bytes);
    locked([&](world&) {
      chunks_.erase(static_cast<char*>(address));
      freed_on_device = device;
    });
    heap_.deallocate(stream, address);
  }

  // Gives the stream work on these bytes. It is a fault unless it is sure to follow their last use.
  void use(thrand::stream_ref stream, void* address, std::size_t bytes) {
    locked([&](world& w) {
      queue& q = w.find(stream);
      q.given.ticks.resize(std::max(q.given.ticks.size(), q.id + 1));
      const moment mine{q.id, ++q.given.ticks[q.id]};
      auto& [start, cells] = *std::prev(chunks_.upper_bound(static_cast<char*>(address)));
      const std::size_t first = static_cast<char*>(address) - start;
      bool ordered = true;
      for (std::size_t i = first / cell_bytes; i * cell_bytes < first + bytes; ++i) {
        const moment last = std::exchange(cells.at(i), mine);
        ordered = ordered && (q.given.covers(last) || w.seen_finished.covers(last));
      }
      w.count.faults += ordered ? 0 : 1;
    });
  }

  [[nodiscard]] bool all_returned() const { return chunks_.empty(); }

 private:
  static constexpr std::size_t cell_bytes = 256;

  thrand::detail::native_pool heap_;
  std::map<char*, std::vector<moment>> chunks_;
};

}  // namespace model
