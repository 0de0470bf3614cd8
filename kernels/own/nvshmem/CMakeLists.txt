set(PRIMCHECK_NVSHMEM_DIR "$ENV{NVSHMEM_HOME}" CACHE PATH "NVSHMEM's folder, with include/ and lib/. Empty for none")

primcheck_subject_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
if(NOT PRIMCHECK_NVSHMEM_DIR)
  set(sources "")
elseif(NOT EXISTS "${PRIMCHECK_NVSHMEM_DIR}/lib/libnvshmem_device.a")
  message(FATAL_ERROR "PRIMCHECK_NVSHMEM_DIR is '${PRIMCHECK_NVSHMEM_DIR}', which has no lib/libnvshmem_device.a")
elseif(NOT MPI_C_FOUND)
  message(FATAL_ERROR "PRIMCHECK_NVSHMEM_DIR is set, but NVSHMEM is started through MPI, which was not found")
endif()
primcheck_add_module(NAME own-nvshmem BACKENDS cuda SOURCES ${sources} DEVICE_LAUNCH_SOURCES ${sources}
  DESTINATION "${PRIMCHECK_MODULE_DIR}/mpi" INCLUDES ${MPI_C_INCLUDE_DIRS} DEFINITIONS OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
if(TARGET own-nvshmem-cuda)
  target_include_directories(own-nvshmem-cuda SYSTEM PRIVATE "${PRIMCHECK_NVSHMEM_DIR}/include")
  target_link_libraries(own-nvshmem-cuda PRIVATE "${PRIMCHECK_NVSHMEM_DIR}/lib/libnvshmem_device.a"
    "${PRIMCHECK_NVSHMEM_DIR}/lib/libnvshmem_host.so.3" ${MPI_C_LIBRARIES})
endif()
