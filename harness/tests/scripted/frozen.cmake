# What later releases must keep, in frozen/, and the schemas in reports/. docs/compatibility.md describes both.
if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  return()
endif()
set(samples "${CMAKE_CURRENT_SOURCE_DIR}/frozen/0.1")
add_executable(frozen-tests frozen/files.c frozen/plugin.c frozen/results.c frozen/schema.c support.c)

# The plug-in gets none of the harness's flags, as a user's does not.
set(headers_current "${PROJECT_SOURCE_DIR}/harness/include")
set(headers_frozen "${samples}/include")
foreach(headers current frozen)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/modules/${headers}-headers")
  add_library(test-${headers}-plugin MODULE
    "${samples}/plugin/ops.c" "${samples}/plugin/subjects.c" "${samples}/plugin/witness.c")
  add_executable(test-${headers}-layout "${samples}/plugin/layout.c")
  set_target_properties(test-${headers}-plugin PROPERTIES PREFIX "" OUTPUT_NAME frozen.sim
    LIBRARY_OUTPUT_DIRECTORY "${folder}")
  set_target_properties(test-${headers}-layout PROPERTIES OUTPUT_NAME layout RUNTIME_OUTPUT_DIRECTORY "${folder}")
  foreach(target test-${headers}-plugin test-${headers}-layout)
    target_include_directories(${target} PRIVATE "${headers_${headers}}")
    add_dependencies(frozen-tests ${target})
  endforeach()
endforeach()
primcheck_add_subject(NAME frozen/kernel BACKENDS sim SIM_FROM source
  SOURCES "${samples}/plugin/kernel.cu" NO_TESTS)

set_target_properties(frozen-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(frozen-tests PRIVATE primcheck_report "${PRIMCHECK_CRITERION}")
target_compile_definitions(frozen-tests PRIVATE PROGRAM="$<TARGET_FILE:primcheck>" SAMPLES="${samples}"
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" MODULES="${CMAKE_CURRENT_BINARY_DIR}/modules"
  KERNEL_MODULES="$<TARGET_FILE_DIR:primcheck-frozen-kernel-wave32-sim>")
add_dependencies(frozen-tests primcheck backend-sim primcheck-frozen-kernel)
add_test(NAME unit/frozen COMMAND frozen-tests)
set_tests_properties(unit/frozen PROPERTIES LABELS unit PROCESSORS 2 FAIL_REGULAR_EXPRESSION "Tested: 0 "
  ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)

# It starts the program 200 times, and gains nothing from the sanitizers.
if(NOT PRIMCHECK_SANITIZE)
  add_test(NAME frozen/surface COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/frozen/surface" $<TARGET_FILE:primcheck>
    "${PROJECT_SOURCE_DIR}" "${samples}/surface.txt")
  set_tests_properties(frozen/surface PROPERTIES LABELS scripts)
endif()
