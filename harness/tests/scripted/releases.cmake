foreach(part Fetching Asking Installed)
  if(part STREQUAL "Fetching" OR "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
    string(TOLOWER "releases/${part}" name)
    add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_LIST_DIR}/releases-tests" ${part})
    set_tests_properties(${name} PROPERTIES LABELS "scripts;slow"
      ENVIRONMENT "PRIMCHECK=$<TARGET_FILE:primcheck>;CC=${CMAKE_C_COMPILER};PYTHONDONTWRITEBYTECODE=1")
  endif()
endforeach()
set_tests_properties(releases/fetching PROPERTIES LABELS scripts)
