#pragma once

#include <thrand/detail/base/attributes.hpp>
#include <thrand/detail/base/report_fault.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace thrand {

/// What is wrong with the input of a sampler or a graph call. It is as wide as an index, so that a
/// status has no padding to copy from the device.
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
  weight_does_not_fit,
  type_out_of_range,
  link_out_of_range,
  no_negative,
};

namespace detail {

// "{}" stands for the index.
THRAND_DETAIL_INLINE const char* wording_of(input_fault fault) {
  switch (fault) {
    case input_fault::none:
      break;
    case input_fault::nan_weight:
      return "thrand: weight {} is NaN";
    case input_fault::infinite_weight:
      return "thrand: weight {} is infinite";
    case input_fault::negative_weight:
      return "thrand: weight {} is negative";
    case input_fault::all_weights_zero:
      return "thrand: all weights are zero";
    case input_fault::too_few_weights:
      return "thrand: k is above the number of weights that are not zero, {}";
    case input_fault::offset_out_of_range:
      return "thrand: offset {} is negative or past the end of the elements";
    case input_fault::offset_decreases:
      return "thrand: offset {} is below the one before it";
    case input_fault::weights_follow_key:
      return "thrand: the weights follow the sampler's own random numbers: use another key";
    case input_fault::offsets_miss_edges:
      return "thrand: offset {} is wrong: the first is 0, and the last the number of edges";
    case input_fault::edge_out_of_range:
      return "thrand: edge {} has an end that is not a vertex of the graph";
    case input_fault::targets_unsorted:
      return "thrand: target {} is below the one before it, in a graph assumed to be sorted";
    case input_fault::vertex_out_of_range:
      return "thrand: seed or start {} is not a vertex of the graph";
    case input_fault::no_room_for_edges:
      return "thrand: the batch has at least {} edges, more than its arrays hold or than 2^31 - 1 "
             "with its seeds";
    case input_fault::no_room_for_vertices:
      return "thrand: the batch has {} vertices, more than its array holds";
    case input_fault::weight_does_not_fit:
      return "thrand: weight {} is too small or too great for the graph's type of weights";
    case input_fault::type_out_of_range:
      return "thrand: edge {} has a type that is not from 0 to 65535";
    case input_fault::link_out_of_range:
      return "thrand: link {} has an end that is not a vertex of the graph";
    case input_fault::no_negative:
      return "thrand: link {} can have no negative: each pair that it may draw is an edge, a link, "
             "a loop or too late";
  }
  return "thrand: no fault";
}

}  // namespace detail

/// What a check of data in device memory found. A call that is given a place for one does not wait.
/// The next wait throws the fault, unless that wait is for reading this status.
struct input_status {
  input_fault fault = input_fault::none;
  /// The first element at fault. For too few weights, how many are above zero, and for too little
  /// room, how much is known to be needed.
  std::int64_t index = 0;

  [[nodiscard]] THRAND_DETAIL_INLINE bool ok() const { return fault == input_fault::none; }

  [[nodiscard]] std::string message() const {
    const std::string text = detail::wording_of(fault) + sizeof "thrand:";
    return text.find("{}") == std::string::npos ? text : detail::describe_fault(text, index);
  }

  /// Throws std::invalid_argument unless ok().
  void throw_if_faulty(const std::string& caller = "thrand") const {
    if (!ok()) throw std::invalid_argument{caller + ": " + message()};
  }

 private:
  // Whether a reader of this status learns of the fault that has this text.
  friend bool tells_of(const input_status& status, const std::string& text) {
    return !status.ok() && text == "thrand: " + status.message();
  }
};

namespace detail {

// How a call's work ends. On the CPU it is the call that passes the fault on to its stream.
THRAND_DETAIL_INLINE void deliver(input_status* place, const input_status& outcome) {
  *place = outcome;
#ifdef __CUDA_ARCH__
  if (outcome.ok()) return;
  const bool has_index = outcome.fault != input_fault::all_weights_zero &&
                         outcome.fault != input_fault::weights_follow_key;
  report_fault(wording_of(outcome.fault), has_index ? outcome.index : -1);
#endif
}

}  // namespace detail

}  // namespace thrand
