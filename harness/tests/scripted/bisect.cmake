# The modules of triage/bisect.c and run/new_release.c, and the tests of the scripts that go with `bisect`.
foreach(backend sim cuda)
  add_plain_module(release ${backend} release modules/release.c)
  add_dependencies(triage-tests test-release-release-${backend})
  add_dependencies(run-tests test-release-release-${backend})
endforeach()

if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  foreach(name modules step rocprim)
    add_test(NAME bisect/${name} COMMAND "${CMAKE_CURRENT_LIST_DIR}/bisect-${name}.sh" $<TARGET_FILE:primcheck>)
    set_tests_properties(bisect/${name} PROPERTIES LABELS "scripts;slow")
  endforeach()
endif()
if(PRIMCHECK_SIM_HAS_PTX)
  add_test(NAME bisect/cccl COMMAND "${CMAKE_CURRENT_LIST_DIR}/bisect-cccl.sh" $<TARGET_FILE:primcheck>
    ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  set_tests_properties(bisect/cccl PROPERTIES LABELS "scripts;slow")
endif()
