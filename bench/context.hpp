// The machine and the versions go into the JSON, so that report.py can run anywhere. They are noted
// before main, where no CUDA call is allowed, so the card's name goes in each result's label.
#pragma once

#include <thrust/version.h>

#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <fstream>
#include <string>

namespace bench {

inline std::string version(int major, int minor, int patch) {
  return std::to_string(major) + '.' + std::to_string(minor) + '.' + std::to_string(patch);
}

inline std::string cpu_model() {
  std::ifstream info{"/proc/cpuinfo"};
  for (std::string line; std::getline(info, line);) {
    const auto colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unknown";
}

inline std::string host_compiler() {
#ifdef __clang__
  return "clang++ " + version(__clang_major__, __clang_minor__, __clang_patchlevel__);
#else
  return "g++ " + version(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__);
#endif
}

// Only NVML knows it. That library comes with the driver, and its header with only some toolkits.
inline std::string driver_version() {
  void* const nvml = dlopen("libnvidia-ml.so.1", RTLD_LAZY);
  if (nvml == nullptr) return "unknown";
  const auto start = reinterpret_cast<int (*)()>(dlsym(nvml, "nvmlInit_v2"));
  const auto get =
      reinterpret_cast<int (*)(char*, unsigned)>(dlsym(nvml, "nvmlSystemGetDriverVersion"));
  const auto stop = reinterpret_cast<int (*)()>(dlsym(nvml, "nvmlShutdown"));
  if (start == nullptr || get == nullptr || stop == nullptr || start() != 0) return "unknown";
  char text[80] = {};
  const bool known = get(text, sizeof text) == 0;
  stop();
  return known ? text : "unknown";
}

// Each program calls this once, with its suite in layout.py.
inline void describe(const std::string& suite) {
  using benchmark::AddCustomContext;
  AddCustomContext("suite", suite);
  AddCustomContext("CPU", cpu_model());
  AddCustomContext("compiler", host_compiler());
  AddCustomContext("CCCL",
                   version(THRUST_MAJOR_VERSION, THRUST_MINOR_VERSION, THRUST_SUBMINOR_VERSION));
#ifdef __NVCC__
  AddCustomContext("driver", driver_version());
  AddCustomContext("CUDA",
                   version(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__));
#endif
}

}  // namespace bench
