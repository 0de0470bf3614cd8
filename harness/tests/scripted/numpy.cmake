add_test(NAME references/numpy COMMAND "${CMAKE_CURRENT_LIST_DIR}/numpy-answers" $<TARGET_FILE:primcheck>)
set_tests_properties(references/numpy PROPERTIES LABELS golden PROCESSORS 2)
