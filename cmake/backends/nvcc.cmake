# Enables the language CUDA if there is an nvcc, for the cuda backend and for sim's modules of PTX.
include(CheckLanguage)
# The check takes the host compiler only from the environment, and then overwrites the variable.
if(CMAKE_CUDA_HOST_COMPILER AND NOT DEFINED ENV{CUDAHOSTCXX})
  set(ENV{CUDAHOSTCXX} "${CMAKE_CUDA_HOST_COMPILER}")
endif()
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

if(DEFINED CMAKE_CUDA_ARCHITECTURES OR DEFINED ENV{CUDAARCHS})
  enable_language(CUDA)
elseif(CMAKE_SOURCE_DIR STREQUAL PRIMCHECK_SOURCE_DIR)
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "CUDA architectures")
  enable_language(CUDA)
else()
  # Another project's cache gets nvcc's default, as it would without us. Modules are for the GPUs present.
  enable_language(CUDA)
  set(PRIMCHECK_NVCC_DEFAULT "${CMAKE_CUDA_ARCHITECTURES}" CACHE INTERNAL "")
endif()

set(PRIMCHECK_NVCC_FLAGS -std=c++17 --expt-relaxed-constexpr --extended-lambda -Xcompiler=-Wall,-Wextra)
if(PRIMCHECK_WERROR)
  list(APPEND PRIMCHECK_NVCC_FLAGS -Werror=all-warnings)
endif()
