if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_test(NAME pipelines/last-good COMMAND "${CMAKE_CURRENT_LIST_DIR}/pipelines.sh" $<TARGET_FILE:primcheck>
    "${CMAKE_CURRENT_BINARY_DIR}/modules/release")
  add_test(NAME pipelines/conform COMMAND "${CMAKE_CURRENT_LIST_DIR}/pipelines-conform.sh" $<TARGET_FILE:primcheck>
    "${CMAKE_CURRENT_BINARY_DIR}/modules")
  set_tests_properties(pipelines/last-good pipelines/conform PROPERTIES LABELS scripts)
endif()
add_test(NAME pipelines/events COMMAND "${CMAKE_CURRENT_LIST_DIR}/pipelines-events" "${PROJECT_SOURCE_DIR}/ci")
add_test(NAME pipelines/slurm COMMAND "${CMAKE_CURRENT_LIST_DIR}/pipelines-slurm.sh" $<TARGET_FILE:primcheck>
  "${CMAKE_CURRENT_BINARY_DIR}/modules")
set_tests_properties(pipelines/events pipelines/slurm PROPERTIES LABELS scripts)
