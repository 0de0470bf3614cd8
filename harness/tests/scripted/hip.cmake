# The real hip backend, on a stand-in for AMD's library. The target `hip-tests` builds all that this needs.
if(NOT "hip" IN_LIST PRIMCHECK_BUILT_BACKENDS OR NOT PRIMCHECK_HIP_PLATFORM STREQUAL "amd" OR PRIMCHECK_SANITIZE)
  return()
endif()

# The stand-in takes the real library's name, and gives each symbol the version that it has there.
execute_process(COMMAND "${CMAKE_OBJDUMP}" -p -T "${PRIMCHECK_HIP_RUNTIME}" OUTPUT_VARIABLE dump COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "SONAME +libamdhip64\\.so\\.([0-9]+)" unused "${dump}")
set(hip_soversion ${CMAKE_MATCH_1})
string(REGEX MATCHALL "hip_[0-9.]+ +_*hip[A-Z][A-Za-z0-9_]*" symbols "${dump}")
list(TRANSFORM symbols REPLACE " .*" "" OUTPUT_VARIABLE versions)
list(REMOVE_DUPLICATES versions)
set(script "")
foreach(version IN LISTS versions)
  set(names ${symbols})
  list(FILTER names INCLUDE REGEX "^${version} ")
  list(TRANSFORM names REPLACE ".* " "")
  string(APPEND script "${version} { ${names}; };\n")
endforeach()
file(CONFIGURE OUTPUT hip-versions.map CONTENT "@script@" @ONLY)

add_library(hip-stand-in SHARED hip/stand_in/devices.c hip/stand_in/memory.c hip/stand_in/streams.c)
target_link_libraries(hip-stand-in PRIVATE primcheck_c)
target_include_directories(hip-stand-in SYSTEM PUBLIC "${PRIMCHECK_HIP_INCLUDE}")
target_link_options(hip-stand-in PRIVATE "LINKER:--version-script,${CMAKE_CURRENT_BINARY_DIR}/hip-versions.map")
set_target_properties(hip-stand-in PROPERTIES OUTPUT_NAME amdhip64 SOVERSION ${hip_soversion}
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/modules/stand-in")

add_plain_module(wrong hip hip modules/wrong.c)
add_plain_module(plugin hip hip hip/plugin.c)
target_link_libraries(test-hip-plugin-hip PRIVATE hip-stand-in)

add_executable(hip-tests hip/backend.c support.c)
set_target_properties(hip-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(hip-tests PRIVATE primcheck_report "${PRIMCHECK_CRITERION}")
target_compile_definitions(hip-tests PRIVATE PROGRAM="$<TARGET_FILE:primcheck>" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  MODULES="${CMAKE_CURRENT_BINARY_DIR}/modules")
add_dependencies(hip-tests primcheck backend-hip test-hip-wrong-hip test-hip-plugin-hip)
add_test(NAME hip/stand-in COMMAND hip-tests)
set_tests_properties(hip/stand-in PROPERTIES LABELS stand-in PROCESSORS 2 FAIL_REGULAR_EXPRESSION "Tested: 0 ")
