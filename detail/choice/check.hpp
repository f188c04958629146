// Checks of weights and offsets, in stream order.
#pragma once

#include <thrand/detail/choice/weight.hpp>
#include <thrand/detail/indexed.hpp>
#include <thrand/memory/scalar.hpp>

#include <cstdint>

namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE {

// What is known of a stretch of weights or offsets.
struct survey {
  static constexpr std::int64_t most_elements = std::int64_t{1} << 40;
  static constexpr std::uint64_t no_fault = ~std::uint64_t{0};

  THRAND_INLINE static survey of(input_fault fault, std::int64_t index) {
    if (fault == input_fault::none) return {};
    return {static_cast<std::uint64_t>(index) << 8 | static_cast<std::uint8_t>(fault)};
  }

  THRAND_INLINE friend survey operator+(const survey& a, const survey& b) {
    return {min_of(a.first_fault, b.first_fault), a.drawable + b.drawable,
            max_of(a.top_exponent, b.top_exponent)};
  }

  std::uint64_t first_fault = no_fault;  // the index, and then the fault
  std::int64_t drawable = 0;
  int top_exponent = weight<double>::least_exponent;
};

template <class Number>
struct survey_weight {
  template <class Mode>
  THRAND_INLINE survey apply(const Number& x, std::int64_t index) const {
    const weight<Number> w{x};
    return {survey::of(w.fault, index).first_fault, w.can_be_drawn(), w.exponent};
  }
};

template <class Offsets>
struct survey_offset {
  Offsets offsets;
  std::int64_t elements;

  THRAND_INLINE survey operator()(std::int64_t i) const {
    const auto here = detail::read_at(offsets, i);
    if (static_cast<std::uint64_t>(here) > static_cast<std::uint64_t>(elements)) {
      return survey::of(input_fault::offset_out_of_range, i);
    }
    const bool falls = i != 0 && here < detail::read_at(offsets, i - 1);
    return survey::of(falls ? input_fault::offset_decreases : input_fault::none, i);
  }
};

struct judge_survey {
  const survey* found;
  std::int64_t needed;
  bool keeps_earlier_fault;
  input_status* status;

  THRAND_INLINE void operator()() const {
    if (keeps_earlier_fault && !status->ok()) return;
    *status = {};
    if (found->first_fault != survey::no_fault) {
      *status = {static_cast<input_fault>(found->first_fault & 0xff),
                 static_cast<std::int64_t>(found->first_fault >> 8)};
    } else if (found->drawable < needed) {
      *status = {
          found->drawable == 0 ? input_fault::all_weights_zero : input_fault::too_few_weights,
          found->drawable};
    }
  }
};

// Runs one check after another, and leaves the first fault in a status.
class input_check {
 public:
  input_check(const exec_policy& exec, input_status* status) : exec_{exec}, status_{status} {}

  // At least `needed` of them must be above zero.
  template <class It>
  void weights(It first, std::int64_t n, std::int64_t needed) {
    run(detail::map(survey_weight<value_of<It>>{}, detail::make_source(first),
                    detail::make_source(indices{0})),
        n, needed);
  }

  // They must rise within the elements.
  template <class Offsets>
  void offsets(Offsets first, std::int64_t n, std::int64_t elements) {
    run(detail::transformed(survey_offset<Offsets>{first, elements}, indices{0}), n, 0);
  }

  // The last survey, on the device.
  [[nodiscard]] const survey* found() const { return found_.data(); }

 private:
  template <class Source>
  void run(const Source& source, std::int64_t n, std::int64_t needed) {
    detail::reduce_source_into(exec_, source, n, survey{}, cuda::std::plus<>{}, found_.data());
    detail::run_once(exec_, judge_survey{found(), needed, has_run_, status_});
    has_run_ = true;
  }

  exec_policy exec_;
  input_status* status_;
  scalar<survey> found_{exec_};
  bool has_run_ = false;
};

}  // namespace thrand::detail::inline THRAND_BACKEND_NAMESPACE
