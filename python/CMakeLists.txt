# What pip builds: the libraries of the C interface, and the module that calls them.
cmake_minimum_required(VERSION 3.25)
project(thrand_python LANGUAGES CXX)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
find_package(nanobind CONFIG REQUIRED)

# Where a package that the build requires is installed.
function(find_folder variable package)
  execute_process(
    COMMAND ${Python_EXECUTABLE} -c
            "import importlib.util as u; print(*u.find_spec('${package}').submodule_search_locations, sep=';')"
    OUTPUT_VARIABLE ${variable} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  return(PROPAGATE ${variable})
endfunction()

# The GPU's library is built if there is a toolkit that works, whether or not there is a GPU.
set(THRAND_BACKEND AUTO CACHE STRING "AUTO, CUDA to insist on the GPU's library, or OMP to omit it")
if(THRAND_BACKEND MATCHES "^(AUTO|CUDA)$")
  if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    execute_process(COMMAND nvidia-smi -L OUTPUT_VARIABLE gpus ERROR_QUIET)
    set(CMAKE_CUDA_ARCHITECTURES 75)
    if(gpus MATCHES "^GPU")
      set(CMAKE_CUDA_ARCHITECTURES native)
    endif()
  endif()
  set(ENV{PATH} "$ENV{PATH}:/usr/local/cuda/bin")
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE about)
    string(REGEX MATCH "release ([0-9.]+)" about "${about}")
  endif()
  if(THRAND_BACKEND STREQUAL "CUDA" OR (CMAKE_CUDA_COMPILER AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL 12.8))
    enable_language(CUDA)
  endif()
endif()

find_folder(nvidia nvidia)
find_path(CCCL_DIR cccl-config.cmake PATHS ${nvidia} PATH_SUFFIXES cu13/lib/cmake/cccl NO_DEFAULT_PATH)
set(THRAND_BUILD_LIBRARIES ON CACHE BOOL "")
set(THRAND_INSTALL ON CACHE BOOL "")
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
add_subdirectory(.. thrand)

find_folder(jaxlib jaxlib)
find_path(XLA_INCLUDE_DIR xla/ffi/api/ffi.h HINTS ${jaxlib} PATH_SUFFIXES include REQUIRED)
nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN thrand native/bit_generator.cpp
                    native/graphs.cpp native/library.cpp native/module.cpp native/shortcut.cpp
                    native/xla.cpp)
set_target_properties(_native PROPERTIES CXX_STANDARD 20)
target_include_directories(_native PRIVATE ../include)
target_include_directories(_native SYSTEM PRIVATE ${XLA_INCLUDE_DIR} ${Python_NumPy_INCLUDE_DIRS})
target_link_libraries(_native PRIVATE ${CMAKE_DL_LIBS})
thrand_warn(_native)
install(TARGETS _native DESTINATION .)
