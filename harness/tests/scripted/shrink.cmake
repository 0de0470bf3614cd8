add_plain_module(shrinkable sim shrinkable modules/shrinkable.c)
add_dependencies(triage-tests test-shrinkable-shrinkable-sim)

# A few of the planted faults, against a sweep. ci/benchmark-shrink takes them all.
foreach(fault bitonic-last-merge-missing block-radix-shared-length-256k-plus-1 lookback-scan-no-release
              unique-head-at-every-block)
  primcheck_wants_subject(wanted "faulty/${fault}")
  if(wanted AND "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
    add_test(NAME "shrink/${fault}"
      COMMAND "${PROJECT_SOURCE_DIR}/ci/benchmark-shrink" $<TARGET_FILE:primcheck> "faulty/${fault}")
    set_tests_properties("shrink/${fault}" PROPERTIES LABELS faults PROCESSORS 2)
  endif()
endforeach()
