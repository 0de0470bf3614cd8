# Modules that link MPI lie in a folder of their own, which is read only under a launcher.
primcheck_subject_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
if(NOT MPI_C_FOUND)
  set(sources "")
endif()
primcheck_add_module(NAME own-mpi BACKENDS sim cuda hip SOURCES ${sources} DESTINATION "${PRIMCHECK_MODULE_DIR}/mpi"
  INCLUDES ${MPI_C_INCLUDE_DIRS} DEFINITIONS OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX SIM_FROM ${PRIMCHECK_SIM_FROM})
foreach(target own-mpi-cuda own-mpi-hip own-mpi-wave32-sim own-mpi-wave64-sim)
  if(TARGET ${target})
    target_link_libraries(${target} PRIVATE ${MPI_C_LIBRARIES})
  endif()
endforeach()
