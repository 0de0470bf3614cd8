if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_test(NAME docs/manual COMMAND "${CMAKE_CURRENT_LIST_DIR}/manual.sh" $<TARGET_FILE:primcheck>
    "${PROJECT_BINARY_DIR}/share/man/man1/primcheck.1" "${CMAKE_CURRENT_BINARY_DIR}/modules/wrong")
  set_tests_properties(docs/manual PROPERTIES LABELS docs)
endif()
