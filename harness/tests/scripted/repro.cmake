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
    set_tests_properties(repro/${family} PROPERTIES LABELS "repro;slow"
      DISABLED "$<NOT:$<TARGET_EXISTS:${family}-${backend}>>")
  endif()
endfunction()

add_repro_test(cuda cub/select)
add_repro_test(cuda thrust/copy-if)
if(PRIMCHECK_HIP_PLATFORM STREQUAL "amd")
  add_repro_test(hip rocprim/select)
  add_repro_test(hip hipcub/unique)
  add_repro_test(hip rocthrust/copy-if)
endif()

# The first case is a known issue of the rocPRIM that Debian has.
primcheck_wants_subject(wanted rocprim/segmented-radix)
find_path(PRIMCHECK_SYSTEM_ROCPRIM rocprim/rocprim_version.hpp PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH)
if(wanted AND PRIMCHECK_SYSTEM_ROCPRIM AND NOT PRIMCHECK_ROCPRIM_DIR AND "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_executable(repro-loader triage/repro/on_sim.c)
  set_target_properties(repro-loader PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(repro-loader PRIVATE primcheck_c)
  add_test(NAME repro/on-sim COMMAND "${CMAKE_CURRENT_LIST_DIR}/repro-on-sim" $<TARGET_FILE:primcheck>
    $<TARGET_FILE:repro-loader> $<TARGET_FILE:backend-sim>
    rocprim/segmented-radix segsort:val=u32,n=2,input=extremes,bits=8-32
    rocprim/segmented-radix segsort:key=f32,n=3000,input=float-specials,order=desc,segments=gaps)
  set_tests_properties(repro/on-sim PROPERTIES LABELS repro)
endif()
