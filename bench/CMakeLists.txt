find_package(benchmark REQUIRED)

if(thrand_backend STREQUAL "CUDA")
  thrand_program(bench_gpu gpu_throughput.cu gpu_families.cu gpu_latency.cu gpu_pipelines.cu
                           gpu_asian.cu gpu_sampling.cu gpu_graphs.cu)
  target_link_libraries(bench_gpu PRIVATE benchmark::benchmark_main CUDA::curand ${CMAKE_DL_LIBS})
  # A program of its own, since RMM brings its own CCCL.
  thrand_program(bench_memory gpu_memory.cu)
  target_link_libraries(bench_memory PRIVATE benchmark::benchmark_main ${CMAKE_DL_LIBS})
  if(THRAND_RMM_DIRS)
    list(GET THRAND_RMM_DIRS 0 folder)
    thrand_use_rmm(bench_memory ${folder})
  endif()
elseif(thrand_backend STREQUAL "OMP")
  thrand_program(bench_cpu cpu.cpp)
  target_link_libraries(bench_cpu PRIVATE benchmark::benchmark_main)
else()
  message(FATAL_ERROR "The benchmarks need THRAND_BACKEND CUDA or OMP")
endif()
