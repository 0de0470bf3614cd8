primcheck_add_module(NAME backend BACKENDS cuda hip SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/backend.cu")
