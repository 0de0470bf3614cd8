find_library(PRIMCHECK_CRITERION criterion REQUIRED)

# Modules in plain C, which need nothing but the public headers. `mock` is a backend that poses as cuda.
function(add_plain_module name backend folder)
  set(target "test-${folder}-${name}-${backend}")
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE primcheck_c)
  target_compile_definitions(${target} PRIVATE BACKEND="${backend}")
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME "${name}.${backend}"
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/modules/${folder}")
  set(plain_modules ${plain_modules} ${target} PARENT_SCOPE)
endfunction()

add_plain_module(wrong sim wrong modules/wrong.c)
add_plain_module(wrong cuda mock modules/wrong.c)
add_plain_module(backend cuda mock modules/mock.c)
target_compile_definitions(test-mock-backend-cuda PRIVATE PC_VERSION="${PROJECT_VERSION}")
add_plain_module(future sim future modules/future.c)

# One test program for each folder of the harness.
foreach(folder base case input ops verify result run property triage cli)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_executable(${folder}-tests ${sources} support.c)
  set_target_properties(${folder}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${folder}-tests PRIVATE primcheck_report "${PRIMCHECK_CRITERION}")
  target_compile_definitions(${folder}-tests PRIVATE PROGRAM="$<TARGET_FILE:primcheck>"
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" MODULES="${CMAKE_CURRENT_BINARY_DIR}/modules")
  if(folder MATCHES "run|triage|cli")
    add_dependencies(${folder}-tests primcheck ${plain_modules})
    if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
      set_target_properties(${folder}-tests PROPERTIES EXCLUDE_FROM_ALL ON)
      continue()
    endif()
  endif()
  add_test(NAME unit/${folder} COMMAND ${folder}-tests)
  set_tests_properties(unit/${folder} PROPERTIES LABELS unit PROCESSORS 2 FAIL_REGULAR_EXPRESSION "Tested: 0 "
    ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)
endforeach()

# Each op keeps its tests in its own folder.
file(GLOB op_tests CONFIGURE_DEPENDS ../ops/*/tests/*.c)
target_sources(ops-tests PRIVATE ${op_tests} property/sample.c)

add_subdirectory(fuzz)

# Tests that drive scripts and other tools.
file(GLOB scripted CONFIGURE_DEPENDS scripted/*.cmake)
foreach(file IN LISTS scripted)
  include("${file}")
endforeach()

foreach(suite smoke examples standard large)
  add_test(NAME golden/${suite} COMMAND primcheck golden check --suite ${suite})
  set_tests_properties(golden/${suite} PROPERTIES LABELS golden PROCESSORS 2)
endforeach()
set_tests_properties(golden/standard PROPERTIES LABELS "golden;slow")
set_tests_properties(golden/large PROPERTIES LABELS "golden;long" TIMEOUT 7200)

list(LENGTH PRIMCHECK_BUILT_BACKENDS backend_count)
if(backend_count EQUAL 3 AND PRIMCHECK_SUBJECTS STREQUAL "*" AND PRIMCHECK_HIP_PLATFORM STREQUAL "amd")
  add_test(NAME docs/support COMMAND "${PROJECT_SOURCE_DIR}/ci/support-table" --check $<TARGET_FILE:primcheck>)
  set_tests_properties(docs/support PROPERTIES LABELS docs)
endif()

primcheck_wants_subject(has_own own/level-scan)
if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS AND has_own)
  add_test(NAME long/schedules COMMAND primcheck run --backend sim --subject own/* --repeat 20 --out schedules)
  set_tests_properties(long/schedules PROPERTIES LABELS long TIMEOUT 7200 PROCESSORS 2
    FAIL_REGULAR_EXPRESSION "NOTE ")
endif()
