primcheck_add_module(NAME sim-subjects BACKENDS sim DESTINATION "${CMAKE_CURRENT_BINARY_DIR}" SOURCES plain.c
  kernels/language.cu kernels/memory.cu kernels/race.cu kernels/runtime.cu kernels/signal.cu kernels/wave.cu)

primcheck_add_subject(NAME ordinary-subjects BACKENDS sim WAVE_SIZES 32 NO_TESTS
  SOURCES kernels/ordinary_device.cu kernels/ordinary_launch.cu)

# Whole subjects, written as other projects write them.
primcheck_add_subject(NAME ordinary/argsort SOURCES ordinary/argsort.cu)
primcheck_add_subject(NAME ordinary/compact SOURCES ordinary/compact.cu ordinary/compact_subject.c)
primcheck_add_subject(NAME ordinary/heads BACKENDS sim SOURCES ordinary/heads.hip DEFINITIONS THREADS=128)

add_custom_command(TARGET sim-subjects-wave32-sim POST_BUILD
  COMMAND "${CMAKE_OBJCOPY}" --strip-all "$<TARGET_FILE:sim-subjects-wave32-sim>"
          "$<TARGET_FILE:sim-subjects-wave32-sim>.stripped" VERBATIM)

find_library(PRIMCHECK_CRITERION criterion REQUIRED)
add_executable(sim-tests backend.c checks.c fixture.c ordinary.c rewrite.c)
set_target_properties(sim-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(sim-tests PRIVATE primcheck_rewrite "${PRIMCHECK_CRITERION}")
target_compile_definitions(sim-tests PRIVATE
  SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" BACKEND_MODULE="$<TARGET_FILE:backend-sim>"
  WAVE32_MODULE="$<TARGET_FILE:sim-subjects-wave32-sim>" WAVE64_MODULE="$<TARGET_FILE:sim-subjects-wave64-sim>"
  ORDINARY_MODULE="$<TARGET_FILE:primcheck-ordinary-subjects-wave32-sim>" TRANSLATOR="$<TARGET_FILE:primcheck-sim-translate>")
add_dependencies(sim-tests backend-sim sim-subjects-wave32-sim sim-subjects-wave64-sim
  primcheck-ordinary-subjects-wave32-sim)

add_test(NAME unit/sim COMMAND sim-tests)
set_tests_properties(unit/sim PROPERTIES
  LABELS unit FAIL_REGULAR_EXPRESSION "Tested: 0 " ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)
