#pragma once

#include <thrand/detail/sequence/register_cursors.hpp>

#include <cstdint>
#include <cstring>

namespace thrand::detail {

// The 32-bit words that a part of a packet can take: each multiple of `step`, up to `count` of
// them.
template <class Sequence>
struct leads_of {
  static constexpr int bytes = sizeof(typename Sequence::value_type);
  static constexpr int step = bytes % 4 == 0 ? bytes / 4 : 1;
  static constexpr int count = ((Sequence::packet_size - 1) * bytes + 3) / 4 / step;
};

// For whole loads that start anywhere, where the threads of a warp take neighbouring loads and then
// the next 32. Each computes the packets that start within its load, and gets the values before
// them, the *lead*, from the thread on its left. The first thread gets what the last had left over.
//
// Values travel as 32-bit words. With LeadWords of 0 the cursor takes any lead, by branches.
template <class Sequence, int Items, int LeadWords>
class shifted_cursor {
  using whole = aligned_cursor<Sequence, Items>;
  using value_type = typename Sequence::value_type;

 public:
  template <class Plain>
  THRAND_DETAIL_INLINE static bool can_read(const Plain& sequence, std::uint64_t first,
                                            std::uint32_t count) {
    return (LeadWords == 0 || (lead_of(first) * sizeof(value_type) + 3) / 4 == LeadWords) &&
           whole::can_read(sequence, first + lead_of(first), count);
  }

  template <class Plain>
  __device__ __forceinline__ shifted_cursor(const Plain& sequence, std::uint64_t first,
                                            std::uint32_t offset)
      : packets_{sequence, first + lead_of(first), offset},
        lead_bytes_{lead_of(first) * std::uint32_t{sizeof(value_type)}} {
    if (LeadWords == 0 && lead_bytes_ == 0) return;
    const auto before = sequence.packet_at(first - first % size + (offset - lane() * Items));
    memcpy(reinterpret_cast<char*>(left_over_ + tail) - sizeof before, &before, sizeof before);
  }

  __device__ __forceinline__ void load(int count) {
    packets_.load(count);
    packets_.copy_to(words_);
    if constexpr (LeadWords == 0) {
      shift_from<0>();
      // Or the compiler would take the words apart in each branch, only to join them again.
      THRAND_DETAIL_UNROLL
      for (std::uint32_t& word : words_) asm("" : "+r"(word));
    } else {
      shift<LeadWords>();
    }
  }

  __device__ __forceinline__ value_type operator[](int i) const {
    value_type x;
    memcpy(static_cast<void*>(&x), reinterpret_cast<const char*>(words_) + i * sizeof x, sizeof x);
    return x;
  }

  __device__ __forceinline__ void advance(std::uint32_t n) { packets_.advance(n); }

 private:
  static constexpr int size = Sequence::packet_size;
  static constexpr int bytes = Items * sizeof(value_type);
  static constexpr int words = (bytes + 3) / 4;
  static constexpr int tail = (size * sizeof(value_type) + 3) / 4;
  static constexpr bool has_whole_words = sizeof(value_type) % 4 == 0;

  __device__ __forceinline__ static std::uint32_t lane() { return threadIdx.x % 32; }

  THRAND_DETAIL_INLINE static std::uint32_t lead_of(std::uint64_t first) {
    return static_cast<std::uint32_t>((0 - first) % size);
  }

  // A register cannot be chosen by index.
  template <int Words>
  __device__ __forceinline__ void shift_from() {
    using leads = leads_of<Sequence>;
    if constexpr (Words < leads::step * leads::count) {
      if (lead_bytes_ > 4 * Words) return shift_from<Words + leads::step>();
    }
    if constexpr (Words != 0) shift<Words>();
  }

  template <int Words>
  __device__ __forceinline__ void shift() {
    // The load again, so that it ends where a word does.
    std::uint32_t own[words]{};
    memcpy(reinterpret_cast<char*>(own + words) - bytes, words_, bytes);

    std::uint32_t row[Words + words];
    THRAND_DETAIL_UNROLL
    for (int i = 0; i < Words; ++i) {
      const std::uint32_t mine = own[words - Words + i];
      std::uint32_t& kept = left_over_[tail - Words + i];
      row[i] = __shfl_sync(~0U, lane() == 31 ? kept : mine, static_cast<int>(lane() + 31));
      kept = mine;
    }
    memcpy(row + Words, words_, sizeof words_);

    THRAND_DETAIL_UNROLL
    for (int i = 0; i < words; ++i) {
      words_[i] =
          has_whole_words ? row[i] : __funnelshift_r(row[i], row[i + 1], 8 * (0 - lead_bytes_));
    }
  }

  whole packets_;
  std::uint32_t lead_bytes_;
  std::uint32_t left_over_[tail]{};
  std::uint32_t words_[words]{};
};

}  // namespace thrand::detail
