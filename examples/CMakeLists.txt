# Each of these checks its own result.
foreach(example asian_option asian_sobol bootstrap data_loader dropout european_option
                low_precision particles pipeline random_projection reseed_and_redraw)
  thrand_program(${example} ${example}.cpp)
  add_test(NAME ${example} COMMAND ${example})
endforeach()

find_package(CLI11 QUIET)
find_package(ZLIB QUIET)
if(CLI11_FOUND AND ZLIB_FOUND)
  # Plain C++, under every back end.
  set(sources columns command_line dialect dimacs edge_list edge_time graph_file graph_reader
              line_reader lookalikes matrix_market output)
  list(TRANSFORM sources REPLACE ".+" "graph_programs/\\0.cpp")
  add_library(graph_programs STATIC ${sources})
  target_compile_features(graph_programs PRIVATE cxx_std_20)
  target_link_libraries(graph_programs PRIVATE CLI11::CLI11 ZLIB::ZLIB)
  thrand_warn(graph_programs)
  foreach(program neighbor_sample random_walk rmat)
    thrand_program(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE graph_programs)
  endforeach()
else()
  message(STATUS "neighbor_sample, random_walk and rmat are left out: they need CLI11 and zlib")
endif()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(MPI_FOUND)
  thrand_program(many_ranks many_ranks.cpp)
  target_link_libraries(many_ranks PRIVATE MPI::MPI_CXX)
  add_test(NAME many_ranks COMMAND bash ${PROJECT_SOURCE_DIR}/tests/examples/many_ranks_test.sh
                                   ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:many_ranks>)
endif()
