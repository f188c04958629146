find_package(doctest REQUIRED)
find_package(Threads REQUIRED)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest Threads::Threads)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

function(test_program name)
  thrand_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_main)
endfunction()

function(run_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

set(suites algorithm copy distribution golden half iterator key math memory reduce statistics)
list(TRANSFORM suites APPEND _test.cpp OUTPUT_VARIABLE sources)
if(thrand_backend STREQUAL "CUDA")
  list(APPEND suites interop stream)
  list(APPEND sources cuda/interop_test.cu cuda/stream_test.cu)

  test_program(failure_test cuda/failure_test.cu)
  run_test(no_gpu failure_test "--test-case=no GPU")
  run_test(kernel_failure failure_test "--test-case=a kernel fails")
endif()

test_program(thrand_tests ${sources})
foreach(suite IN LISTS suites)
  run_test(${suite} thrand_tests "--source-file=*/${suite}_test.*")
endforeach()

thrand_program(exit_test exit_test.cpp)
run_test(exit exit_test)

# The golden values again, under flags that tempt a compiler to change them.
test_program(golden_fused golden_test.cpp)
thrand_host_flags(golden_fused -O3 -march=native -ffp-contract=fast)
target_compile_options(golden_fused PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math>)
run_test(golden_fused golden_fused)
if(NOT thrand_backend STREQUAL "CUDA")
  test_program(golden_unoptimized golden_test.cpp)
  thrand_host_flags(golden_unoptimized -O0 -fno-inline)
  run_test(golden_unoptimized golden_unoptimized)
endif()

# Each example checks its own result.
if(THRAND_BUILD_EXAMPLES)
  foreach(example european_option particles reseed_and_redraw)
    run_test(${example} ${example})
  endforeach()
endif()
