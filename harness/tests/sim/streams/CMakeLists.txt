set(routes source)
if(PRIMCHECK_SIM_HAS_PTX)
  list(APPEND routes ptx)
endif()
foreach(route IN LISTS routes)
  primcheck_add_subject(NAME streams-${route} BACKENDS sim SIM_FROM ${route} WAVE_SIZES 32 NO_TESTS
    SOURCES host_arrays.cu state.cu waits.cu)
  add_test(NAME sim/streams-from-${route} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/expect.sh" $<TARGET_FILE:primcheck>
    "$<TARGET_FILE_DIR:primcheck-streams-${route}-wave32-sim>" "${CMAKE_CURRENT_BINARY_DIR}/results-${route}")
  set_tests_properties(sim/streams-from-${route} PROPERTIES LABELS faults)
endforeach()
