cmake_minimum_required(VERSION 3.25)
project(primcheck VERSION 0.1.0 LANGUAGES C CXX)

set(PRIMCHECK_BACKENDS "auto" CACHE STRING "Backends to build: auto (all with a toolchain), or a list of sim, cuda, hip")
set(PRIMCHECK_SUBJECTS "*" CACHE STRING "Subjects to build: a list of names, in which * matches anything")
option(PRIMCHECK_TESTS "Build the harness's own tests, which need Criterion" ON)
option(PRIMCHECK_WERROR "Treat warnings as errors" OFF)
option(PRIMCHECK_SANITIZE "Build the harness with ASan and UBSan" OFF)
option(PRIMCHECK_COVERAGE "Count the lines that run in the harness and, on sim, in the kernels" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_program(PRIMCHECK_CCACHE ccache)
if(PRIMCHECK_CCACHE)
  foreach(language C CXX CUDA)
    set(CMAKE_${language}_COMPILER_LAUNCHER "${PRIMCHECK_CCACHE}")
  endforeach()
endif()

enable_testing()
include(cmake/Warnings.cmake)
include(cmake/Modules.cmake)

add_subdirectory(harness)
add_subdirectory(kernels)
