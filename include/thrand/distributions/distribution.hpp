#pragma once

#include <thrand/detail/distributions/parameters.hpp>
#include <thrand/detail/distributions/unit_cell.hpp>
#include <thrand/random/engine.hpp>

namespace thrand {

/// One word gives one element: `from_word(word)`.
template <class D>
concept maps_words = requires(const D d, typename D::word_type word) {
  { d.from_word(word) } -> std::same_as<typename D::result_type>;
};

/// Two neighbouring words give two neighbouring elements: `from_words(first, second)`.
template <class D>
concept pairs_words = requires(const D d, typename D::word_type word) { d.from_words(word, word); };

/// Where `suffices(word)` is false, the element is `resume(word, engine)` instead, which may take
/// any number of further words.
template <class D>
concept may_need_more = maps_words<D> && requires(const D d, typename D::word_type word) {
  { d.suffices(word) } -> std::same_as<bool>;
};

/// It has an inverse distribution function, as Sobol points need: `from_unit(u)`. That may take a
/// `float` or a `double`, which lies between 0 and 1 and is neither of them.
template <class D>
concept invertible = requires(const D d, detail::unit_cell u) {
  { d.from_unit(u) } -> std::same_as<typename D::result_type>;
};

template <class Derived>
struct distribution_base;

template <class Derived, class Result>
class sampler_base;

/// An element takes as many words as it likes: `sample(generator)`. Its share is a whole block.
template <class D>
concept samples = std::derived_from<D, sampler_base<D, typename D::result_type>>;

/// A pure function from random words to values. `word_type` is an element's share of the key's
/// bits. One distribution may hold another, but not derive from it: inherited members would use the
/// base's function.
template <class D>
concept distribution = std::derived_from<D, distribution_base<D>> && std::semiregular<D> &&
                       std::is_trivially_copyable_v<D> &&
                       (samples<D> || (std::unsigned_integral<typename D::word_type> &&
                                       (maps_words<D> || pairs_words<D>)));

namespace detail {

// The function from words to values is a template that also takes SIMD lanes.
template <class D>
concept takes_lanes = D::on_lanes;

// Where `can_skip_fma()`, `without_fma(word)` is `from_word(word)` by sums and products alone,
// which a CPU can take in lanes without `fma`.
template <class D>
concept may_skip_fma = requires(const D d) { d.can_skip_fma(); };

// A GPU computes a whole packet at once, as 32-bit words, unless this returns false.
template <class D, class Packed>
concept maps_blocks =
#ifdef __CUDA_ARCH__
    requires(const D d, block words, Packed& out) { d.packed_from(words, out); };
#else
    false;
#endif

// A GPU with fast memory takes longer to compute a value than to store it.
template <class D>
concept outlasts_store = D::outlasts_store;

// The function has a branch for rare parameters. The GPU's fast path takes only a distribution that
// `is_usual()`, and calls `assume_usual()` on its copy so that the compiler drops the branch.
template <class D>
concept has_rare_branch = requires(D d) { d.assume_usual(); };

template <class Generator, std::uint64_t Max>
inline constexpr bool yields_up_to = false;

// Not a concept, or nvcc would warn that a local engine's min and max are never used.
template <class Generator, std::uint64_t Max>
  requires requires { Generator::min() == Generator::max(); }
inline constexpr bool yields_up_to<Generator, Max> =
    Generator::min() == 0 && Generator::max() == Max;

// The low bits of a generator's next output, or of two if one is too short.
THRAND_DETAIL_ANY_SPACE
template <class Word, class Generator>
THRAND_DETAIL_INLINE Word next_word(Generator& generator) {
  constexpr bool narrow = yields_up_to<Generator, 0xffffffff>;
  constexpr bool fits = narrow || yields_up_to<Generator, ~std::uint64_t{0}>;
  static_assert(fits,
                "thrand: a distribution is called on an engine of 32 or 64 full bits, such as "
                "element_engine or std::mt19937, and not on a key or a thrand::generator");
  Word word{};
  if constexpr (fits) word = static_cast<Word>(generator());
  if constexpr (narrow && sizeof(Word) == 8) word |= static_cast<Word>(generator()) << 32;
  return word;
}

}  // namespace detail

/// Gives a distribution the call `dist(generator)`, on any uniform random bit generator.
template <class Derived>
struct distribution_base {
  template <class Generator>
  THRAND_DETAIL_INLINE auto operator()(Generator& generator) const {
    using word_type = typename Derived::word_type;
    const auto& dist = static_cast<const Derived&>(*this);
    const auto word = detail::next_word<word_type>(generator);
    if constexpr (pairs_words<Derived>) {
      return dist.from_words(word, detail::next_word<word_type>(generator))[0];
    } else if constexpr (may_need_more<Derived>) {
      return dist.suffices(word) ? dist.from_word(word) : dist.resume(word, generator);
    } else {
      return dist.from_word(word);
    }
  }
};

/// The base of a distribution that `samples`. With bad parameters, which only device code lets
/// through, `sample` is never called, so it cannot hang.
template <class Derived, class Result>
class sampler_base : public distribution_base<Derived> {
 public:
  using result_type = Result;
  using word_type = block;

  sampler_base() = default;

  /// Throws for a message on the host.
  THRAND_DETAIL_INLINE explicit sampler_base(const char* problem)
      : valid_{detail::accepts(problem)} {}

  [[nodiscard]] THRAND_DETAIL_INLINE bool is_valid() const { return valid_; }

  template <class Generator>
  THRAND_DETAIL_LONG Result operator()(Generator& generator) const {
    if (!valid_) return detail::invalid_value<Result>();
    return static_cast<const Derived&>(*this).sample(generator);
  }

 private:
  bool valid_ = true;
};

}  // namespace thrand
