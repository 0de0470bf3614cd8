# Sanitizers and coverage change no call between files, so any build will do.
add_test(NAME lint/calls COMMAND "${PROJECT_SOURCE_DIR}/ci/lint-calls" "${PROJECT_BINARY_DIR}")
set_tests_properties(lint/calls PROPERTIES LABELS lint)
