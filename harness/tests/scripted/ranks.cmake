# The modules of run/shards.c, cli/bench.c and mpi/, and the tests that need a launcher.
if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  return()
endif()
add_plain_module(ranks sim ranks modules/ranks.c)
add_plain_module(ranks cuda ranks modules/ranks.c)
add_plain_module(backend sim sick modules/sick.c)
target_compile_definitions(test-sick-backend-sim PRIVATE SIM="${PRIMCHECK_MODULE_DIR}/backend.sim.so")
add_dependencies(run-tests test-ranks-ranks-sim test-ranks-ranks-cuda test-sick-backend-sim)
add_dependencies(cli-tests test-ranks-ranks-sim)
if(NOT MPI_C_FOUND)
  return()
endif()

set(launch "${CMAKE_CURRENT_SOURCE_DIR}/mpi/launch")
add_executable(mpi-tests mpi/coordinator.c mpi/launchers.c mpi/collective.c support.c)
set_target_properties(mpi-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(mpi-tests PRIVATE primcheck_report "${PRIMCHECK_CRITERION}")
target_compile_definitions(mpi-tests PRIVATE PROGRAM="$<TARGET_FILE:primcheck>" LAUNCH="${launch} "
  MODULES="${CMAKE_CURRENT_BINARY_DIR}/modules")
add_dependencies(mpi-tests run-tests network-mpi)
add_test(NAME unit/mpi COMMAND mpi-tests --jobs 1)
set_tests_properties(unit/mpi PROPERTIES LABELS "unit;mpi" PROCESSORS 2 FAIL_REGULAR_EXPRESSION "Tested: 0 ")

primcheck_wants_subject(has_bucket own/bucket)
primcheck_wants_subject(has_bucket_mpi own/bucket-mpi)
if(has_bucket AND has_bucket_mpi)
  foreach(ranks 1 2 3 8)
    add_test(NAME mpi/bucketsort-${ranks} COMMAND "${launch}" ${ranks} $<TARGET_FILE:primcheck> run --backend sim
      --subject own/bucket --subject own/bucket-mpi --out bucketsort-${ranks}
      --suite smoke --case bucketsort:n=2^16,input=nas-is,keybits=11)
    set_tests_properties(mpi/bucketsort-${ranks} PROPERTIES LABELS mpi PROCESSORS 2 FAIL_REGULAR_EXPRESSION "NOTE ")
  endforeach()
endif()
