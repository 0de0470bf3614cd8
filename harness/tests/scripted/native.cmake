if("cuda" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_test(NAME scripts/native COMMAND "${CMAKE_CURRENT_LIST_DIR}/native.sh" $<TARGET_FILE:primcheck>
    "${CMAKE_CUDA_COMPILER}")
  set_tests_properties(scripts/native PROPERTIES LABELS "scripts;slow")
endif()
