# Our own kernels on sim with a GPU's tiles, so that the detectors see the shapes that GPUs run.
if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  return()
endif()

set(folder "${CMAKE_CURRENT_BINARY_DIR}/gpu-tuning")
add_test(NAME gpu-tuning/build COMMAND "${CMAKE_CTEST_COMMAND}" --build-and-test "${PROJECT_SOURCE_DIR}" "${folder}"
  --build-generator "${CMAKE_GENERATOR}" --build-noclean --build-options -DPRIMCHECK_HARNESS=OFF
  -DPRIMCHECK_BACKENDS=sim "-DPRIMCHECK_SUBJECTS=own/*" -DPRIMCHECK_WERROR=${PRIMCHECK_WERROR}
  "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" -DCMAKE_CXX_FLAGS=-DPC_SIM_GPU_TUNING)
set_tests_properties(gpu-tuning/build PROPERTIES FIXTURES_SETUP gpu-tuning LABELS slow PROCESSORS 2)

set(run primcheck run --backend sim --modules "${folder}/lib/primcheck")
add_test(NAME gpu-tuning/smoke COMMAND ${run} --out "${folder}/smoke")
# With sim's own tuning the subject declines so many keys, and the run exits with 3.
add_test(NAME gpu-tuning/in-effect COMMAND ${run} --out "${folder}/in-effect" --subject own/rank-argsort
  --case sort:n=200,val=index64)
set_tests_properties(gpu-tuning/smoke gpu-tuning/in-effect PROPERTIES FIXTURES_REQUIRED gpu-tuning LABELS slow
  PROCESSORS 2)
