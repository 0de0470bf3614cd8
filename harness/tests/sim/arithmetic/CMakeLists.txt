file(GLOB formulas CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/harness/sim/ptx/arithmetic/*.c")
add_library(arithmetic-cases STATIC agreement.c cases.c ${formulas}
  "${PROJECT_SOURCE_DIR}/harness/sim/common/host_memory.c")
target_link_libraries(arithmetic-cases PUBLIC primcheck_c m)
target_include_directories(arithmetic-cases SYSTEM PRIVATE "${PRIMCHECK_XXHASH}")

add_executable(record-arithmetic kernel.c record.c)
primcheck_suit_older_glibc(record-arithmetic)
target_link_libraries(record-arithmetic PRIVATE arithmetic-cases ${CMAKE_DL_LIBS})

target_sources(sim-tests PRIVATE formulas.c compilers.c)
target_link_libraries(sim-tests PRIVATE arithmetic-cases)

function(add_arithmetic_module compiler)
  primcheck_add_subject(NAME ${compiler}-arithmetic BACKENDS sim WAVE_SIZES 32 NO_TESTS SOURCES kernels.cu ${ARGN})
  set(module primcheck-${compiler}-arithmetic-wave32-sim)
  string(TOUPPER ${compiler} name)
  target_compile_definitions(sim-tests PRIVATE ${name}_ARITHMETIC_MODULE="$<TARGET_FILE:${module}>")
  add_dependencies(sim-tests ${module})
endfunction()

add_arithmetic_module(gcc SIM_FROM source)
if(PRIMCHECK_SIM_CLANG)
  add_arithmetic_module(clang SIM_FROM source DEFINITIONS PC_SIM_WITH_CLANG)
endif()
if(PRIMCHECK_SIM_HAS_PTX)
  add_arithmetic_module(nvcc SIM_FROM ptx)
endif()
