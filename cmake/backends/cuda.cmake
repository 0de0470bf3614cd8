include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "CUDA architectures")
endif()
enable_language(CUDA)
list(APPEND PRIMCHECK_BUILT_BACKENDS cuda)

set(PRIMCHECK_CUDA_FLAGS -std=c++17 --expt-relaxed-constexpr --extended-lambda -Xcompiler=-Wall,-Wextra)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8)
  list(APPEND PRIMCHECK_CUDA_FLAGS --compress-mode=size)
endif()
if(PRIMCHECK_WERROR)
  list(APPEND PRIMCHECK_CUDA_FLAGS -Werror=all-warnings)
endif()

function(primcheck_add_cuda_module)
  set(target "${module_NAME}-cuda")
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
