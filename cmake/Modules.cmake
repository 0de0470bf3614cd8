# Builds modules. Each file in backends/ says whether its toolchain is here, and how to compile for it.

# The checkout, or its copy in an installed package.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH PRIMCHECK_SOURCE_DIR)
set(PRIMCHECK_KERNEL_INCLUDES "${PRIMCHECK_SOURCE_DIR}/kernels" "${PRIMCHECK_SOURCE_DIR}/harness/include")
include("${CMAKE_CURRENT_LIST_DIR}/OlderGlibc.cmake")

# Creates the library `target` as DESTINATION/NAME.BACKEND.so, holding its description and no other source yet.
# The module NAME `backend` must define `const pc_backend pc_module_backend`.
function(primcheck_module_target target)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "NAME;BACKEND;WAVE_SIZE;COMPILER;DESTINATION" "FLAGS")
  list(JOIN module_FLAGS " " module_FLAGS)
  string(REPLACE "\\" "\\\\" module_FLAGS "${module_FLAGS}")
  set(module_IMPLEMENTATION NULL)
  if(module_NAME STREQUAL "backend")
    set(module_IMPLEMENTATION "&pc_module_backend")
  endif()
  set(description "${CMAKE_CURRENT_BINARY_DIR}/${target}-module.c")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/module.c.in" "${description}" @ONLY ESCAPE_QUOTES)
  add_library(${target} MODULE "${description}")
  primcheck_suit_older_glibc(${target})
  target_include_directories(${target} PRIVATE ${PRIMCHECK_KERNEL_INCLUDES})
  target_link_options(${target} PRIVATE "$<HOST_LINK:LINKER:--exclude-libs,ALL>")
  # The generator expression keeps a configuration's name out of the folder.
  set_target_properties(${target} PROPERTIES PREFIX "" DEBUG_POSTFIX ""
    OUTPUT_NAME "${module_NAME}.${module_BACKEND}" LIBRARY_OUTPUT_DIRECTORY "${module_DESTINATION}$<0:>"
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
endfunction()

# primcheck_add_module(NAME name BACKENDS ... SOURCES ... [INCLUDES ...] [DEFINITIONS ...]
#                      [DESTINATION folder] [DEVICE_LAUNCH_SOURCES ...] [ROCM_LIBRARY] [SIM_FROM ptx|source])
# Builds the sources for each named backend that has a toolchain here. INCLUDES are a library's headers: they
# come before the toolkit's own. DEVICE_LAUNCH_SOURCES are those of the SOURCES whose kernels launch kernels.
# ROCM_LIBRARY says that they call rocPRIM, hipCUB or rocThrust, which on sim takes clang. With SIM_FROM ptx, sim
# runs what nvcc makes of them; by default it compiles them for the CPU.
function(primcheck_add_module)
  cmake_parse_arguments(PARSE_ARGV 0 module "ROCM_LIBRARY" "NAME;DESTINATION;SIM_FROM"
    "BACKENDS;SOURCES;INCLUDES;DEFINITIONS;DEVICE_LAUNCH_SOURCES")
  if(NOT module_DESTINATION)
    set(module_DESTINATION "${PRIMCHECK_MODULE_DIR}")
  endif()
  list(APPEND module_DEFINITIONS ${PRIMCHECK_TYPES_DEFINITION})
  set(module_TARGET "${PRIMCHECK_TARGET_PREFIX}${module_NAME}")
  foreach(backend IN LISTS module_BACKENDS)
    set(has_toolchain FALSE)
    if(backend IN_LIST PRIMCHECK_BUILT_BACKENDS)
      set(has_toolchain TRUE)
    endif()
    if(has_toolchain AND backend STREQUAL "sim" AND module_ROCM_LIBRARY AND module_SOURCES AND NOT PRIMCHECK_SIM_CLANG)
      message(WARNING "${module_NAME}/* is left out of sim, where it needs clang 15 or later. Install one, such as "
        "Debian's clang-19, or name it in PRIMCHECK_SIM_CLANG.")
      set(has_toolchain FALSE)
    endif()
    if(has_toolchain AND backend STREQUAL "sim" AND module_SIM_FROM STREQUAL "ptx" AND NOT PRIMCHECK_SIM_HAS_PTX)
      message(STATUS "primcheck leaves ${module_NAME}/* out of sim, where it needs nvcc 12 or later")
      set(has_toolchain FALSE)
    endif()
    if(NOT module_SOURCES OR NOT has_toolchain)
      # A module from an earlier configuration would still be loaded and tested.
      file(GLOB stale "${module_DESTINATION}/${module_NAME}.${backend}.so"
                      "${module_DESTINATION}/${module_NAME}-wave??.${backend}.so")
      if(stale)
        file(REMOVE ${stale})
      endif()
    else()
      # The backend's function reads the module_* variables.
      cmake_language(CALL primcheck_add_${backend}_module)
    endif()
  endforeach()
endfunction()
