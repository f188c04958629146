# Runs PROGRAM, which must succeed and print exactly what the file EXPECTED holds.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} shown)
if(NOT printed STREQUAL shown)
  message(FATAL_ERROR "The manual shows:\n${shown}\nThe program prints:\n${printed}")
endif()
