# The golden values again, under flags that tempt a compiler to change them.
set(golden random/golden_test.cpp distributions/family_golden_test.cpp distributions/lanes_test.cpp
           distributions/inverse_golden_test.cpp algorithms/sample_golden_test.cpp
           graph/graph_golden_test.cpp)
thrand_join(golden 1)

function(golden_program name)
  test_program(${name} ${golden} ${catalogue})
  thrand_host_flags(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  run_test(${name} ${name})
endfunction()

golden_program(golden_fused -O3 -ffast-math -march=native -ffp-contract=fast)
# Linking with it flushes subnormal numbers to zero. The definitions are those of PyTorch's extensions.
target_link_options(golden_fused PRIVATE $<HOST_LINK:-ffast-math>)
target_compile_definitions(golden_fused PRIVATE __CUDA_NO_HALF_OPERATORS__ __CUDA_NO_HALF2_OPERATORS__
                           __CUDA_NO_HALF_CONVERSIONS__ __CUDA_NO_BFLOAT16_CONVERSIONS__)
target_compile_options(golden_fused PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--use_fast_math>)

if(NOT thrand_backend STREQUAL "CUDA")
  golden_program(golden_unoptimized -O0 -fno-inline)
endif()
