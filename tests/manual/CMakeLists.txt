# Compiles the C++ of the README and the manual, straight from the Markdown. extract.cmake says how
# a snippet is read, and names.hpp declares what one may use without declaring it.
include(extract.cmake)

# Editing or adding a page configures again.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})

set(available "")
if(thrand_backend STREQUAL "CUDA")
  list(APPEND available cuda)
  if(THRAND_RMM_DIRS)
    list(APPEND available rmm)
  endif()
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  list(APPEND available mpi)
endif()

# Leaves an unchanged file alone, so that it is not compiled again.
function(write_source name text)
  set(path ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(WRITE ${path}.new "${text}")
  file(COPY_FILE ${path}.new ${path} ONLY_IF_DIFFERENT)
  set(source ${path} PARENT_SCOPE)
endfunction()

# A program runs as a test, and must print the output that its page shows.
function(add_program name code output)
  write_source(${name} "${code}")
  thrand_program(${name} ${source})
  set_target_properties(${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON) # Its includes must do.
  set(expected ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt)
  file(WRITE ${expected} "${output}")
  add_test(NAME ${name}
           COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> -DEXPECTED=${expected} -P
                   ${CMAKE_CURRENT_SOURCE_DIR}/check_output.cmake)
endfunction()

# The other snippets share a file, which is compiled and never linked.
function(add_fragments name)
  write_source(${name} "#include \"names.hpp\"\n${${name}_includes}\n${${name}_code}")
  add_library(${name} OBJECT ${source})
  thrand_compile(${name} ${source})
  target_include_directories(${name} PRIVATE .)
  thrand_host_flags(${name} -Wno-unused-variable -Wno-unused-but-set-variable)
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-diag-suppress=177,550>)
endfunction()

foreach(page IN LISTS pages)
  read_snippets(${page})
  get_filename_component(topic ${page} NAME_WE)
  string(TOLOWER ${topic} topic)
  string(MAKE_C_IDENTIFIER ${topic} topic)
  set(programs 0)
  foreach(line IN LISTS snippet_lines)
    if(snippet_${line}_needs AND NOT snippet_${line}_needs IN_LIST available)
      # This build lacks what it needs.
    elseif(snippet_${line} MATCHES "\nint main\\(")
      math(EXPR programs "${programs} + 1")
      add_program(${topic}_program_${programs} "#line ${line} \"${page}\"\n${snippet_${line}}"
                  "${snippet_${line}_output}")
    else()
      # RMM brings a CCCL of its own.
      set(target snippets)
      if(snippet_${line}_needs STREQUAL "rmm")
        set(target rmm_snippets)
      endif()
      split_fragment(${page} ${line} "${snippet_${line}}")
      string(APPEND ${target}_includes "${fragment_includes}")
      string(APPEND ${target}_code "namespace manual::${topic}_page::line_${line} {\n"
             "${fragment_definitions}inline void run() {\n${fragment_statements}}\n}\n\n")
    endif()
    unset(snippet_${line}_output)
  endforeach()
endforeach()

add_fragments(snippets)
if("mpi" IN_LIST available)
  target_link_libraries(snippets PRIVATE MPI::MPI_CXX)
endif()
if("rmm" IN_LIST available)
  add_fragments(rmm_snippets)
  list(GET THRAND_RMM_DIRS 0 folder)
  thrand_use_rmm(rmm_snippets ${folder})
endif()
