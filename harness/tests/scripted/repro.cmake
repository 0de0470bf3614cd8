foreach(backend sim cuda)
  add_plain_module(impostor ${backend} impostor triage/repro/impostor.c)
  add_dependencies(triage-tests test-impostor-impostor-${backend})
endforeach()

# The reproducers of one subject of each library, through its vendor's compiler.
set(repro_headers "")
foreach(root IN ITEMS ${PRIMCHECK_CCCL_DIR} ${PRIMCHECK_ROCM_DIR})
  list(APPEND repro_headers --headers "${root}")
endforeach()

function(add_repro_test backend subject)
  primcheck_wants_subject(wanted ${subject})
  string(REGEX REPLACE "/.*" "" family ${subject})
  if(wanted AND backend IN_LIST PRIMCHECK_BUILT_BACKENDS)
    add_test(NAME repro/${family} COMMAND "${PROJECT_SOURCE_DIR}/ci/check-repros" --build-only --backend ${backend}
      --subject ${subject} --cases 1 ${repro_headers} $<TARGET_FILE:primcheck>)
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

if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  return()
endif()

# With these two, ci/check-repros runs a program on sim.
add_executable(repro-loader triage/repro/on_sim.c)
set_target_properties(repro-loader PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(repro-loader PRIVATE primcheck_run)
target_link_options(repro-loader PRIVATE LINKER:--export-dynamic-symbol=_Exit)
if(PRIMCHECK_SIM_HAS_PTX)
  if(NOT TARGET primcheck_stand_in)
    primcheck_add_stand_in_runtime()
  endif()
  string(REPLACE a "" number ${PRIMCHECK_SIM_CUDA_ARCHITECTURE})
  file(CONFIGURE OUTPUT repro-architecture.c CONTENT "const unsigned pc_stand_in_architecture = @number@;\n" @ONLY)
  add_library(repro-runtime STATIC "${CMAKE_CURRENT_BINARY_DIR}/repro-architecture.c" $<TARGET_OBJECTS:primcheck_stand_in>)
  set_target_properties(repro-runtime PROPERTIES POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
endif()

# Every subject that the build has for sim. A checkout of rocPRIM has no version header that a program could find.
foreach(family cub thrust rocprim hipcub rocthrust)
  set(cases 1)
  if(family MATCHES "^(cub|thrust)$")
    set(cases 2)
  endif()
  if(cases EQUAL 2 OR NOT PRIMCHECK_ROCPRIM_DIR)
    add_test(NAME repro/${family}-on-sim COMMAND "${PROJECT_SOURCE_DIR}/ci/check-repros" --backend sim
      --subject "${family}/*" --cases ${cases} ${repro_headers} $<TARGET_FILE:primcheck>)
    set_tests_properties(repro/${family}-on-sim PROPERTIES LABELS "repro;slow" PROCESSORS 2 TIMEOUT 7200
      DISABLED "$<NOT:$<TARGET_EXISTS:${family}-wave32-sim>>")
  endif()
endforeach()
