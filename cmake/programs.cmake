# How the project's own tests, examples and benchmarks are built.

option(THRAND_WARNINGS_AS_ERRORS "Fail the project's own programs on a warning" OFF)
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
  endif()
  thrand_warn(${name})
endfunction()

function(thrand_program name)
  add_executable(${name} ${ARGN})
  thrand_compile(${name} ${ARGN})
endfunction()
