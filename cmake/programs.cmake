# How the project's own tests, examples and benchmarks are built.

option(THRAND_WARNINGS_AS_ERRORS "Fail the project's own programs on a warning" OFF)
option(THRAND_PRECOMPILE "Precompile thrand.hpp for the project's own programs on the CPU" OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Passes flags to the host compiler, through nvcc where that compiles the file.
function(thrand_host_flags target)
  list(JOIN ARGN "," joined)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${ARGN}>"
                                           "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${joined}>")
endfunction()

function(thrand_warn name)
  thrand_host_flags(${name} -Wall -Wextra)
  if(THRAND_WARNINGS_AS_ERRORS)
    target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Werror>
                                           $<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>)
  endif()
endfunction()

# One source serves every back end: under CUDA, nvcc compiles the .cpp files too.
function(thrand_compile name)
  target_link_libraries(${name} PRIVATE thrand::thrand)
  if(thrand_backend STREQUAL "CUDA")
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CUDA)
  elseif(thrand_precompiled)
    target_precompile_headers(${name} REUSE_FROM ${thrand_precompiled})
  endif()
  thrand_warn(${name})
endfunction()

function(thrand_program name)
  add_executable(${name} ${ARGN})
  thrand_compile(${name} ${ARGN})
endfunction()

# Replaces the sources in the list of this name by at most so many files, which hold them all.
function(thrand_join list files)
  set(joined "")
  set(count 0)
  foreach(source IN LISTS ${list})
    math(EXPR i "${count} % ${files}")
    math(EXPR count "${count} + 1")
    list(APPEND sources_${i} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    list(APPEND joined ${i})
  endforeach()
  list(REMOVE_DUPLICATES joined)
  set(script ${PROJECT_SOURCE_DIR}/scripts/join.sh)
  foreach(i IN LISTS joined)
    add_custom_command(OUTPUT joined_${list}_${i}.cpp DEPENDS ${script} ${sources_${i}}
                       COMMAND bash ${script} joined_${list}_${i}.cpp ${sources_${i}} VERBATIM)
  endforeach()
  list(TRANSFORM joined REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/joined_${list}_\\0.cpp")
  set(${list} ${joined} PARENT_SCOPE)
endfunction()

if(THRAND_PRECOMPILE AND NOT thrand_backend STREQUAL "CUDA")
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  thrand_compile(precompiled)
  set_target_properties(precompiled PROPERTIES PRECOMPILE_HEADERS <thrand/thrand.hpp>)
  set(thrand_precompiled precompiled)
endif()
