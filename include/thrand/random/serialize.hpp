/// @file
/// Keys and generator states as one line of text, which every later release will read:
///
///     thrand/2 key philox4x32-10 SEED SUBSEQUENCE CHECK
///     thrand/2 generator philox4x32-10 SEED SUBSEQUENCE COUNT CHECK
///
/// The format thrand/1, which has no CHECK, is read too.
#pragma once

#include <thrand/detail/keys/saved_text.hpp>
#include <thrand/random/generator.hpp>

#include <concepts>
#include <string>
#include <string_view>

namespace thrand {

/// A key or a generator as a line of text, which every later release can read.
template <engine Engine>
std::string to_string(const basic_key<Engine>& k) {
  return detail::write_saved("key", Engine::name, {k.seed(), k.subsequence()});
}

template <engine Engine>
std::string to_string(const basic_generator<Engine>& g) {
  const auto [k, count] = g.state();
  return detail::write_saved("generator", Engine::name, {k.seed(), k.subsequence(), count});
}

/// `from_string<key>(text)` and `from_string<generator>(text)` throw std::invalid_argument, with
/// the cause, for any text but one of their own.
template <class Key>
  requires std::same_as<Key, basic_key<typename Key::engine_type>>
Key from_string(std::string_view text) {
  const auto n = detail::read_saved(text, "key", Key::engine_type::name, {"seed", "subsequence"});
  return Key{n[0], n[1]};
}

template <class Generator, class Key = typename Generator::key_type>
  requires std::same_as<Generator, basic_generator<typename Key::engine_type>>
Generator from_string(std::string_view text) {
  const auto n = detail::read_saved(text, "generator", Key::engine_type::name,
                                    {"seed", "subsequence", "count"});
  return Generator{typename Generator::state_type{Key{n[0], n[1]}, n[2]}};
}

}  // namespace thrand
