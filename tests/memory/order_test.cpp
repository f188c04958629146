// The order in which streams get memory, checked against a model of streams and events.
#include "support/model/memory.hpp"
// After the model, which must be the back end.
#include "support/foreign_stream.hpp"

#include <thrand/detail/memory/pool/cached_pool.hpp>
#include <thrand/distributions/uniform_int.hpp>
#include <thrand/memory/allocator.hpp>
#include <thrand/memory/limited_resource.hpp>
#include <thrand/memory/pool_resource.hpp>
#include <thrand/memory/statistics_resource.hpp>
#include <thrand/memory/uvector.hpp>
#include <thrand/random/element_engine.hpp>

#include <doctest/doctest.h>

#include <array>
#include <future>
#include <map>
#include <variant>

namespace {

using test::foreign_stream;
using thrand::stream_ref;

constexpr std::size_t kib = 1024;
constexpr std::size_t plenty = std::size_t{1} << 30;

struct modelled {
  explicit modelled(std::size_t limit) : limited{memory, limit} {}

  // Allocates, and gives the stream work on the block.
  void* take(stream_ref stream, std::size_t bytes, std::size_t alignment = 256) {
    void* const address = tested.allocate(stream, bytes, alignment);
    memory.use(stream, address, bytes);
    return address;
  }

  void* take_and_free(stream_ref stream, std::size_t bytes) {
    void* const address = take(stream, bytes);
    tested.deallocate(stream, address, bytes);
    return address;
  }

  model::world world;
  model::counts& count = (model::now = &world)->count;
  model::memory memory;
  thrand::limited_resource limited;
  thrand::statistics_resource upstream{limited};
  std::unique_ptr<thrand::pool_resource> pool{
      std::make_unique<thrand::pool_resource>(thrand::resource_ref{upstream})};
  thrand::resource_ref tested{*pool};
};

// Stands for the driver's pool, which frees a block without being told its size.
class driver {
 public:
  static inline const thrand::statistics_resource* upstream = nullptr;

  void* allocate(stream_ref stream, std::size_t bytes) {
    void* const address = upstream->allocate(stream, bytes);
    const std::scoped_lock lock{mutex_};
    sizes_[address] = bytes;
    return address;
  }

  void* try_allocate(stream_ref stream, std::size_t bytes) try {
    return allocate(stream, bytes);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }

  void deallocate(stream_ref stream, void* address) {
    const std::scoped_lock lock{mutex_};
    upstream->deallocate(stream, address, sizes_.extract(address).mapped());
  }

  void trim() {}

 private:
  std::mutex mutex_;
  std::map<void*, std::size_t> sizes_;
};

// What the default resource is on a GPU.
struct cached : modelled {
  using cache_type = thrand::detail::over_aligned<thrand::detail::cached_pool<driver>>;

  explicit cached(std::size_t limit) : modelled{limit} {
    driver::upstream = &upstream;
    tested = cache;
  }

  ~cached() {
    world.finished.ticks.assign(world.last_id + 1, ~std::uint64_t{0});
    cache.trim();
    CHECK(count.faults == 0);
    CHECK(memory.all_returned());
  }

  // A size is cached from its second free on.
  void* leave_cached(stream_ref stream, std::size_t bytes) {
    take_and_free(stream, bytes);
    return take_and_free(stream, bytes);
  }

  [[nodiscard]] std::size_t driver_calls() const { return upstream.statistics().total_blocks; }

  cache_type cache{true};
};

// A random program that makes, uses, hands over and frees blocks, on streams that come and go.
class trace {
 public:
  trace(modelled& on, int seed) : on_{on}, engine_{thrand::key{seed}, 0} {}

  // Returns how many requests were refused.
  int run(int steps) {
    for (int step = 0; step < steps; ++step) {
      const int s = below(streams_.size());
      const int action = below(100);
      if (action < 42) {
        allocate(s);
      } else if (action < 84) {
        if (!blocks_.empty()) free(below(blocks_.size()));
      } else if (action < 89) {
        if (!blocks_.empty()) hand_over(blocks_[below(blocks_.size())], s);
      } else if (action < 95) {
        model::finish(stream(s));
      } else if (action < 97) {
        replace(s);
      } else {
        allocate_beside_capture(s);
      }
    }
    while (!blocks_.empty()) free(0);
    return refused_;
  }

 private:
  struct block {
    char* address;
    std::size_t bytes;
    std::size_t alignment;
    int stream;
  };

  int below(std::size_t n) { return thrand::uniform_int<int>{0, static_cast<int>(n) - 1}(engine_); }

  stream_ref stream(int s) {
    return std::visit([](const auto& each) { return stream_ref{each}; }, streams_[s]);
  }

  void allocate(int s) {
    const std::size_t most = std::size_t{256} << below(10);
    const std::size_t bytes = repeats_sizes && below(4) != 0 ? most : 1 + below(most);
    const std::size_t alignment = std::size_t{1} << (below(8) == 0 ? below(13) : 8);
    try {
      auto* const address = static_cast<char*>(on_.take(stream(s), bytes, alignment));
      const bool apart = std::ranges::all_of(blocks_, [&](const block& other) {
        return address + bytes <= other.address || other.address + other.bytes <= address;
      });
      CHECK((apart && thrand::detail::padding(address, alignment) == 0));
      blocks_.push_back({address, bytes, alignment, s});
    } catch (const std::bad_alloc&) {
      ++refused_;
    }
  }

  void free(int i) {
    const block b = std::exchange(blocks_[i], blocks_.back());
    blocks_.pop_back();
    on_.memory.use(stream(b.stream), b.address, b.bytes);
    on_.tested.deallocate(stream(b.stream), b.address, b.bytes, b.alignment);
  }

  void hand_over(block& b, int s) {
    thrand::fork(stream(std::exchange(b.stream, s)), stream(s));
    on_.memory.use(stream(s), b.address, b.bytes);
  }

  // Destroys a stream with its work pending. The new one gets its handle.
  void replace(int s) {
    for (auto i = static_cast<int>(blocks_.size()); i-- != 0;) {
      if (blocks_[i].stream == s) free(i);
    }
    if (below(2) == 0) {
      streams_[s].emplace<thrand::stream>();
    } else {
      streams_[s].emplace<foreign_stream>();
    }
  }

  void allocate_beside_capture(int s) {
    if (!captures) return;
    stream(s).get()->capturing = true;
    for (int other = 0; other < static_cast<int>(streams_.size()); ++other) {
      if (other != s) allocate(other);
    }
    stream(s).get()->capturing = false;
  }

  modelled& on_;
  thrand::element_engine<> engine_;
  std::array<std::variant<thrand::stream, foreign_stream>, 5> streams_;
  std::vector<block> blocks_;
  int refused_ = 0;

 public:
  bool captures = true;
  bool repeats_sizes = false;
};

}  // namespace

TEST_CASE("no trace uses memory out of order, or makes the host wait") {
  int refused = 0;
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    modelled m{std::array{200 * kib, 700 * kib, 3000 * kib}[seed % 3]};
    for (int round = 0; round < 3; ++round) {
      m.count.host_waits = 0;
      refused += trace{m, seed * 3 + round}.run(700);
      CHECK(m.count.host_waits == 0);
      m.pool->trim();
    }
    m.pool.reset();
    CHECK(m.count.faults == 0);
    CHECK(m.memory.all_returned());
    CHECK(m.count.events == 0);
  }
  CHECK(refused > 100);
}

TEST_CASE("the traces find a lost wait, and an event that passes early") {
  for (const auto defect : {&model::world::drops_waits, &model::world::passes_early}) {
    modelled m{200 * kib};
    m.world.*defect = true;
    trace{m, 0}.run(700);
    CHECK(m.count.faults > 0);
  }
}

TEST_CASE("threads share a pool and its adaptors") {
  for (const std::size_t limit : {600 * kib, plenty}) {
    modelled m{limit};
    std::array<std::future<void>, 8> threads;
    for (int seed = 0; auto& thread : threads) {
      thread = std::async(std::launch::async, [&m, seed = seed++] {
        for (int round = 0; round < 3; ++round) {
          trace program{m, seed * 3 + round};
          program.captures = false;
          program.run(1000);
          m.pool->trim();
        }
      });
    }
    for (auto& thread : threads) thread.get();
    m.pool.reset();
    CHECK(m.count.faults == 0);
    CHECK((m.memory.all_returned() && m.limited.used() == 0 && m.upstream.leaks().empty()));
  }
}

TEST_CASE_TEMPLATE("C waits for A's block, also after B has merged free lists", Stream,
                   thrand::stream, foreign_stream) {
  modelled m{4 * kib};
  const Stream a, b, c;
  void* const first = m.take(a, 2 * kib);
  void* const second = m.take(a, 2 * kib);
  m.pool->deallocate(a, first, 2 * kib);
  m.pool->deallocate(a, second, 2 * kib);
  CHECK(m.take(b, 2 * kib) == first);
  CHECK(m.take(c, 2 * kib) == second);
  CHECK(m.count.faults == 0);
}

TEST_CASE_TEMPLATE("a stream with a destroyed one's handle does not get its blocks early", Stream,
                   thrand::stream, foreign_stream) {
  modelled m{plenty};
  auto stream = std::make_unique<Stream>();
  const stream_ref handle = *stream;
  void* const pending = m.take_and_free(handle, kib);
  stream.reset();
  const Stream next;
  REQUIRE(handle == next);
  CHECK(m.take(next, kib) != pending);
  CHECK(m.count.faults == 0);
}

TEST_CASE_TEMPLATE("what fits with one stream fits with two", Stream, thrand::stream,
                   foreign_stream) {
  modelled m{8 * kib};
  const std::array<Stream, 2> streams;
  std::array<void*, 8> blocks{};
  for (int i = 0; i < 8; ++i) blocks[i] = m.take(streams[i % 2], kib);
  for (int i = 0; i < 8; ++i) m.pool->deallocate(streams[i % 2], blocks[i], kib);
  CHECK(m.take(streams[0], 8 * kib) != nullptr);
  CHECK((m.count.faults == 0 && m.count.host_waits == 0));
}

TEST_CASE("a pool grows sooner than make one stream wait, and reuses what has finished") {
  modelled m{plenty};
  const thrand::stream a, b, c;
  void* const first = m.take_and_free(a, 2048 * kib);
  CHECK(m.take(b, 2048 * kib) != first);
  model::finish(a);
  CHECK(m.take(c, 2048 * kib) == first);
  CHECK((m.count.faults == 0 && m.count.stream_waits == 0));
}

TEST_CASE("a thrand stream reuses its blocks with no event, and a foreign one with one a free") {
  modelled m{plenty};
  const auto records = [&](stream_ref stream) {
    void* const first = m.take_and_free(stream, kib);
    const int before = m.count.records;
    for (int i = 0; i < 100; ++i) CHECK(m.take_and_free(stream, kib) == first);
    return m.count.records - before;
  };
  const thrand::stream own;
  const foreign_stream foreign;
  CHECK(records(own) == 0);
  CHECK(records(foreign) == 100);
}

TEST_CASE_TEMPLATE("streams that come and go leave neither events nor memory behind", Stream,
                   thrand::stream, foreign_stream) {
  modelled m{plenty};
  for (int i = 0; i < 1000; ++i) {
    const Stream stream;
    m.take_and_free(stream, 100 * kib);
    model::finish(stream.get());
  }
  CHECK(m.count.events < 50);
  CHECK(m.pool->capacity() == 2048 * kib);
}

TEST_CASE("a pool grows in proportion to its busy streams") {
  modelled m{plenty};
  const std::array<thrand::stream, 16> streams;
  for (const auto& stream : streams) m.take(stream, 256);
  CHECK(m.pool->capacity() <= 2048 * kib * streams.size());
}

TEST_CASE_TEMPLATE("a block freed during a capture is handed out again after it", Stream,
                   thrand::stream, foreign_stream) {
  modelled m{plenty};
  const Stream stream;
  void* const block = m.take(stream, kib);
  stream.get()->capturing = true;
  m.pool->deallocate(stream, block, kib);
  const thrand::stream other;
  CHECK(m.take(other, kib) != block);
  stream.get()->capturing = false;
  CHECK(m.take(stream, kib) == block);
  CHECK(m.count.faults == 0);
}

TEST_CASE("a stream destroyed during a capture leaves the pool usable") {
  modelled m{plenty};
  const thrand::stream other;
  {
    const thrand::stream captured;
    m.take_and_free(captured, kib);
    captured.get()->capturing = true;
  }
  m.take(other, kib);
  CHECK(m.count.faults == 0);
}

TEST_CASE("trim keeps a chunk until its stream is done with it") {
  modelled m{plenty};
  const thrand::stream stream;
  m.take_and_free(stream, kib);
  m.pool->trim();
  CHECK(m.pool->capacity() != 0);
  model::finish(stream);
  m.pool->trim();
  CHECK((m.pool->capacity() == 0 && m.memory.all_returned() && m.count.faults == 0));
}

TEST_CASE("no trace through the cache uses memory out of order, or makes the host wait") {
  int refused = 0;
  for (int seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    cached m{std::array{200 * kib, 3000 * kib, plenty}[seed % 3]};
    trace program{m, seed};
    program.repeats_sizes = true;
    refused += program.run(3000);
    CHECK(m.count.host_waits == 0);
  }
  CHECK(refused > 100);
}

TEST_CASE("the traces through the cache find a lost wait, and an event that passes early") {
  for (const auto defect : {&model::world::drops_waits, &model::world::passes_early}) {
    cached m{200 * kib};
    m.world.*defect = true;
    trace program{m, 0};
    program.repeats_sizes = true;
    program.run(700);
    CHECK(std::exchange(m.count.faults, 0) > 0);
    m.world.*defect = false;
  }
}

TEST_CASE("threads share the cache") {
  for (const std::size_t limit : {600 * kib, plenty}) {
    cached m{limit};
    std::array<std::future<void>, 8> threads;
    for (int seed = 0; auto& thread : threads) {
      thread = std::async(std::launch::async, [&m, seed = seed++] {
        trace program{m, seed};
        program.captures = false;
        program.repeats_sizes = true;
        program.run(1500);
        m.cache.trim();
      });
    }
    for (auto& thread : threads) thread.get();
  }
}

TEST_CASE("five thrand streams reuse cached blocks with no event and no call to the driver") {
  cached m{plenty};
  const std::array<thrand::stream, 5> streams;
  for (int round = 0; round < 100; ++round) {
    for (const auto& stream : streams) m.take_and_free(stream, 400'000);
  }
  CHECK((m.driver_calls() == 6 && m.count.records == 0 && m.count.stream_waits == 0));
}

TEST_CASE_TEMPLATE("a cached block serves only its own size, and no stream that reuses a handle",
                   Stream, thrand::stream, foreign_stream) {
  cached m{plenty};
  auto stream = std::make_unique<Stream>();
  const stream_ref handle = *stream;
  void* const first = m.leave_cached(handle, 1000);
  CHECK(m.leave_cached(handle, 999) != first);
  CHECK(m.take_and_free(handle, 1000) == first);
  stream.reset();
  const Stream next;
  REQUIRE(handle == next);
  CHECK(m.take_and_free(next, 1000) != first);
}

TEST_CASE("sizes that do not come back soon pass the cache by") {
  cached m{plenty};
  const foreign_stream stream;
  constexpr std::size_t sizes = cached::cache_type::recent_sizes + 1;
  for (std::size_t i = 0; i < 3 * sizes; ++i) m.take_and_free(stream, kib + i % sizes);
  CHECK((m.limited.used() == 0 && m.count.records == 0));
}

TEST_CASE("the cache is bounded, and makes room for the sizes and streams now in use") {
  using limits = cached::cache_type;
  for (const std::size_t bytes : {kib, limits::largest_block / 4}) {
    cached m{plenty};
    const thrand::stream earlier, later;
    m.leave_cached(earlier, limits::largest_block + 1);
    CHECK(m.limited.used() == 0);
    const std::size_t room = std::min(limits::most_blocks, limits::most_bytes / bytes);
    for (std::size_t i = 0; i < room + 5; ++i) m.leave_cached(earlier, bytes - i);
    CHECK(m.upstream.leaks().size() == room);

    model::finish(earlier);
    for (std::size_t i = 0; i <= limits::patience; ++i) m.take_and_free(later, 2 * kib);
    CHECK(m.limited.used() == 2 * kib);
    CHECK(m.count.stream_waits == 0);
  }
}

TEST_CASE_TEMPLATE("all that is cached serves a request that needs it", Stream, thrand::stream,
                   foreign_stream) {
  cached m{8 * kib};
  const Stream mine, busy, done;
  m.leave_cached(mine, kib);
  m.leave_cached(busy, 2 * kib);
  m.leave_cached(done, 3 * kib);
  model::finish(done.get());
  CHECK_NOTHROW(m.take_and_free(mine, 8 * kib));
}

TEST_CASE("a hopeless request does not make its stream wait for the cache") {
  cached m{8 * kib};
  const thrand::stream mine, busy;
  m.leave_cached(busy, kib);
  CHECK_THROWS_AS(m.take(mine, 9 * kib), std::bad_alloc);
  CHECK_FALSE(mine.get()->given.covers(busy.get()->given));
}

TEST_CASE("trim keeps a cached block until its stream is done with it") {
  cached m{plenty};
  const thrand::stream stream;
  m.leave_cached(stream, kib);
  m.cache.trim();
  CHECK((m.limited.used() == kib && m.count.host_waits == 0));
  model::finish(stream);
  m.cache.trim();
  CHECK(m.limited.used() == 0);
}

TEST_CASE("a vector that changes its stream is used and freed in order") {
  modelled m{plenty};
  const thrand::stream a, b;
  {
    thrand::uvector<char> v(kib, thrand::exec_policy{a, m.memory});
    v.set_stream(b);
    m.memory.use(b, v.data(), kib);
  }
  CHECK((m.count.faults == 0 && m.count.host_waits == 0));
}

TEST_CASE("calls on other streams and GPUs use a vector in order, and the host never waits") {
  for (const int device : {0, 1}) {
    modelled m{plenty};
    const thrand::stream home, writer, reader;
    {
      thrand::uvector<char> v(kib, thrand::exec_policy{home, m.memory});
      char* const data = v.data();
      const thrand::detail::device_scope scope{device};
      const auto call = [&](stream_ref stream, bool writes) {
        const thrand::exec_policy exec{stream, m.memory};
        thrand::detail::in_order order{exec};
        writes ? order.writes(v) : order.reads(v);
        m.memory.use(stream, data, kib);
      };
      const int records = m.count.records;
      for (const bool writes : {true, false}) {
        if (device == 0) call(home, writes);
      }
      CHECK(m.count.records == records);
      call(writer, true);
      call(reader, false);
      call(writer, true);
      call(home, true);
      call(reader, false);
    }
    CHECK((m.count.faults == 0 && m.count.host_waits == 0));
  }
}

TEST_CASE("memory is freed on its own GPU while another is current") {
  modelled m{plenty};
  const thrand::exec_policy exec{{}, m.memory};
  auto vector = std::make_unique<thrand::uvector<int>>(10, exec);
  thrand::allocator<int> allocator{exec};
  const auto array = allocator.allocate(10);
  m.take_and_free({}, kib);

  const thrand::detail::device_scope other{1};
  const auto freed_on = [&] { return std::exchange(m.memory.freed_on_device, -1); };
  vector.reset();
  CHECK(freed_on() == 0);
  allocator.deallocate(array, 10);
  CHECK(freed_on() == 0);
  m.pool.reset();
  CHECK(freed_on() == 0);
  CHECK(model::device == 1);
}

TEST_CASE("each GPU has a default resource of its own") {
  modelled m{plenty};
  const thrand::resource_ref before = thrand::set_default_resource(m.memory);
  {
    const thrand::detail::device_scope other{1};
    CHECK(thrand::default_resource() == thrand::resource_ref{thrand::default_pool()});
    CHECK(thrand::default_resource() != before);
  }
  CHECK(thrand::set_default_resource(before) == thrand::resource_ref{m.memory});
}
