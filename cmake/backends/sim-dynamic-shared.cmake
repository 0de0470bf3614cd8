# On sim, an `extern __shared__` array is a thread-local symbol that nothing defines. This script writes OUTPUT,
# which defines each such symbol of OBJECTS as a name for the variable that stands for dynamic shared memory.
execute_process(COMMAND "${READELF}" --syms --wide ${OBJECTS} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " TLS +[A-Z]+ +[A-Z]+ +UND [^\n]+" names "${symbols}")
list(TRANSFORM names REPLACE "^.* " "")
list(REMOVE_DUPLICATES names)
list(FILTER names EXCLUDE REGEX "^_ZN?St") # the C++ library's own

set(text "__thread char pc_sim_dynamic_shared[1];\n")
foreach(name IN LISTS names)
  string(APPEND text "extern __thread char ${name}[1] __attribute__((weak, alias(\"pc_sim_dynamic_shared\")));\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
