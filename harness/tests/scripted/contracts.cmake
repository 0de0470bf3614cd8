# The modules of run/contracts.c.
add_plain_module(contracts sim contracts modules/contracts.c)
add_dependencies(run-tests test-contracts-contracts-sim)
if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  primcheck_add_subject(NAME heavy/kernel BACKENDS sim SIM_FROM source WAVE_SIZES 32
    SOURCES modules/heavy_kernel.cu NO_TESTS)
  target_compile_definitions(run-tests PRIVATE HEAVY_KERNEL="$<TARGET_FILE_DIR:primcheck-heavy-kernel-wave32-sim>")
  add_dependencies(run-tests primcheck-heavy-kernel)
endif()
