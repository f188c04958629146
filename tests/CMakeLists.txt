find_package(doctest QUIET)
if(NOT doctest_FOUND)
  message(FATAL_ERROR "thrand's tests need doctest. Install it, or pass -DBUILD_TESTING=OFF.")
endif()
find_package(Threads REQUIRED)

include_directories(.)

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest Threads::Threads)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

function(test_program name)
  thrand_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_main)
endfunction()

# A test's label is its program.
function(run_test name program)
  add_test(NAME ${name} COMMAND ${program} ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests
           COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES LABELS ${program})
endfunction()

# The slowest files to compile, so two programs share them.
file(GLOB catalogue CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} support/catalogue/*.cpp)
add_library(catalogue OBJECT ${catalogue})
thrand_compile(catalogue ${catalogue})
thrand_program(samples distributions/samples.cpp)
target_link_libraries(samples PRIVATE catalogue)

# Each file NAME_test.cpp or .cu in a topic's folder is a suite of the main program, but for those
# that are programs of their own below.
set(THRAND_TEST_TOPICS algorithms distributions execution graph memory random views
    CACHE STRING "The folders of tests/ whose suites to build")
if("distributions" IN_LIST THRAND_TEST_TOPICS)
  set(objects catalogue)
endif()
list(TRANSFORM THRAND_TEST_TOPICS APPEND /*_test.c* OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
list(FILTER sources EXCLUDE REGEX "/(exit|failure|order|rmm|scratch)_test")
if(thrand_backend STREQUAL "CUDA")
  list(REMOVE_ITEM sources execution/cpu_test.cpp)

  add_library(profiler OBJECT support/cuda/profiler.cpp)
  target_link_libraries(profiler PRIVATE CUDA::toolkit)
  list(APPEND objects profiler)

  test_program(scratch_test memory/scratch_test.cu)
  target_link_libraries(scratch_test PRIVATE -Wl,--wrap=cudaMalloc)
  run_test(scratch scratch_test)

  foreach(folder IN LISTS THRAND_RMM_DIRS)
    list(FIND THRAND_RMM_DIRS ${folder} i)
    test_program(rmm_test_${i} memory/rmm_test.cu)
    target_link_libraries(rmm_test_${i} PRIVATE profiler)
    thrand_use_rmm(rmm_test_${i} ${folder})
    run_test(rmm_${i} rmm_test_${i})
  endforeach()

  # The calls again, under the recent CCCL that comes with the first RMM.
  if(THRAND_RMM_DIRS)
    list(GET THRAND_RMM_DIRS 0 folder)
    test_program(recent_cccl_test algorithms/thrust_calls_test.cpp algorithms/cub_calls_test.cu
                                  algorithms/adaptor_test.cpp)
    thrand_use_rmm(recent_cccl_test ${folder})
    run_test(recent_cccl recent_cccl_test)
  endif()

  add_subdirectory(platform)

  test_program(failure_test execution/failure_test.cu)
  run_test(no_gpu failure_test "--test-case=no GPU")
  run_test(kernel_failure failure_test "--test-case=a kernel fails")
else()
  list(FILTER sources EXCLUDE REGEX "\\.cu$")
endif()
list(TRANSFORM sources REPLACE ".*/(.*)_test\\..*" "\\1" OUTPUT_VARIABLE suites)

set(THRAND_TEST_FILES "" CACHE STRING "Compile the suites joined into so many files")
if(THRAND_TEST_FILES)
  thrand_join(sources ${THRAND_TEST_FILES})
endif()
test_program(thrand_tests ${sources})
target_link_libraries(thrand_tests PRIVATE ${objects})
if("simd" IN_LIST suites)
  list(REMOVE_ITEM suites simd)
  foreach(level NEON SSE2 AVX2 AVX-512)
    run_test(${level} thrand_tests "--test-case=${level} gives*")
    set_tests_properties(${level} PROPERTIES SKIP_REGULAR_EXPRESSION "this processor lacks")
  endforeach()
endif()
foreach(suite IN LISTS suites)
  run_test(${suite} thrand_tests "--source-file=*/${suite}_test.*")
endforeach()
run_test(empty_filter bash -c "! \"$0\" --test-case=none" $<TARGET_FILE:thrand_tests>)

# The model is a back end of its own, so one CPU build tests it for all.
if(NOT thrand_backend STREQUAL "CUDA")
  option(THRAND_SANITIZE_THREADS "Run the model of streams under ThreadSanitizer" OFF)
  test_program(order_test memory/order_test.cpp)
  set_target_properties(order_test PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  if(THRAND_SANITIZE_THREADS)
    target_compile_options(order_test PRIVATE -fsanitize=thread -g1 -O1)
    target_link_options(order_test PRIVATE -fsanitize=thread)
  endif()
  run_test(order order_test)
endif()

# On one thread, a host container is a device container too, and no misuse.
if(thrand_backend STREQUAL "OMP")
  run_test(misuse bash misuse/misuse_test.sh ${CMAKE_CXX_COMPILER} -fopenmp
           -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP
           "-I$<JOIN:$<TARGET_PROPERTY:order_test,INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
endif()

thrand_program(raw_words ../tools/raw_words.cpp)
run_test(raw_words bash random/raw_words_test.sh $<TARGET_FILE:raw_words>)

if(TARGET graph_programs)
  test_program(graph_file_test examples/graph_file_test.cpp)
  target_link_libraries(graph_file_test PRIVATE graph_programs)
  run_test(graph_file graph_file_test --test-case-exclude=public*)
  run_test(public_graphs graph_file_test --test-case=public*)
  set_tests_properties(public_graphs PROPERTIES SKIP_REGULAR_EXPRESSION "THRAND_GRAPHS is not set")
  run_test(graph_programs bash examples/graph_programs_test.sh $<TARGET_FILE_DIR:rmat>)
endif()

thrand_program(exit_test execution/exit_test.cpp)
run_test(exit exit_test)

option(THRAND_TEST_FLAGS "Test the golden values again under other compiler flags" ON)
if(THRAND_TEST_FLAGS)
  include(other_flags.cmake)
endif()

add_subdirectory(manual)

# What scripts/compile_cuda.sh cannot join with the rest.
if(thrand_backend STREQUAL "CUDA")
  get_property(unusual DIRECTORY PROPERTY BUILDSYSTEM_TARGETS)
  list(FILTER unusual INCLUDE REGEX "^(failure|rmm|recent_cccl)_test")
  get_property(platform DIRECTORY platform PROPERTY BUILDSYSTEM_TARGETS)
  get_property(snippets DIRECTORY manual PROPERTY BUILDSYSTEM_TARGETS)
  list(FILTER snippets INCLUDE REGEX "snippets")
  add_custom_target(unusual_programs)
  add_dependencies(unusual_programs ${unusual} ${platform} ${snippets})
endif()
