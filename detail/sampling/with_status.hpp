// A call that checks device data has two forms. Its work is the same in both: it leaves a status on
// the device, and writes no output after a fault.
#pragma once

#include <thrand/algorithms/input_status.hpp>
#include <thrand/detail/algorithms/result_place.hpp>

#include <type_traits>

namespace thrand::detail::inline THRAND_DETAIL_BACKEND {

template <class... Place>
concept status_place = sizeof...(Place) <= 1 && (place_for<Place, input_status> && ...);

// Calls work(status), waits, and throws for a fault. A capture cannot wait, and leaves that to the
// wait after a replay.
template <class Work>
void with_status(const exec_policy& exec, const char* caller, const Work& work) {
  scalar<input_status> status{exec};
  work(status.data());
  if (!is_capturing(exec.stream())) status.get().throw_if_faulty(caller);
}

template <class Work, class Place>
void with_status(const exec_policy& exec, const char* /*caller*/, const Work& work, Place& place) {
  const result_place<input_status> status{place, exec};
  require(status.address != nullptr, "thrand: the place for a status is null");
  status.fill(exec, [&](input_status* to) {
    work(to);
    if (!host_is_device || to->ok()) return;
    native_stream stream = exec.stream();
    registry_of(stream).post(name_of(stream), {fault_kind::bad_input, "thrand: " + to->message()});
  });
}

// For a call that has nothing to do.
template <class... Place>
void report_no_fault([[maybe_unused]] exec_policy exec, Place&... place) {
  (detail::with_status(
       exec, "",
       [&](input_status* to) { detail::run_once(exec, store_value<input_status>{{}, to}); }, place),
   ...);
}

}  // namespace thrand::detail::inline THRAND_DETAIL_BACKEND
