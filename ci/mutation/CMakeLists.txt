# The project in which ci/mutate builds for cuda. Each of the SOURCES gives a module, in `module` beside it.
cmake_minimum_required(VERSION 3.25)
project(mutants LANGUAGES C CXX)

set(PRIMCHECK_BACKENDS cuda)
include(../../cmake/Modules.cmake)
include(../../cmake/Selection.cmake)

foreach(source IN LISTS SOURCES)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME PRIMCHECK_TARGET_PREFIX)
  file(STRINGS "${source}" launches REGEX "portable/device_launch\\.h")
  set(launching "")
  if(launches)
    set(launching "${source}")
  endif()
  primcheck_add_module(NAME own BACKENDS cuda SOURCES "${source}" DEVICE_LAUNCH_SOURCES ${launching}
    DESTINATION "${folder}/module")
endforeach()
