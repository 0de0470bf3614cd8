if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_test(NAME pipelines/last-good COMMAND "${CMAKE_CURRENT_LIST_DIR}/pipelines.sh" $<TARGET_FILE:primcheck>
    "${CMAKE_CURRENT_BINARY_DIR}/modules/release")
  set_tests_properties(pipelines/last-good PROPERTIES LABELS scripts)
endif()
