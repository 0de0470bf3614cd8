# primcheck as other projects and offline machines get it. The scripts work outside the checkout.
if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  return()
endif()

set(scripts "${CMAKE_CURRENT_LIST_DIR}/package")
set(archive "${CMAKE_CURRENT_BINARY_DIR}/package/primcheck.tar.gz")
add_test(NAME package/cpack WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
  COMMAND "${CMAKE_CPACK_COMMAND}" -G TGZ -B "${CMAKE_CURRENT_BINARY_DIR}/package" -D CPACK_PACKAGE_FILE_NAME=primcheck)
set_tests_properties(package/cpack PROPERTIES FIXTURES_SETUP package LABELS "package;slow")

set(tests guide plain-c keywords links)
if("hip" IN_LIST PRIMCHECK_BUILT_BACKENDS AND PRIMCHECK_HIP_PLATFORM STREQUAL "amd")
  list(APPEND tests rebuild)
endif()
if(PRIMCHECK_SIM_HAS_PTX)
  list(APPEND tests routes)
endif()
foreach(test IN LISTS tests)
  add_test(NAME package/${test} COMMAND "${scripts}/${test}" "${archive}")
  set_tests_properties(package/${test} PROPERTIES FIXTURES_REQUIRED package LABELS "package;slow")
endforeach()

add_test(NAME package/guide-from-git COMMAND "${scripts}/guide" --git "${PROJECT_SOURCE_DIR}")
set_tests_properties(package/guide-from-git PROPERTIES LABELS "package;slow" PROCESSORS 2)
