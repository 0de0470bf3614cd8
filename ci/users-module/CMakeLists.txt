# The project in which ci/build-modules builds a user's SOURCES, with HEADERS and FLAGS, as their own project would.
cmake_minimum_required(VERSION 3.25)
project(users-module LANGUAGES C CXX)

find_program(PRIMCHECK_CCACHE ccache)
if(PRIMCHECK_CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER "${PRIMCHECK_CCACHE}")
endif()
# Without the setting, the subject's own default holds.
list(TRANSFORM PRIMCHECK_SIM_FROM PREPEND "SIM_FROM;" OUTPUT_VARIABLE route)
add_subdirectory(../.. primcheck)
include(../../kernels/vendor/headers.cmake)

set(includes "")
if(HEADERS)
  primcheck_cccl_includes(includes "${HEADERS}")
  if(NOT includes)
    foreach(library hipcub rocthrust rocprim)
      primcheck_rocm_includes(folders ${library} "${HEADERS}")
      list(APPEND includes ${folders})
    endforeach()
  endif()
  if(NOT includes)
    set(includes "${HEADERS}" "${HEADERS}/include")
  endif()
endif()

# A source may have a PC_MODULE of its own. The build's comes first, and names the real compiler and flags.
add_link_options("$<HOST_LINK:LINKER:--allow-multiple-definition>")
# Only the subject's folder gets the flags, and primcheck's own code does not.
if(PRIMCHECK_BACKENDS STREQUAL "sim")
  string(APPEND CMAKE_C_FLAGS " ${FLAGS}")
  string(APPEND CMAKE_CXX_FLAGS " ${FLAGS}")
  separate_arguments(nvcc_flags UNIX_COMMAND "${FLAGS}")
endif()
set(separable "")
if(CMAKE_CUDA_SEPARABLE_COMPILATION)
  set(separable SEPARABLE_COMPILATION)
endif()
primcheck_add_subject(NAME subject BACKENDS ${PRIMCHECK_BACKENDS} SOURCES ${SOURCES} INCLUDES ${includes}
  CUDA_OPTIONS ${nvcc_flags} ${separable} ${route} NO_TESTS)

# The modules alone, without the program and the backends.
add_custom_target(modules)
foreach(variant wave32-sim wave64-sim cuda hip)
  if(TARGET primcheck-subject-${variant})
    add_dependencies(modules primcheck-subject-${variant})
  endif()
endforeach()
