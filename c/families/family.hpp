// From a distribution to its entry in the table.
#pragma once

#include "../fill.hpp"

#include <thrand/detail/algorithms/fill_tensor.hpp>
#include <thrand/device.hpp>

#include <cuda/std/tuple>
#include <utility>

namespace thrand::c {

inline constexpr const char* integer_past_range =
    "thrand: an integer parameter is outside the range of the output's type";

// An element with parameters of its own. Neighbours share a block of the engine.
template <class Dist, class... Parameter>
struct draw_with_arrays {
  using values = detail::sequence<Dist, philox4x32>;
  using result_type = typename Dist::result_type;

  result_type* out;
  key_list keys;
  cuda::std::tuple<parameter_reader<Parameter>...> readers;
  int64 held_key = 0, held_block = -1;
  key k{};
  block words{};

  THRAND_DETAIL_INLINE void operator()(const place& where) {
    out[where[in_output]] = draw(where, std::index_sequence_for<Parameter...>{});
  }

  template <std::size_t... I>
  THRAND_DETAIL_INLINE result_type draw(const place& where, std::index_sequence<I...> /*each*/) {
    using cuda::std::get;
    bool fits = true;
    const cuda::std::tuple<Parameter...> x{get<I>(readers)(where[in_inputs + I], fits)...};
    if (const char* const problem = fits ? Dist::problem(get<I>(x)...) : integer_past_range)
        [[unlikely]] {
      detail::report_fault(problem, where[in_order]);
      return detail::invalid_value<result_type>();
    }
    const auto index = static_cast<std::uint64_t>(where[in_sequence]);
    const auto number = static_cast<int64>(index / values::packet_size);
    if (number != held_block || where[in_keys] != held_key) {
      held_block = number;
      held_key = where[in_keys];
      k = keys(held_key);
      words = k.seek(index / values::packet_size).words();
    }
    return values{k, Dist(get<I>(x)...)}.element_of(words, index);
  }
};

template <class Dist>
void fill_alike(const fill_call& call, const Dist& dist) {
  auto* const out = static_cast<typename Dist::result_type*>(call.out.data);
  const auto rows = rows_of(call.places);
#ifdef __CUDACC__
  // The kernel for rows would be up to a tenth slower.
  if (rows.extent().rows == 1 && rows.stride() == 1 && call.keys.words == nullptr) {
    const auto first = static_cast<std::uint64_t>(call.places.start[in_sequence]);
    detail::store(*call.exec, detail::source_of(call.keys.one, dist, first), rows.extent().columns,
                  out);
    return;
  }
#endif
  detail::store_rows(*call.exec, detail::source_of_key<key_list, Dist>{call.keys, dist}, rows,
                     detail::make_sink(out));
}

template <class Dist, class... Parameter, std::size_t... I>
void fill_with(const fill_call& call, std::index_sequence<I...> /*each*/) {
  if constexpr (sizeof...(I) != 0) {
    if ((call.parameters[I].is_array() || ...)) {
      if (call.exec == nullptr) return;
      using job = draw_with_arrays<Dist, Parameter...>;
      const job each{static_cast<typename Dist::result_type*>(call.out.data),
                     call.keys,
                     {parameter_reader<Parameter>{call.parameters[I]}...}};
      return for_each_place(*call.exec, call.places, each, job::values::packet_size);
    }
  }
  bool fits = true;
  [[maybe_unused]] const cuda::std::tuple<Parameter...> x{
      call.parameters[I].number().template read<Parameter>(0, fits)...};
  detail::require(fits, integer_past_range);
  const Dist dist{cuda::std::get<I>(x)...};
  if (call.exec != nullptr) fill_alike(call, dist);
}

template <class Dist, class... Parameter>
void fill_from(const fill_call& call) {
  fill_with<Dist, Parameter...>(call, std::index_sequence_for<Parameter...>{});
}

// nvcc would see through a plain alias, and lose the pack.
template <class T, class Ignored>
using once_for = std::conditional_t<std::is_void_v<Ignored>, void, T>;

// `Parameter` are the types of the constructor's arguments.
template <class Dist, class... Parameter>
family entry(const char* name, once_for<const char*, Parameter>... parameters) {
  return {name,
          {parameters...},
          sizeof...(Parameter),
          {detail::integer<Parameter>...},
          type_of<typename Dist::result_type>,
          fill_from<Dist, Parameter...>};
}

// For float and double, with parameters of the same type.
template <template <class> class Family, class... Name>
void add_real(family_list& all, const char* name, Name... parameters) {
  all.push_back(entry<Family<float>, once_for<float, Name>...>(name, parameters...));
  all.push_back(entry<Family<double>, once_for<double, Name>...>(name, parameters...));
}

// For half and bfloat16, with floats for parameters.
template <template <class> class Family, class... Name>
void add_narrow(family_list& all, const char* name, Name... parameters) {
  all.push_back(entry<Family<half>, once_for<float, Name>...>(name, parameters...));
  all.push_back(entry<Family<bfloat16>, once_for<float, Name>...>(name, parameters...));
}

template <template <class> class Family, class... Parameter, class... Name>
void add_whole(family_list& all, const char* name, Name... parameters) {
  all.push_back(entry<Family<std::int32_t>, Parameter...>(name, parameters...));
  all.push_back(entry<Family<int64>, Parameter...>(name, parameters...));
}

}  // namespace thrand::c
