# Builds modules. Each backend's file says whether its toolchain is here, and how to compile for it.

set(PRIMCHECK_MODULE_DIR "${PROJECT_BINARY_DIR}/lib/primcheck")
set(PRIMCHECK_KERNEL_INCLUDES "${PROJECT_SOURCE_DIR}/kernels" "${PROJECT_SOURCE_DIR}/harness/include")

set(PRIMCHECK_BUILT_BACKENDS "")
if(PRIMCHECK_BACKENDS STREQUAL "auto")
  set(wanted sim cuda hip)
else()
  set(wanted ${PRIMCHECK_BACKENDS})
endif()
foreach(backend IN LISTS wanted)
  if(NOT backend MATCHES "^(sim|cuda|hip)$")
    message(FATAL_ERROR "PRIMCHECK_BACKENDS names '${backend}'; the backends are sim, cuda and hip")
  endif()
  include("${CMAKE_CURRENT_LIST_DIR}/backends/${backend}.cmake")
  if(NOT backend IN_LIST PRIMCHECK_BUILT_BACKENDS AND NOT PRIMCHECK_BACKENDS STREQUAL "auto")
    message(FATAL_ERROR "PRIMCHECK_BACKENDS names ${backend}, but its toolchain was not found")
  endif()
endforeach()
message(STATUS "primcheck backends: ${PRIMCHECK_BUILT_BACKENDS}")

# Sets `result` to whether PRIMCHECK_SUBJECTS matches any of the names that follow.
function(primcheck_wants_subject result)
  set_property(GLOBAL APPEND PROPERTY primcheck_known_subjects ${ARGN})
  list(JOIN PRIMCHECK_SUBJECTS "|" wanted)
  string(REPLACE "*" ".*" wanted "${wanted}")
  list(FILTER ARGN INCLUDE REGEX "^(${wanted})$")
  if(ARGN)
    set(${result} TRUE PARENT_SCOPE)
  else()
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Once all subjects have been asked about: a mistyped name would otherwise build nothing, in silence.
function(primcheck_check_subject_names)
  get_property(known GLOBAL PROPERTY primcheck_known_subjects)
  foreach(pattern IN LISTS PRIMCHECK_SUBJECTS)
    set(PRIMCHECK_SUBJECTS "${pattern}")
    primcheck_wants_subject(found ${known})
    if(NOT found)
      list(FILTER known EXCLUDE REGEX "^faulty/")
      list(REMOVE_DUPLICATES known)
      list(JOIN known ", " known)
      message(FATAL_ERROR "PRIMCHECK_SUBJECTS names '${pattern}', which matches none of: ${known}")
    endif()
  endforeach()
endfunction()

# Sets `result` to the .cu files in `folder` that define a subject which PRIMCHECK_SUBJECTS matches.
function(primcheck_subject_sources result folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cu")
  set(chosen "")
  foreach(source IN LISTS sources)
    file(READ "${source}" text)
    string(REGEX MATCHALL "SUBJECT\\([ \n]*\"[^\"]+" names "${text}")
    list(TRANSFORM names REPLACE "^[^\"]*\"" "")
    primcheck_wants_subject(wanted ${names})
    if(wanted)
      list(APPEND chosen "${source}")
    endif()
  endforeach()
  set(${result} "${chosen}" PARENT_SCOPE)
endfunction()

# Creates the library `target` as DESTINATION/NAME.BACKEND.so, holding its description and no other source yet.
# The module NAME `backend` must define `const pc_backend pc_module_backend`.
function(primcheck_module_target target)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "NAME;BACKEND;WAVE_SIZE;COMPILER;DESTINATION" "FLAGS")
  list(JOIN module_FLAGS " " module_FLAGS)
  set(module_IMPLEMENTATION NULL)
  if(module_NAME STREQUAL "backend")
    set(module_IMPLEMENTATION "&pc_module_backend")
  endif()
  set(description "${CMAKE_CURRENT_BINARY_DIR}/${target}-module.c")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/module.c.in" "${description}" @ONLY ESCAPE_QUOTES)
  add_library(${target} MODULE "${description}" "${PROJECT_SOURCE_DIR}/kernels/runtime/older_glibc.c")
  target_include_directories(${target} PRIVATE ${PRIMCHECK_KERNEL_INCLUDES})
  target_link_options(${target} PRIVATE "$<HOST_LINK:LINKER:--exclude-libs,ALL>")
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME "${module_NAME}.${module_BACKEND}" LIBRARY_OUTPUT_DIRECTORY "${module_DESTINATION}"
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
endfunction()

# primcheck_add_module(NAME name BACKENDS ... SOURCES ... [INCLUDES ...] [DEFINITIONS ...]
#                      [DESTINATION folder] [DEVICE_LAUNCH_SOURCES ...])
# Builds the sources for each named backend that has a toolchain here. INCLUDES are a library's headers: they
# come before the toolkit's own. DEVICE_LAUNCH_SOURCES are those of the SOURCES whose kernels launch kernels.
function(primcheck_add_module)
  cmake_parse_arguments(PARSE_ARGV 0 module "" "NAME;DESTINATION"
    "BACKENDS;SOURCES;INCLUDES;DEFINITIONS;DEVICE_LAUNCH_SOURCES")
  if(NOT module_DESTINATION)
    set(module_DESTINATION "${PRIMCHECK_MODULE_DIR}")
  endif()
  foreach(backend IN LISTS module_BACKENDS)
    if(NOT module_SOURCES OR NOT backend IN_LIST PRIMCHECK_BUILT_BACKENDS)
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
