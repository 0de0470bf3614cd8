include("${CMAKE_CURRENT_LIST_DIR}/nvcc.cmake")
if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

# Sets `result` to the architectures of the GPUs that nvcc finds, if any. CMake's own list is as old as the build
# folder, which may have been made on another machine.
function(primcheck_native_cuda_architectures result)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" -arch=native --dryrun -c "${PRIMCHECK_SOURCE_DIR}/kernels/runtime/ptx.cu"
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE steps ERROR_VARIABLE steps RESULT_VARIABLE failed)
  string(REGEX MATCHALL "-arch=sm_[0-9]+" numbers "${steps}")
  list(TRANSFORM numbers REPLACE "-arch=sm_" "")
  list(REMOVE_DUPLICATES numbers)
  # Without a GPU it warns, and takes its default.
  string(REGEX MATCH "nvcc (warning|fatal) *: ([^\n]*(-arch=native|Unsupported)[^\n]*)" complaint "${steps}")
  if(failed OR complaint)
    set(numbers "")
  endif()
  set(${result} "${numbers}" PARENT_SCOPE)
  set(${result}_complaint "${complaint}" PARENT_SCOPE)
endfunction()

# nvcc's `native` gives machine code alone. A number also gives the PTX that --jit needs.
if(CMAKE_CUDA_ARCHITECTURES STREQUAL "native" OR "${CMAKE_CUDA_ARCHITECTURES}" STREQUAL "${PRIMCHECK_NVCC_DEFAULT}")
  primcheck_native_cuda_architectures(present)
  if(present)
    set(CMAKE_CUDA_ARCHITECTURES ${present})
  elseif(CMAKE_CUDA_ARCHITECTURES STREQUAL "native")
    message(FATAL_ERROR "CMAKE_CUDA_ARCHITECTURES is native, but nvcc finds no GPU that it can build for. See that "
      "the driver works and that nvcc is as new as the GPU, or name an architecture such as 90.\n${present_complaint}")
  else()
    set(CMAKE_CUDA_ARCHITECTURES 90)
  endif()
endif()
list(APPEND PRIMCHECK_BUILT_BACKENDS cuda)

set(PRIMCHECK_CUDA_FLAGS ${PRIMCHECK_NVCC_FLAGS})
if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
  list(APPEND PRIMCHECK_CUDA_FLAGS --compress-mode=size)
endif()

function(primcheck_add_cuda_module)
  set(target "${module_TARGET}-cuda")
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  primcheck_module_target(${target} NAME "${module_NAME}" BACKEND cuda WAVE_SIZE 32
    DESTINATION "${module_DESTINATION}" COMPILER "nvcc ${CMAKE_CUDA_COMPILER_VERSION}"
    FLAGS ${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_${type}} ${PRIMCHECK_CUDA_FLAGS}
          "architectures:" ${CMAKE_CUDA_ARCHITECTURES})
  target_sources(${target} PRIVATE ${module_SOURCES})
  target_include_directories(${target} BEFORE PRIVATE ${module_INCLUDES})
  target_compile_definitions(${target} PRIVATE PC_BACKEND_CUDA ${module_DEFINITIONS})
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${PRIMCHECK_CUDA_FLAGS}>")
  # A module must load on a machine that has only a driver and glibc.
  target_link_options(${target} PRIVATE "$<HOST_LINK:-static-libstdc++;-static-libgcc>")
  set_target_properties(${target} PROPERTIES CUDA_RUNTIME_LIBRARY Static)
  if(module_DEVICE_LAUNCH_SOURCES)
    # Relocatable device code is slower, so only the files that need it get it.
    set_source_files_properties(${module_DEVICE_LAUNCH_SOURCES} TARGET_DIRECTORY ${target} PROPERTIES
      COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CUDA>:-rdc=true>")
    set_target_properties(${target} PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON)
  endif()
endfunction()
