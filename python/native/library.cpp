#include "library.hpp"

#include <dlfcn.h>
#include <filesystem>
#include <stdexcept>

namespace thrand::python {
namespace {

std::filesystem::path path_of(const char* name) {
  static const std::filesystem::path folder = [] {
    Dl_info module{};
    dladdr(reinterpret_cast<const void*>(&path_of), &module);
    return std::filesystem::absolute(module.dli_fname).parent_path() / "lib";
  }();
  return folder / name;
}

library load(const std::filesystem::path& path) {
  void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has its own message
  if (handle == nullptr) throw std::runtime_error{std::string{"thrand: "} + dlerror()};
  library found{};
#define THRAND_FIND(name) \
  found.name = reinterpret_cast<decltype(found.name)>(dlsym(handle, "thrand_" #name));
  THRAND_FUNCTIONS(THRAND_FIND)
#undef THRAND_FIND
  if (found.version == nullptr || found.version() < THRAND_C_VERSION)
    throw std::runtime_error{"thrand: " + path.string() + " is from an older release"};
  return found;
}

thrand_status start(const library& on, const request& r) {
  const thrand_context* const context = &r.context;
  const thrand_parameter& first = r.parameters[0];
  const thrand_parameter& second = r.parameters[1];
  constexpr std::string_view text_follows = "fold_in_text:";
  if (r.name.starts_with(text_follows)) {
    const std::string_view text = r.name.substr(text_follows.size());
    return on.fold_in_text_each(context, r.keys, text.data(), text.size(), &r.out);
  }
  if (r.name == "fold_in") return on.fold_in_each(context, r.keys, first, &r.out);
  if (r.name == "split") return on.split_each(context, r.keys, &r.out);
  if (r.name == "categorical")
    return on.categorical(context, r.keys, first.each, second.one.real, &r.out);
  if (r.name == "permutation") return on.permutation(context, r.keys, first.one.integer, &r.out);
  const auto option = static_cast<std::int32_t>(second.one.integer);
  if (r.name == "weighted_sample")
    return on.weighted_sample(context, r.keys, first.each, option, &r.out);
  if (r.name == "sobol") return on.sobol(context, r.keys, option, first.one.integer, &r.out);

  const std::size_t rank = r.shard.size() / 2;
  const thrand_shard shard{static_cast<std::int32_t>(rank), r.shard.data(), r.shard.data() + rank};
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
  return on.fill(context, r.keys, r.name.data(), r.parameters, r.count,
                 rank != 0 ? &shard : nullptr, &r.out);
}

}  // namespace

const library& library::cpu() {
  static const library loaded = load(path_of("libthrand_cpu.so"));
  return loaded;
}

const library& library::gpu() {
  static const library loaded = [] {
    const auto path = path_of("libthrand_cuda.so");
    if (std::filesystem::exists(path)) return load(path);
    throw std::runtime_error{
        "thrand was built without its GPU library: install it again, with the nvcc of CUDA 12.8 or "
        "later on the PATH"};
  }();
  return loaded;
}

std::string last_error_of(const library& from) {
  std::string_view rest = from.last_error();
  std::string text;
  while (rest.find("::") < rest.find(' ')) {
    text.append(rest.substr(0, rest.find("::"))).push_back('.');
    rest.remove_prefix(rest.find("::") + 2);
  }
  return text.append(rest);
}

void held_array::set(void* address, int of_type, std::size_t axes, bool has_strides) {
  if (axes > THRAND_MOST_AXES) {
    throw std::invalid_argument{"thrand: an array must have at most 8 axes, and not " +
                                std::to_string(axes)};
  }
  static_cast<thrand_array&>(*this) = {address, of_type, static_cast<std::int32_t>(axes), sizes,
                                       has_strides ? steps : nullptr};
}

thrand_status request::run(const library& on, bool check, int gpu) const {
  const thrand_status status = start(on, *this);
  return status == THRAND_OK && check ? on.wait(&context, gpu) : status;
}

}  // namespace thrand::python
