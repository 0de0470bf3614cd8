add_test(NAME scripts/mutate COMMAND "${CMAKE_CURRENT_LIST_DIR}/mutate-tests")
set_tests_properties(scripts/mutate PROPERTIES LABELS scripts
  ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/ci;PYTHONDONTWRITEBYTECODE=1;PRIMCHECK=$<TARGET_FILE:primcheck>")
