# Programs that are built, or see CUDA, in unusual ways. The host compiler builds all that it can.
function(platform_test name)
  add_executable(${name}_test ${name}_test.cpp ${ARGN})
  target_link_libraries(${name}_test PRIVATE thrand::thrand test_main CUDA::cudart_static)
  thrand_warn(${name}_test)
  run_test(${name} ${name}_test)
endfunction()

platform_test(no_pools)
target_link_options(no_pools_test PRIVATE -Wl,--wrap=cudaMemPoolCreate)

platform_test(many_gpus)
target_link_options(many_gpus_test PRIVATE -Wl,--wrap=cudaGetDeviceCount)

# Unoptimized, so that the linker has functions to choose between.
platform_test(default_stream per_thread.cpp)
target_compile_options(default_stream_test PRIVATE -O0)
set_source_files_properties(per_thread.cpp PROPERTIES COMPILE_DEFINITIONS
                            CUDA_API_PER_THREAD_DEFAULT_STREAM)

# Two libraries of each visibility, each with a CUDA runtime of its own.
platform_test(libraries)
foreach(visibility hidden default)
  add_library(plugin_${visibility} OBJECT plugin.cu)
  thrand_compile(plugin_${visibility} plugin.cu)
  set_target_properties(plugin_${visibility} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CUDA_VISIBILITY_PRESET ${visibility})
  foreach(copy 1 2)
    add_library(${visibility}_${copy} MODULE $<TARGET_OBJECTS:plugin_${visibility}>)
    target_link_libraries(${visibility}_${copy} PRIVATE CUDA::cudart_static)
    set_target_properties(${visibility}_${copy} PROPERTIES LINKER_LANGUAGE CXX)
    add_dependencies(libraries_test ${visibility}_${copy})
  endforeach()
endforeach()
set_target_properties(libraries_test PROPERTIES BUILD_RPATH ${CMAKE_CURRENT_BINARY_DIR})
