# CTest reads this from share/primcheck/, in a build folder or in a bundle. It adds one test for each backend and
# subject, which runs the smoke suite.

get_filename_component(home "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(program "${home}/bin/primcheck")

function(add_smoke_test name backend)
  add_test("${name}" "${program}" run --backend ${backend} --out "primcheck-out/${name}" ${ARGN})
  set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 77 LABELS "smoke;${backend}")
  if(backend STREQUAL "sim")
    set_tests_properties("${name}" PROPERTIES PROCESSORS 2)
  elseif(gpus_are_shared)
    set_tests_properties("${name}" PROPERTIES RESOURCE_GROUPS "gpus:1")
  else()
    set_tests_properties("${name}" PROPERTIES RESOURCE_LOCK gpu)
  endif()
endfunction()

# With PRIMCHECK_REQUIRE_GPU=1 a missing device fails, but one maker's GPU is enough.
execute_process(COMMAND "${program}" list devices OUTPUT_VARIABLE devices ERROR_QUIET)

# Tests run side by side on GPUs of one model and architecture, each on its own. Otherwise each test must meet them all.
string(REGEX MATCHALL "(cuda|hip):[0-9]+ +[^,\n]*,[^,\n]*" gpus "${devices}")
list(TRANSFORM gpus REPLACE ":[0-9]+ +" " " OUTPUT_VARIABLE models)
list(REMOVE_DUPLICATES models)
list(LENGTH models model_count)
list(LENGTH gpus gpu_count)
if(model_count EQUAL 1 AND gpu_count GREATER 1)
  set(gpus_are_shared TRUE)
  list(TRANSFORM gpus REPLACE "^[a-z]+:([0-9]+).*" "{\"id\": \"\\1\"}")
  list(JOIN gpus ", " gpus)
  # --resource-spec-file takes the place of this one.
  execute_process(COMMAND pwd OUTPUT_VARIABLE here OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(CTEST_RESOURCE_SPEC_FILE "${here}/primcheck-out/gpus.json")
  file(WRITE "${CTEST_RESOURCE_SPEC_FILE}" "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"gpus\": [${gpus}]}]}")
endif()

# A GPU must not go unchecked for want of a module, but a build need not have sim.
file(GLOB sim_subjects "${home}/lib/primcheck/*-wave*.sim.so")
set(backends cuda hip)
if(sim_subjects)
  list(APPEND backends sim)
endif()

foreach(backend ${backends})
  execute_process(COMMAND "${program}" list subjects --backend ${backend}
    OUTPUT_VARIABLE listing RESULT_VARIABLE status ERROR_QUIET)
  string(REGEX REPLACE " [^\n]*\n" ";" subjects "${listing}")
  set(tests "")
  foreach(subject ${subjects})
    add_smoke_test("${backend}/${subject}" ${backend} --subject "${subject}")
    list(APPEND tests "${backend}/${subject}")
  endforeach()
  # A backend that is not built, or does not load, gets one test. That skips, or fails with the reason.
  if(NOT status EQUAL 0)
    add_smoke_test(${backend} ${backend})
    list(APPEND tests ${backend})
  endif()
  if(devices MATCHES "(cuda|hip):" AND NOT devices MATCHES "${backend}:")
    set_tests_properties(${tests} PROPERTIES ENVIRONMENT PRIMCHECK_REQUIRE_GPU=0)
  endif()
endforeach()
