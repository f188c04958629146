#pragma once

#include <thrand/detail/attributes.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace thrand {

// What is wrong with the input of a sampler or a graph call. It is as wide as an index, so that a
// status has no padding to copy from the device.
enum class input_fault : std::int64_t {  // NOLINT(performance-enum-size)
  none,
  nan_weight,
  infinite_weight,
  negative_weight,
  all_weights_zero,
  too_few_weights,
  offset_out_of_range,
  offset_decreases,
  weights_follow_key,
  offsets_miss_edges,
  edge_out_of_range,
  targets_unsorted,
  vertex_out_of_range,
  no_room_for_edges,
  no_room_for_vertices,
};

// What a check of data in device memory found. A call that is given a place for one does not wait.
struct input_status {
  input_fault fault = input_fault::none;
  // The first element at fault. For too few weights, how many are above zero, and for too little
  // room, how much is known to be needed.
  std::int64_t index = 0;

  [[nodiscard]] THRAND_INLINE bool ok() const { return fault == input_fault::none; }

  [[nodiscard]] std::string message() const {
    const std::string i = std::to_string(index);
    switch (fault) {
      case input_fault::none:
        break;
      case input_fault::nan_weight:
        return "weight " + i + " is NaN";
      case input_fault::infinite_weight:
        return "weight " + i + " is infinite";
      case input_fault::negative_weight:
        return "weight " + i + " is negative";
      case input_fault::all_weights_zero:
        return "all weights are zero";
      case input_fault::too_few_weights:
        return "k is above the number of weights that are not zero, " + i;
      case input_fault::offset_out_of_range:
        return "offset " + i + " is negative or past the end of the elements";
      case input_fault::offset_decreases:
        return "offset " + i + " is below the one before it";
      case input_fault::weights_follow_key:
        return "the weights follow the sampler's own random numbers: use another key";
      case input_fault::offsets_miss_edges:
        return "offset " + i + " is wrong: the first is 0, and the last the number of edges";
      case input_fault::edge_out_of_range:
        return "edge " + i + " has an end that is not a vertex of the graph";
      case input_fault::targets_unsorted:
        return "target " + i + " is below the one before it, in a graph assumed to be sorted";
      case input_fault::vertex_out_of_range:
        return "seed or start " + i + " is not a vertex of the graph";
      case input_fault::no_room_for_edges:
        return "the batch has at least " + i +
               " edges, more than its arrays hold or than 2^31 - 1 with its seeds";
      case input_fault::no_room_for_vertices:
        return "the batch has " + i + " vertices, more than its array holds";
    }
    return "no fault";
  }

  // Throws std::invalid_argument unless ok().
  void throw_if_faulty(const std::string& caller = "thrand") const {
    if (!ok()) throw std::invalid_argument{caller + ": " + message()};
  }
};

}  // namespace thrand
