# A user's project. It fetches thrand if THRAND_URL is given, and otherwise finds it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES ${LANGUAGES})
include(CTest)

if(THRAND_URL)
  include(FetchContent)
  FetchContent_Declare(thrand GIT_REPOSITORY ${THRAND_URL} GIT_TAG main)
  FetchContent_MakeAvailable(thrand)
else()
  find_package(thrand 0.1 REQUIRED)
endif()

add_executable(option ${SOURCE})
target_link_libraries(option PRIVATE thrand::thrand)
