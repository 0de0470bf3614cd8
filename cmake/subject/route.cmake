# Chooses the wave sizes on sim, and sets `from_ptx` to whether waves of 32 get their module from nvcc's PTX.

# CUDA source may take 32 lanes for granted. AMD's GPUs come in both sizes.
if("hip" IN_LIST subject_BACKENDS)
  list(APPEND runtimes hip)
endif()
if(subject_WAVE_SIZES)
  set(PRIMCHECK_WAVE_SIZES ${subject_WAVE_SIZES})
  list(REMOVE_DUPLICATES PRIMCHECK_WAVE_SIZES)
elseif(NOT "hip" IN_LIST runtimes)
  set(PRIMCHECK_WAVE_SIZES 32)
endif()

# Kernels stand in .cpp files too.
set(device_sources ${subject_SOURCES})
list(FILTER device_sources EXCLUDE REGEX "\\.c$")

set(from_ptx FALSE)
if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS OR subject_SIM_FROM STREQUAL "source")
  return()
elseif(subject_SIM_FROM)
  if(NOT 32 IN_LIST PRIMCHECK_WAVE_SIZES OR NOT device_sources)
    message(FATAL_ERROR "primcheck_add_subject: SIM_FROM ptx is for CUDA source with waves of 32, which ${subject_NAME} lacks")
  endif()
# SIM_OPTIONS and these definitions are written for the other route.
elseif(NOT 32 IN_LIST PRIMCHECK_WAVE_SIZES OR NOT device_sources OR NOT "cuda" IN_LIST runtimes
       OR subject_SOURCES MATCHES "\\.hip(;|$)" OR subject_SIM_OPTIONS OR subject_DEFINITIONS MATCHES "PC_SIM_(AS_HIP|WITH_CLANG)")
  return()
endif()

# The project's architectures are for GPUs, and this nvcc need not know them.
if(CMAKE_CUDA_ARCHITECTURES AND NOT "cuda" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  set(CMAKE_CUDA_ARCHITECTURES 90)
endif()
include(../backends/sim-ptx.cmake)
set(from_ptx ${PRIMCHECK_SIM_HAS_PTX})
if(subject_SIM_FROM AND NOT from_ptx)
  message(FATAL_ERROR "primcheck_add_subject: ${subject_NAME} has SIM_FROM ptx, which needs nvcc 12 or later, and CMake "
    "found none. Put one on the PATH, or name it in CMAKE_CUDA_COMPILER.")
endif()
if(subject_DEFINITIONS MATCHES "PC_SIM_CUDA_ARCH=([0-9]+)0")
  set(PRIMCHECK_SIM_CUDA_ARCHITECTURE ${CMAKE_MATCH_1})
endif()
