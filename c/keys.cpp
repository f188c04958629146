#include "parameter.hpp"
#include "walk.hpp"

#include <thrand/random/serialize.hpp>

#include <cstring>
#include <string_view>

namespace thrand::c {
namespace {

using detail::purpose;

key key_of(thrand_key k) { return key{k.seed, k.subsequence}; }
thrand_key plain(const key& k) { return {k.seed(), k.subsequence()}; }

struct derive_each {
  key_list keys;
  std::uint32_t* out;
  int64 stride;
  cells labels;
  std::uint64_t label;  // if those have no data
  purpose use;
  detail::digest text;

  THRAND_DETAIL_INLINE void operator()(const place& where) const {
    auto n = labels.data != nullptr ? labels.read<std::uint64_t>(where[in_inputs]) : label;
    if (use == purpose::split) n = static_cast<std::uint64_t>(where[in_sequence]);
    const key parent = keys(where[in_keys]);
    const key child =
        use == purpose::text ? detail::fold_in(parent, text) : detail::derive(parent, use, n);
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < 4; ++i) {
      const std::uint64_t half = i < 2 ? child.seed() : child.subsequence();
      out[where[in_output] + i * stride] = static_cast<std::uint32_t>(half >> (i % 2 * 32));
    }
  }
};

void derive_keys(const thrand_context* context, const thrand_keys& keys, const thrand_array* out,
                 purpose use, const thrand_parameter& label, detail::digest text = {}) {
  const tensor words = output_of(out);
  require_keys(words);
  const tensor output = words.without_last_axis();
  const checked_keys given{keys, output};
  if (use == purpose::split) given.require_one_for_each(output, 1);
  const parameter labels{label, "the label", true, output};
  words.require_apart_from(given.words);
  words.require_apart_from(labels.array);
  if (!has_work(context, output)) return;

  layout places{output, given};
  places.strides[in_inputs] = labels.strides;
  call scope{context, output, {&given.words, &labels.array}};
  bool fits = true;  // a negative label need not
  for_each_place(
      scope.exec(), places,
      derive_each{given.list, static_cast<std::uint32_t*>(words.data), words.column_stride(),
                  labels.array, labels.number<std::uint64_t>(fits), use, text});
}

void require_text(const char* text, std::size_t size) {
  detail::require(text != nullptr || size == 0, "thrand: the text must not be null");
}

}  // namespace
}  // namespace thrand::c

namespace c = thrand::c;

thrand_key thrand_fold_in(thrand_key key, uint64_t label) {
  return c::plain(c::key_of(key).fold_in(label));
}

thrand_key thrand_fold_in_text(thrand_key key, const char* text, size_t size) {
  return c::plain(c::key_of(key).fold_in(std::string_view{text, size}));
}

thrand_key thrand_split(thrand_key key, uint64_t j) {
  return c::plain(thrand::detail::derive(c::key_of(key), c::purpose::split, j));
}

thrand_status thrand_save_key(thrand_key key, char text[THRAND_KEY_TEXT_SIZE]) {
  return c::guarded([&] {
    c::require_text(text, THRAND_KEY_TEXT_SIZE);
    const std::string saved = thrand::to_string(c::key_of(key));
    std::memcpy(text, saved.c_str(), saved.size() + 1);
  });
}

thrand_status thrand_load_key(const char* text, thrand_key* key) {
  return c::guarded([&] {
    c::require_text(text, 1);
    thrand::detail::require(key != nullptr, "thrand: the place for the key must not be null");
    *key = c::plain(thrand::from_string<thrand::key>(text));
  });
}

thrand_status thrand_fold_in_each(const thrand_context* context, thrand_keys keys,
                                  thrand_parameter label, const thrand_array* out) {
  return c::guarded([&] { c::derive_keys(context, keys, out, c::purpose::fold_in, label); });
}

thrand_status thrand_fold_in_text_each(const thrand_context* context, thrand_keys keys,
                                       const char* text, size_t size, const thrand_array* out) {
  return c::guarded([&] {
    c::require_text(text, size);
    c::derive_keys(context, keys, out, c::purpose::text, thrand_integer(0),
                   thrand::detail::digest_of(text, size));
  });
}

thrand_status thrand_split_each(const thrand_context* context, thrand_keys keys,
                                const thrand_array* out) {
  return c::guarded(
      [&] { c::derive_keys(context, keys, out, c::purpose::split, thrand_integer(0)); });
}
