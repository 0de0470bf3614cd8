# An installed package carries its own copy.
find_path(PRIMCHECK_RANDOM123 Random123/philox.h HINTS "${PROJECT_SOURCE_DIR}/third-party" REQUIRED)

primcheck_add_module(NAME backend BACKENDS cuda hip
  SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/backend.cu" "${CMAKE_CURRENT_SOURCE_DIR}/moats.cu" "${CMAKE_CURRENT_SOURCE_DIR}/timer.cu"
          "${PROJECT_SOURCE_DIR}/kernels/verify/verify.cu"
  INCLUDES "${PROJECT_SOURCE_DIR}/harness" "${PRIMCHECK_RANDOM123}" DEFINITIONS "PC_VERSION=\"${PROJECT_VERSION}\"")
