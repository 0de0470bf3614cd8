add_test(NAME reports/page COMMAND "${CMAKE_CURRENT_LIST_DIR}/page.sh" $<TARGET_FILE:primcheck>)
set_tests_properties(reports/page PROPERTIES LABELS "scripts;slow")
