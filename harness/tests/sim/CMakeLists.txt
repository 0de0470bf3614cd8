set(kernels amd.cu language.cu memory.cu race.cu runtime.cu signal.cu wave.cu)
list(TRANSFORM kernels PREPEND kernels/)
primcheck_add_module(NAME sim-subjects BACKENDS sim DESTINATION "${CMAKE_CURRENT_BINARY_DIR}" SOURCES plain.c ${kernels})

primcheck_add_subject(NAME ordinary-subjects BACKENDS sim SIM_FROM source WAVE_SIZES 32 NO_TESTS
  SOURCES kernels/ordinary_device.cu kernels/ordinary_launch.cu)
primcheck_add_subject(NAME rocm-7-subjects BACKENDS sim WAVE_SIZES 32 NO_TESTS
  SOURCES kernels/rocm_7.hip DEFINITIONS PC_SIM_AS_HIP PC_SIM_HIP_VERSION=702)

# Whole subjects, written as other projects write them.
primcheck_add_subject(NAME ordinary/argsort SOURCES ordinary/argsort.cu SIM_OPTIONS -mtls-dialect=gnu2)
primcheck_add_subject(NAME ordinary/compact SOURCES ordinary/compact.cu ordinary/compact_subject.c)
primcheck_add_subject(NAME ordinary/heads BACKENDS sim SOURCES ordinary/heads.hip DEFINITIONS THREADS=128)

add_custom_command(TARGET sim-subjects-wave32-sim POST_BUILD
  COMMAND "${CMAKE_OBJCOPY}" --strip-all "$<TARGET_FILE:sim-subjects-wave32-sim>"
          "$<TARGET_FILE:sim-subjects-wave32-sim>.stripped" VERBATIM)

find_library(PRIMCHECK_CRITERION criterion REQUIRED)
add_executable(sim-tests backend.c checks.c fixture.c function.c ../../sim/detect/function.c ordinary.c rewrite.c)
set_target_properties(sim-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(sim-tests PRIVATE primcheck_rewrite "${PRIMCHECK_CRITERION}")
target_compile_definitions(sim-tests PRIVATE
  SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" BACKEND_MODULE="$<TARGET_FILE:backend-sim>"
  WAVE32_MODULE="$<TARGET_FILE:sim-subjects-wave32-sim>" WAVE64_MODULE="$<TARGET_FILE:sim-subjects-wave64-sim>"
  ROCM_7_MODULE="$<TARGET_FILE:primcheck-rocm-7-subjects-wave32-sim>"
  ORDINARY_MODULE="$<TARGET_FILE:primcheck-ordinary-subjects-wave32-sim>" TRANSLATOR="$<TARGET_FILE:primcheck-sim-translate>")
add_dependencies(sim-tests backend-sim sim-subjects-wave32-sim sim-subjects-wave64-sim
  primcheck-ordinary-subjects-wave32-sim primcheck-rocm-7-subjects-wave32-sim)

if(PRIMCHECK_SIM_HAS_PTX)
  # The checks must find the same in nvcc's PTX as in g++'s code.
  set(cuda_kernels ${kernels} kernels/ordinary_device.cu kernels/ordinary_launch.cu)
  list(REMOVE_ITEM cuda_kernels kernels/amd.cu)
  primcheck_add_subject(NAME ptx-subjects BACKENDS sim SIM_FROM ptx WAVE_SIZES 32 SEPARABLE_COMPILATION NO_TESTS
    SOURCES kernels/ptx_control.cu kernels/ptx_copies.cu kernels/ptx_lanes.cu kernels/ptx_memory.cu kernels/stand_in.cu
            ${cuda_kernels} CUDA_OPTIONS -w)
  target_sources(sim-tests PRIVATE nvcc.c ptx.c)
  target_compile_definitions(sim-tests PRIVATE PTX_MODULE="$<TARGET_FILE:primcheck-ptx-subjects-wave32-sim>")
  add_dependencies(sim-tests primcheck-ptx-subjects-wave32-sim)
endif()

if(PRIMCHECK_SIM_CLANG)
  # The checks must find the same in clang's code as in g++'s.
  primcheck_add_subject(NAME clang-subjects BACKENDS sim WAVE_SIZES 64 NO_TESTS
    SOURCES ${kernels} DEFINITIONS PC_SIM_WITH_CLANG PC_SIM_HIP_VERSION=502)
  target_compile_definitions(sim-tests PRIVATE CLANG_MODULE="$<TARGET_FILE:primcheck-clang-subjects-wave64-sim>")
  add_dependencies(sim-tests primcheck-clang-subjects-wave64-sim)

  find_path(user_rocprim rocprim/rocprim_version.hpp HINTS "${PRIMCHECK_ROCPRIM_DIR}" "${PRIMCHECK_ROCM_DIR}"
    $ENV{ROCM_PATH} /opt/rocm PATH_SUFFIXES include NO_CACHE)
  if(user_rocprim)
    primcheck_add_subject(NAME ordinary/block-scan BACKENDS sim SOURCES ordinary/block_scan.hip
      INCLUDES "${user_rocprim}" ARGUMENTS --subject ordinary/block-scan)
    add_test(NAME sim/ordinary/block-scan-no-barrier COMMAND primcheck run --backend sim --out block-scan-no-barrier
      --modules "$<TARGET_FILE_DIR:primcheck-ordinary-block-scan-wave64-sim>" --subject ordinary/block-scan-no-barrier
      --case scan:n=384)
    set_tests_properties(sim/ordinary/block-scan-no-barrier PROPERTIES LABELS faults
      PASS_REGULAR_EXPRESSION "race: unordered accesses to byte [0-9]+ of shared variable storage.*block_exchange.hpp")
  endif()
endif()

add_subdirectory(arithmetic)
add_subdirectory(streams)
if(PRIMCHECK_SIM_HAS_PTX)
  add_subdirectory(toolkit)
endif()

add_test(NAME unit/sim COMMAND sim-tests)
set_tests_properties(unit/sim PROPERTIES
  LABELS unit FAIL_REGULAR_EXPRESSION "Tested: 0 " ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)

add_test(NAME sim/rocm-7-refuses-narrow-masks COMMAND "${CMAKE_CXX_COMPILER}" -std=gnu++17 -fsyntax-only
  -DPC_SIM_AS_HIP -DPC_SIM_HIP_VERSION=702 -DPC_SIM_WAVE_SIZE=32 "-I${PRIMCHECK_SIM_INCLUDE}"
  -x c++ "${CMAKE_CURRENT_SOURCE_DIR}/kernels/narrow_mask.hip")
set_tests_properties(sim/rocm-7-refuses-narrow-masks PROPERTIES
  LABELS unit PASS_REGULAR_EXPRESSION "failed: ROCm 7 takes only masks of 64 bits")

add_subdirectory(rules)
