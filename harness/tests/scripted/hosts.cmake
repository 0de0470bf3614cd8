# Other machines than the one that builds. The stage `hosts` of ci/test has more.
if(TARGET primcheck_older_glibc)
  add_test(NAME hosts/glibc COMMAND "${CMAKE_CURRENT_LIST_DIR}/hosts-glibc.sh" $<TARGET_FILE:primcheck>
    "${CMAKE_C_COMPILER}")
  set_tests_properties(hosts/glibc PROPERTIES LABELS scripts)
endif()
add_test(NAME hosts/rocm COMMAND "${CMAKE_CURRENT_LIST_DIR}/hosts-rocm.sh" $<TARGET_FILE:primcheck>
  "${CMAKE_CURRENT_BINARY_DIR}/modules" "${CMAKE_C_COMPILER}")
add_test(NAME hosts/native-hip COMMAND "${CMAKE_CURRENT_LIST_DIR}/hosts-native-hip.sh" $<TARGET_FILE:primcheck>)
set_tests_properties(hosts/rocm hosts/native-hip PROPERTIES LABELS scripts)

if("cuda" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_test(NAME hosts/native COMMAND "${CMAKE_CURRENT_LIST_DIR}/hosts-native.sh" $<TARGET_FILE:primcheck>
    "${CMAKE_CUDA_COMPILER}")
  set_tests_properties(hosts/native PROPERTIES LABELS "scripts;slow")
endif()
