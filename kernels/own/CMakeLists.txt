primcheck_subject_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
set(launching ${sources})
list(FILTER launching INCLUDE REGEX "/quicksort\\.cu$")
primcheck_add_module(NAME own BACKENDS sim cuda hip SOURCES ${sources} DEVICE_LAUNCH_SOURCES ${launching}
  SIM_FROM ${PRIMCHECK_SIM_FROM})

find_package(MPI QUIET COMPONENTS C)
add_subdirectory(mpi)
add_subdirectory(nvshmem)
