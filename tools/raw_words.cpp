// Writes an engine's 32-bit words to standard output, for a test battery to read, until the reader
// stops.
#include <thrand/thrand.hpp>

#include <thrust/execution_policy.h>

#include <charconv>
#include <cstdio>
#include <cstring>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr const char* usage = R"(usage: raw_words ENGINE SEED [RELATION COUNT]

  ENGINE    philox, philox8 or pcg
  SEED      alone, the words are those of key{SEED}
  RELATION  takes one word from each of COUNT keys in turn (COUNT up to 65536). Key j is
              seeds          key{SEED + j}
              subsequences   key{SEED, j}
              fold_in        key{SEED}.fold_in(j)
)";

std::uint64_t number(const std::string& name, const char* text) {
  std::uint64_t x = 0;
  const char* const end = text + std::strlen(text);
  const auto [stop, error] = std::from_chars(text, end, x);
  if (error != std::errc{} || stop != end) {
    throw std::invalid_argument{name + " '" + text + "' is not a number from 0 to 2^64 - 1"};
  }
  return x;
}

template <class Key>
Key related(const std::string& relation, std::uint64_t seed, std::uint64_t j) {
  if (relation == "seeds") return Key{seed + j};
  if (relation == "subsequences") return Key{seed, j};
  if (relation == "fold_in") return Key{seed}.fold_in(j);
  throw std::invalid_argument{"there is no relation '" + relation + "'"};
}

template <class Key>
void write_words(std::uint64_t seed, const std::string& relation, std::size_t count) {
  constexpr std::int64_t turns = 1024;
  std::vector<std::uint32_t> own(turns);
  std::vector<std::uint32_t> all(turns * count);
  for (std::int64_t first = 0;; first += turns) {
    for (std::size_t j = 0; j < count; ++j) {
      const auto z = thrand::make_random_iterator(related<Key>(relation, seed, j), thrand::bits{});
      thrust::copy_n(thrust::host, z + first, turns, own.begin());
      for (std::size_t i = 0; i < turns; ++i) all[i * count + j] = own[i];
    }
    if (std::fwrite(all.data(), sizeof all[0], all.size(), stdout) != all.size()) {
      throw std::runtime_error{std::string{"cannot write: "} + std::strerror(errno)};
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3 && argc != 5) throw std::invalid_argument{"it takes two arguments, or four"};
  const std::string engine = argv[1];
  const std::uint64_t seed = number("SEED", argv[2]);
  const std::string relation = argc == 5 ? argv[3] : "seeds";
  const std::uint64_t count = argc == 5 ? number("COUNT", argv[4]) : 1;
  if (count < 1 || count > 65536) throw std::invalid_argument{"COUNT must be from 1 to 65536"};

  if (engine == "philox") write_words<thrand::key>(seed, relation, count);
  if (engine == "philox8") write_words<thrand::philox8_key>(seed, relation, count);
  if (engine == "pcg") write_words<thrand::pcg_key>(seed, relation, count);
  throw std::invalid_argument{"there is no engine '" + engine + "'"};
} catch (const std::invalid_argument& error) {
  std::fprintf(stderr, "raw_words: %s\n\n%s", error.what(), usage);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "raw_words: %s\n", error.what());
  return 1;
}
