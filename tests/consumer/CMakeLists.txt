# A project that uses the installed package, as the README shows.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

find_package(thrand REQUIRED)
add_executable(consumer ../../examples/reseed_and_redraw.cpp)
target_link_libraries(consumer PRIVATE thrand::thrand)
