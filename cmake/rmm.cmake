# RMM is optional, and only thrand's own tests and benchmarks use it.

set(THRAND_RMM_DIRS "" CACHE STRING
    "RMM installations to test with: prefixes, or folders that hold the package librmm")

# Builds a program with the RMM in a folder, and with the CCCL that comes with it.
function(thrand_use_rmm target folder)
  set(roots ${folder} ${folder}/librmm ${folder}/rapids_logger)
  set(search PATHS ${roots} PATH_SUFFIXES include lib lib64 NO_DEFAULT_PATH NO_CACHE REQUIRED)
  find_path(rmm_headers rmm/exec_policy.hpp ${search})
  find_path(logger_headers rapids_logger/logger.hpp ${search})
  find_library(rmm_library rmm ${search})
  find_library(logger_library rapids_logger ${search})
  target_include_directories(${target} BEFORE PRIVATE ${rmm_headers}/rapids)
  target_include_directories(${target} SYSTEM PRIVATE ${rmm_headers} ${logger_headers})
  target_compile_definitions(${target} PRIVATE THRAND_WITH_RMM
                                               LIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE)
  # librmm does not say where its logger is.
  target_link_libraries(${target} PRIVATE -Wl,--no-as-needed ${rmm_library} ${logger_library})
endfunction()
