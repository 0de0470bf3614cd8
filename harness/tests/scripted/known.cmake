# The modules of run/known_issues.c and run/findings.c.
if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_plain_module(listed sim listed modules/listed.c)
  add_plain_module(listed cuda listed modules/listed.c)
  primcheck_add_subject(NAME listed/kernel BACKENDS sim SIM_FROM source
    SOURCES modules/listed_kernel.cu NO_TESTS)
  primcheck_add_subject(NAME several/kernel BACKENDS sim SIM_FROM source WAVE_SIZES 32
    SOURCES modules/several_faults.cu NO_TESTS)
  target_compile_definitions(run-tests PRIVATE
    SEVERAL_FAULTS="$<TARGET_FILE_DIR:primcheck-several-kernel-wave32-sim>"
    LISTED_KERNEL="$<TARGET_FILE_DIR:primcheck-listed-kernel-wave32-sim>")
  add_dependencies(run-tests test-listed-listed-sim test-listed-listed-cuda primcheck-listed-kernel
    primcheck-several-kernel)
  if(PRIMCHECK_SIM_HAS_PTX)
    primcheck_add_subject(NAME several/ptx BACKENDS sim SIM_FROM ptx SOURCES modules/several_faults.cu NO_TESTS)
    target_compile_definitions(run-tests PRIVATE SEVERAL_PTX="$<TARGET_FILE_DIR:primcheck-several-ptx-wave32-sim>")
    add_dependencies(run-tests primcheck-several-ptx)
  endif()
endif()

# Those of triage/draft.c.
if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_plain_module(planted sim planted modules/planted.c)
  target_compile_definitions(triage-tests PRIVATE
    SEVERAL_FAULTS="$<TARGET_FILE_DIR:primcheck-several-kernel-wave32-sim>")
  add_dependencies(triage-tests test-planted-planted-sim test-listed-listed-cuda primcheck-several-kernel)
endif()
