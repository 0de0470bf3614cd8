# What run/runtime.c needs: the part of the GPU backends that is plain C, and two libraries to go with it.
target_sources(run-tests PRIVATE "${PROJECT_SOURCE_DIR}/kernels/runtime/identity.c")
target_include_directories(run-tests PRIVATE "${PROJECT_SOURCE_DIR}/kernels")

add_library(test-nvml SHARED modules/nvml.c)
target_link_libraries(test-nvml PRIVATE primcheck_c)
set_target_properties(test-nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/modules/nvml")

primcheck_module_target(test-own-runtime NAME errors BACKEND cuda WAVE_SIZE 0 COMPILER cc
  DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/modules/own-runtime")
target_sources(test-own-runtime PRIVATE modules/own_runtime.c)
add_dependencies(run-tests test-nvml test-own-runtime)
