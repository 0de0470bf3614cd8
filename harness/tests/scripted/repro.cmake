foreach(backend sim cuda)
  add_plain_module(impostor ${backend} impostor triage/repro/impostor.c)
  add_dependencies(triage-tests test-impostor-impostor-${backend})
endforeach()

# One reproducer for each library, through its vendor's compiler. ci/check-repros alone builds them all.
function(add_repro_test backend subject)
  primcheck_wants_subject(wanted ${subject})
  string(REGEX REPLACE "/.*" "" family ${subject})
  if(wanted AND backend IN_LIST PRIMCHECK_BUILT_BACKENDS)
    add_test(NAME repro/${family} COMMAND "${PROJECT_SOURCE_DIR}/ci/check-repros" --build-only --backend ${backend}
      --subject ${subject} $<TARGET_FILE:primcheck>)
    set_tests_properties(repro/${family} PROPERTIES LABELS "repro;slow")
  endif()
endfunction()

add_repro_test(cuda cub/select)
add_repro_test(cuda thrust/copy-if)
if(PRIMCHECK_HIP_PLATFORM STREQUAL "amd")
  add_repro_test(hip rocprim/select)
endif()
