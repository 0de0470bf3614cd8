# Modules for sim that hold nvcc's PTX, which sim interprets, and a stand-in for the CUDA runtime.
include("${CMAKE_CURRENT_LIST_DIR}/nvcc.cmake")
set(PRIMCHECK_SIM_HAS_PTX FALSE)
if(NOT CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA" OR CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  return()
endif()
set(PRIMCHECK_SIM_HAS_PTX TRUE)

set(PRIMCHECK_SIM_CUDA_ARCHITECTURE 90 CACHE STRING "The architecture of the PTX that sim runs, such as 80 or 90")
if(NOT PRIMCHECK_SIM_CUDA_ARCHITECTURE MATCHES "^[1-9][0-9]+a?$")
  message(FATAL_ERROR "PRIMCHECK_SIM_CUDA_ARCHITECTURE is '${PRIMCHECK_SIM_CUDA_ARCHITECTURE}', and not one "
    "architecture such as 80 or 90")
endif()

# The stand-in reads the PTX as it lies in the module. Reports need source lines, of host code too, and a
# tail call would hide its own. Only an optimising compiler knows the sizes of the host's arrays.
set(PRIMCHECK_PTX_FLAGS ${PRIMCHECK_NVCC_FLAGS} -Xfatbin=-compress=false -lineinfo -Xcompiler=-g1,-O1,-fno-optimize-sibling-calls
  # As by the other route, each access of host code calls the executor, which sees those to device memory.
  -Xcompiler=-fsanitize=thread,--param=tsan-instrument-func-entry-exit=0,-Wno-tsan)

function(primcheck_add_stand_in_runtime)
  set(folder "${PRIMCHECK_SOURCE_DIR}/kernels/runtime/stand_in")
  set(sources device.c launch.c memory.c registry.c status.c stream.c work.c)
  list(TRANSFORM sources PREPEND "${folder}/")
  add_library(primcheck_stand_in OBJECT EXCLUDE_FROM_ALL ${sources})
  add_library(primcheck_stand_in_per_thread OBJECT EXCLUDE_FROM_ALL "${folder}/work.c")
  foreach(target primcheck_stand_in primcheck_stand_in_per_thread)
    # What another project's folder sets is for its own code.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden C_STANDARD 17
      UNITY_BUILD OFF COMPILE_OPTIONS "-O2;-fno-lto;-fno-sanitize=all;-UCUDA_API_PER_THREAD_DEFAULT_STREAM")
    target_include_directories(${target} PRIVATE ${PRIMCHECK_KERNEL_INCLUDES} "${PRIMCHECK_SOURCE_DIR}/harness")
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
    target_link_libraries(${target} PRIVATE ${PRIMCHECK_SIM_WARNINGS})
  endforeach()
  target_compile_options(primcheck_stand_in_per_thread PRIVATE -DCUDA_API_PER_THREAD_DEFAULT_STREAM=1)
endfunction()

# Makes the target NAME-wave32-sim, from the variables of primcheck_add_module.
function(primcheck_add_ptx_module)
  if(NOT TARGET primcheck_stand_in)
    primcheck_add_stand_in_runtime()
  endif()
  set(target "${module_TARGET}-wave32-sim")
  add_library(${target}-objects OBJECT ${module_SOURCES})
  set_target_properties(${target}-objects PROPERTIES POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden
    CUDA_ARCHITECTURES ${PRIMCHECK_SIM_CUDA_ARCHITECTURE}-virtual CUDA_SEPARABLE_COMPILATION OFF)
  target_include_directories(${target}-objects BEFORE PRIVATE ${module_INCLUDES})
  target_include_directories(${target}-objects PRIVATE ${PRIMCHECK_KERNEL_INCLUDES})
  list(TRANSFORM CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES PREPEND -isystem OUTPUT_VARIABLE toolkit)
  target_compile_definitions(${target}-objects PRIVATE PC_BACKEND_CUDA PC_SIM_FROM_PTX ${module_DEFINITIONS})
  target_compile_options(${target}-objects PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${PRIMCHECK_PTX_FLAGS}>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--pre-include=${PRIMCHECK_SIM_INCLUDE}/sim/sized_copies.h>"
    "$<$<COMPILE_LANGUAGE:C>:-g1;-fno-sanitize=all;${toolkit}>")
  # sim links the files' PTX itself, and supplies the device's runtime.
  if(module_DEVICE_LAUNCH_SOURCES)
    set_source_files_properties(${module_DEVICE_LAUNCH_SOURCES} TARGET_DIRECTORY ${target}-objects PROPERTIES
      COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CUDA>:-rdc=true>")
  endif()

  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  primcheck_module_target(${target} NAME "${module_NAME}-wave32" BACKEND sim WAVE_SIZE 32
    DESTINATION "${module_DESTINATION}" COMPILER "nvcc ${CMAKE_CUDA_COMPILER_VERSION}"
    FLAGS ${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_${type}} ${PRIMCHECK_PTX_FLAGS}
          "architectures:" ${PRIMCHECK_SIM_CUDA_ARCHITECTURE}-virtual)
  string(REPLACE a "" number ${PRIMCHECK_SIM_CUDA_ARCHITECTURE})
  set(architecture "${CMAKE_CURRENT_BINARY_DIR}/${target}-architecture.c")
  file(CONFIGURE OUTPUT "${architecture}" CONTENT "const unsigned pc_stand_in_architecture = @number@;\n" @ONLY)
  target_sources(${target} PRIVATE "${architecture}" $<TARGET_OBJECTS:${target}-objects> $<TARGET_OBJECTS:primcheck_stand_in>
    $<TARGET_OBJECTS:primcheck_stand_in_per_thread>)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sim-ptx-link.sh")
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX CUDA_RUNTIME_LIBRARY None
    CUDA_SEPARABLE_COMPILATION OFF CUDA_RESOLVE_DEVICE_SYMBOLS OFF
    CXX_LINKER_LAUNCHER "bash;${script};${CMAKE_NM}" LINK_DEPENDS "${script}")
  target_link_options(${target} PRIVATE ${PRIMCHECK_SIM_HOST_WRAPPED} -static-libstdc++ -static-libgcc -fno-sanitize=all)
  # The other route may have left one.
  if(64 IN_LIST PRIMCHECK_WAVE_SIZES)
    file(REMOVE "${module_DESTINATION}/${module_NAME}-wave64.sim.so")
  endif()
endfunction()
