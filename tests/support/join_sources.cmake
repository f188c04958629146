# Each file pays again for Thrust and for the templates that suites share, so few long files compile
# sooner than many short.

# Replaces the sources in a list by so many files, which include them. Each source gets a namespace of
# its own, so its #include lines are repeated before that.
function(join_sources list files)
  set(joined "")
  set(count 0)
  foreach(source IN LISTS ${list})
    set(path ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(STRINGS ${path} includes REGEX "^#include ")
    list(JOIN includes "\n" includes)
    math(EXPR i "${count} % ${files}")
    math(EXPR count "${count} + 1")
    string(APPEND text_${i} "${includes}\nnamespace source_${count} {\n#include \"${path}\"\n}\n")
    list(APPEND joined ${i})
  endforeach()
  list(REMOVE_DUPLICATES joined)
  foreach(i IN LISTS joined)
    file(CONFIGURE OUTPUT joined_${i}.cpp CONTENT "${text_${i}}" @ONLY)
  endforeach()
  list(TRANSFORM joined REPLACE ".+" "${CMAKE_CURRENT_BINARY_DIR}/joined_\\0.cpp")
  set(${list} ${joined} PARENT_SCOPE)
endfunction()
