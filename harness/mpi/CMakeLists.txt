add_library(network-mpi MODULE network.c)
target_link_libraries(network-mpi PRIVATE primcheck_c MPI::MPI_C)
target_compile_definitions(network-mpi PRIVATE PC_VERSION="${PROJECT_VERSION}")
set_target_properties(network-mpi PROPERTIES PREFIX "" OUTPUT_NAME network.mpi C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "${PRIMCHECK_MODULE_DIR}/mpi")
primcheck_suit_older_glibc(network-mpi)
