# Makes programs and modules need only glibc 2.28, whichever glibc this machine has. It acts as they are linked, so it
# also covers the static libraries of gcc, of the system and of CUDA. ci/check-glibc checks the outcome.

function(primcheck_add_older_glibc)
  find_file(primcheck_libc libc.so.6 PATHS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
    NO_CACHE)
  if(NOT primcheck_libc OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
    return()
  endif()
  # Each starts with the mark that an indirect call may need.
  set(jump_x86_64 "endbr64; jmp %s@PLT")
  set(jump_aarch64 "hint 34; b %s")
  cmake_path(REPLACE_FILENAME primcheck_libc libm.so.6 OUTPUT_VARIABLE libm)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/older-glibc.awk")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${script}" "${primcheck_libc}")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C "${CMAKE_READELF}" -W --dyn-syms "${libm}" "${primcheck_libc}"
    COMMAND awk -v "jump=${jump_${CMAKE_SYSTEM_PROCESSOR}}" -f "${script}"
    OUTPUT_VARIABLE bindings COMMAND_ERROR_IS_FATAL ANY)
  file(CONFIGURE OUTPUT older_glibc_bindings.c CONTENT "@bindings@" @ONLY)

  set(runtime "${PRIMCHECK_SOURCE_DIR}/kernels/runtime")
  foreach(target primcheck_older_glibc primcheck_older_glibc_program)
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "${runtime}/older_glibc.c"
      "${CMAKE_CURRENT_BINARY_DIR}/older_glibc_bindings.c")
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    target_compile_options(${target} PRIVATE -fno-lto)
    target_link_libraries(${target} INTERFACE m)
  endforeach()
  target_sources(primcheck_older_glibc_program PRIVATE "${runtime}/older_glibc_start.c")
  # The harness exports a dlclose of its own, which a binding of that name would hide.
  target_compile_definitions(primcheck_older_glibc_program PRIVATE PC_OWN_dlclose)
  # An older loader must meet these before libc, to find what has since moved there. That serves the modules too.
  target_link_libraries(primcheck_older_glibc_program INTERFACE
    -Wl,--push-state,--no-as-needed,-l:libpthread.so.0,-l:libdl.so.2,-l:librt.so.1,--pop-state)
endfunction()

if(NOT TARGET primcheck_older_glibc)
  primcheck_add_older_glibc()
endif()

function(primcheck_suit_older_glibc target)
  get_target_property(type ${target} TYPE)
  set(library primcheck_older_glibc)
  if(type STREQUAL "EXECUTABLE")
    set(library primcheck_older_glibc_program)
  endif()
  if(TARGET ${library})
    target_link_libraries(${target} PRIVATE ${library})
  endif()
endfunction()
