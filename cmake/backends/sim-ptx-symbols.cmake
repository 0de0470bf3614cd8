# Writes OUTPUT, which defines what OBJECTS want of CUDA and the stand-in for its runtime does not have.
cmake_minimum_required(VERSION 3.25)
execute_process(COMMAND "${NM}" --portability --extern-only ${OBJECTS} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
foreach(state U T)
  string(REGEX MATCHALL "\n(cu|cuda|__cuda)[A-Z][A-Za-z0-9_]* ${state}" names_${state} "${symbols}")
  list(TRANSFORM names_${state} REPLACE "\n| ." "")
endforeach()
list(REMOVE_DUPLICATES names_U)
list(REMOVE_ITEM names_U ${names_T})

set(text "int pc_stand_in_lack(const char *what);\nvoid pc_stand_in_register_linked_file(void *call, void *file);\n")
foreach(name IN LISTS names_U)
  if(name MATCHES "^__cudaRegisterLinkedBinary")
    string(APPEND text "void ${name}(void *call, void *file) { pc_stand_in_register_linked_file(call, file); }\n")
  elseif(name MATCHES "^cuda(MemAdvise|MemPrefetchAsync|StreamAttachMemAsync|StreamSetAttribute|FuncSetSharedMemConfig|Profiler)")
    # Hints change nothing.
    string(APPEND text "int ${name}(void) { return 0; }\n")
  elseif(name MATCHES "^cudaCreateChannelDesc")
    # It returns a struct, through a pointer that must come back.
    string(APPEND text "void *${name}(void *result) { pc_stand_in_lack(\"textures\"); return result; }\n")
  else()
    # A library may name many calls that it never makes, so only a call is an error.
    string(REGEX REPLACE "_(v[0-9]|pt).*" "" call "${name}")
    string(APPEND text "int ${name}(void) { return pc_stand_in_lack(\"${call}\"); }\n")
  endif()
endforeach()
file(WRITE "${OUTPUT}" "${text}")
