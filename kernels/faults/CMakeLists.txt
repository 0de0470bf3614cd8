# Each file in lists/ is named for a source in kernels/own/, and holds its faults. docs/kernels.md has the format.
set(own "${PROJECT_SOURCE_DIR}/kernels/own")
file(GLOB own_headers CONFIGURE_DEPENDS "${own}/*.h")
file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/lists/*.cmake")
set(sources "")

# A fault may well leave a variable unused.
set(each_options -Wno-unused)
string(COMPARE EQUAL "${PRIMCHECK_SIM_FROM}" ptx from_ptx)
if(from_ptx)
  set(each_options -w -DPC_SIM_WAVE_SIZE=32)
endif()

# Here a fault becomes a source and a test. plant.cmake reads the same lists for the substitutions.
function(fault short_name check)
  cmake_path(GET list STEM kernel)
  string(REPLACE "_" "-" name "${kernel}-${short_name}")
  primcheck_wants_subject(wanted "faulty/${name}")
  if(NOT wanted OR (from_ptx AND ARGV2 STREQUAL "WAVE64"))
    return()
  endif()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}/${kernel}.cu")
  add_custom_command(OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DOWN=${own}" "-DLIST=${list}" "-DFAULT=${short_name}" "-DNAME=${name}"
            "-DOUTPUT=${source}" -P "${CMAKE_CURRENT_SOURCE_DIR}/plant.cmake"
    DEPENDS "${own}/${kernel}.cu" ${own_headers} "${list}" plant.cmake
    COMMENT "Planting faulty/${name}" VERBATIM)
  set(options ${each_options})
  if(from_ptx AND kernel STREQUAL "quicksort")
    list(APPEND options -rdc=true)
  endif()
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "${options}")
  set(sources ${sources} "${source}" PARENT_SCOPE)

  # A list that sets `ranks` is for an op across so many.
  set(launcher "")
  if(ranks AND NOT MPI_C_FOUND)
    return()
  elseif(ranks)
    set(launcher "${PROJECT_SOURCE_DIR}/harness/tests/mpi/launch")
  endif()
  set(device 0)
  if(ARGV2 STREQUAL "WAVE64")
    set(device 1)
  endif()
  add_test(NAME "faulty/${name}"
    COMMAND "${CMAKE_COMMAND}" "-DPRIMCHECK=$<TARGET_FILE:primcheck>" "-DSUBJECT=faulty/${name}" "-DDEVICE=${device}"
            "-DLAUNCHER=${launcher}" "-DRANKS=${ranks}" "-DCHECK=${check}" "-DOUT=${CMAKE_CURRENT_BINARY_DIR}/results/${name}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/expect-caught.cmake")
  set_tests_properties("faulty/${name}" PROPERTIES LABELS faults)
endfunction()

if(PRIMCHECK_TESTS AND "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  find_package(MPI QUIET COMPONENTS C)
  foreach(list IN LISTS lists)
    set(ranks "")
    include("${list}")
  endforeach()
  add_subdirectory(tests)
endif()
primcheck_add_module(NAME faulty BACKENDS sim SOURCES ${sources} SIM_FROM ${PRIMCHECK_SIM_FROM})
