if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  return()
endif()

# The quick test uses this build, so it needs the subjects that the tutorial names.
set(has_subjects TRUE)
foreach(subject own/level-scan own/lookback-scan faulty/level-scan-two-levels faulty/level-scan-one-barrier)
  primcheck_wants_subject(built ${subject})
  if(NOT built)
    set(has_subjects FALSE)
  endif()
endforeach()
if(has_subjects)
  add_test(NAME docs/tutorial COMMAND "${CMAKE_CURRENT_LIST_DIR}/tutorial.sh" --build "${PROJECT_BINARY_DIR}")
  set_tests_properties(docs/tutorial PROPERTIES LABELS docs TIMEOUT 300)
endif()

add_test(NAME docs/tutorial-from-clone COMMAND "${CMAKE_CURRENT_LIST_DIR}/tutorial.sh" --clone)
set_tests_properties(docs/tutorial-from-clone PROPERTIES LABELS "docs;slow" PROCESSORS 2 TIMEOUT 1800)
