# Each checks its own result.
foreach(example asian_option bootstrap data_loader dropout european_option particles pipeline
                random_projection reseed_and_redraw)
  thrand_program(${example} ${example}.cpp)
  add_test(NAME ${example} COMMAND ${example})
endforeach()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(MPI_FOUND)
  thrand_program(many_ranks many_ranks.cpp)
  target_link_libraries(many_ranks PRIVATE MPI::MPI_CXX)
  add_test(NAME many_ranks COMMAND bash ${PROJECT_SOURCE_DIR}/tests/many_ranks_test.sh
                                   ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:many_ranks>)
endif()
