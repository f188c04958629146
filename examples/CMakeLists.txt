foreach(example european_option particles pipeline reseed_and_redraw)
  thrand_program(${example} ${example}.cpp)
endforeach()
