# An installed package carries its own copy.
find_path(PRIMCHECK_RANDOM123 Random123/philox.h HINTS "${PROJECT_SOURCE_DIR}/third-party" REQUIRED)

# verify.cu makes kernels of the steps of every op that has any.
file(GLOB op_steps CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/harness" "${PROJECT_SOURCE_DIR}/harness/ops/*/steps.h")
list(TRANSFORM op_steps REPLACE ".+" "#include \"\\0\"\n")
list(JOIN op_steps "" op_steps)
file(CONFIGURE OUTPUT generated/op_steps.h CONTENT "@op_steps@" @ONLY)

primcheck_add_module(NAME backend BACKENDS cuda hip
  SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/backend.cu" "${CMAKE_CURRENT_SOURCE_DIR}/moats.cu" "${CMAKE_CURRENT_SOURCE_DIR}/timer.cu"
          "${CMAKE_CURRENT_SOURCE_DIR}/ptx.cu" "${CMAKE_CURRENT_SOURCE_DIR}/identity.c"
          "${PROJECT_SOURCE_DIR}/kernels/verify/verify.cu"
  INCLUDES "${PROJECT_SOURCE_DIR}/harness" "${CMAKE_CURRENT_BINARY_DIR}/generated" "${PRIMCHECK_RANDOM123}"
  DEFINITIONS "PC_VERSION=\"${PROJECT_VERSION}\"")
