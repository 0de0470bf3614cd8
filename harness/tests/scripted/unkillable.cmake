# It waits half a minute for the worker, and a sanitizer must be the first library that is loaded.
add_plain_module(unkillable cuda unkillable modules/unkillable.c)
add_test(NAME scripts/unkillable COMMAND "${CMAKE_CURRENT_LIST_DIR}/unkillable.sh" $<TARGET_FILE:primcheck>
  "${CMAKE_CURRENT_BINARY_DIR}/modules/mock" $<TARGET_FILE:test-unkillable-unkillable-cuda>)
set_tests_properties(scripts/unkillable PROPERTIES LABELS "scripts;slow")
