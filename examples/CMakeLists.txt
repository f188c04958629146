foreach(example european_option particles reseed_and_redraw)
  thrand_program(${example} ${example}.cpp)
endforeach()
