# Resolves THRAND_BACKEND, and gives ${thrand_target} what that back end needs. The source tree and
# the installed package both use it, so one installation serves every back end.

set(thrand_backend "${THRAND_BACKEND}")
if(NOT thrand_backend)
  set(thrand_backend AUTO)
endif()
string(TOUPPER "${thrand_backend}" thrand_backend)
if(NOT thrand_backend MATCHES "^(AUTO|CUDA|OMP|TBB|CPP)$")
  message(FATAL_ERROR "THRAND_BACKEND is '${THRAND_BACKEND}', not AUTO, CUDA, OMP, TBB or CPP")
endif()

find_program(THRAND_NVCC nvcc HINTS ENV CUDA_PATH ENV CUDA_HOME PATHS /usr/local/cuda
             PATH_SUFFIXES bin)
mark_as_advanced(THRAND_NVCC)

# Another project says that it wants CUDA by enabling the language. thrand's own looks for a GPU.
get_property(thrand_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
if(thrand_backend STREQUAL "AUTO")
  set(thrand_found "")
  if(thrand_IS_TOP_LEVEL AND THRAND_NVCC)
    execute_process(COMMAND ${THRAND_NVCC} --version OUTPUT_VARIABLE thrand_version)
    execute_process(COMMAND nvidia-smi -L OUTPUT_VARIABLE thrand_gpus ERROR_QUIET)
    set(thrand_found "${thrand_version}${thrand_gpus}")
  endif()
  if("CUDA" IN_LIST thrand_languages OR thrand_found MATCHES "release (1[3-9]|[2-9][0-9]).*GPU 0")
    set(thrand_backend CUDA)
  else()
    find_package(OpenMP QUIET COMPONENTS CXX)
    if(OpenMP_CXX_FOUND)
      set(thrand_backend OMP)
    else()
      set(thrand_backend CPP)
    endif()
  endif()
endif()
message(STATUS "thrand back end: ${thrand_backend}")

set(thrand_nvcc "${THRAND_NVCC}")
if(thrand_backend STREQUAL "CUDA")
  if(NOT "CUDA" IN_LIST thrand_languages)
    if(thrand_SOURCE_DIR AND NOT thrand_IS_TOP_LEVEL)
      message(FATAL_ERROR "THRAND_BACKEND is CUDA: add CUDA to the languages of your project()")
    endif()
    if(THRAND_NVCC AND NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
      set(CMAKE_CUDA_COMPILER "${THRAND_NVCC}")
    endif()
    if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
      execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                      OUTPUT_VARIABLE thrand_archs ERROR_QUIET)
      string(REGEX MATCHALL "[0-9]+\\.[0-9]" thrand_archs "${thrand_archs}")
      string(REPLACE "." "" thrand_archs "${thrand_archs}")
      list(REMOVE_DUPLICATES thrand_archs)
      if(NOT thrand_archs)
        set(thrand_archs 90)
      endif()
      set(CMAKE_CUDA_ARCHITECTURES "${thrand_archs}" CACHE STRING "GPUs to compile for")
    endif()
    enable_language(CUDA)
  endif()
  set(thrand_nvcc "${CMAKE_CUDA_COMPILER}")
  find_package(CUDAToolkit 12.8 REQUIRED)
  # NVTX loads a profiler with dlopen.
  target_link_libraries(${thrand_target} INTERFACE CUDA::toolkit ${CMAKE_DL_LIBS})
  target_compile_options(${thrand_target} INTERFACE
                         $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--extended-lambda>)
  # Earlier versions do not know that nvcc has C++20.
  if(CMAKE_VERSION VERSION_LESS 3.25.2)
    target_compile_options(${thrand_target} INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:-std=c++20>)
  else()
    target_compile_features(${thrand_target} INTERFACE cuda_std_20)
  endif()
endif()

if(thrand_backend STREQUAL "CUDA" AND CMAKE_VERSION VERSION_LESS 3.25.2)
  # cxx_std_20 would make these versions ask for the CUDA dialect too.
  target_compile_options(${thrand_target} INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-std=c++20>)
else()
  target_compile_features(${thrand_target} INTERFACE cxx_std_20)
endif()

# A library that is loaded at run time must find the program's own default resources and streams.
target_link_options(${thrand_target} INTERFACE "LINKER:--export-dynamic-symbol=_ZZN6thrand*"
                    "LINKER:--export-dynamic-symbol=_ZGVZN6thrand*")

# A toolkit's CCCL serves the CPU back ends too.
get_filename_component(thrand_toolkit "${thrand_nvcc}" REALPATH)
get_filename_component(thrand_toolkit "${thrand_toolkit}/../.." ABSOLUTE)
find_package(CCCL 3.0.1 CONFIG QUIET COMPONENTS Thrust
             PATHS "${thrand_toolkit}/lib64/cmake/cccl" "${thrand_toolkit}/lib/cmake/cccl")
if(NOT CCCL_FOUND)
  message(FATAL_ERROR "thrand needs CCCL 3.0.1 or a later 3.x, and CUDA 12 has an older one. "
                      "Install CUDA 13, or set CCCL_DIR to the folder of a cccl-config.cmake. "
                      "thrand's scripts fetch one.")
endif()
if(NOT TARGET thrand_thrust)
  thrust_create_target(thrand_thrust HOST CPP DEVICE ${thrand_backend})
endif()
target_link_libraries(${thrand_target} INTERFACE thrand_thrust)
