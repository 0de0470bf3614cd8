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

# clang refers to a record in its place, of a size, an alignment and two pointers.
string(REGEX MATCHALL " UND __emutls_v\\.[^\n]+" names "${symbols}")
list(TRANSFORM names REPLACE "^.* " "")
list(REMOVE_DUPLICATES names)
set(record __emutls_v.pc_sim_dynamic_shared)
string(APPEND text "unsigned long record[4] __asm__(\"${record}\") = {1, 1};\n")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "${name}" identifier)
  string(APPEND text
    "extern unsigned long ${identifier}[4] __asm__(\"${name}\") __attribute__((weak, alias(\"${record}\")));\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
