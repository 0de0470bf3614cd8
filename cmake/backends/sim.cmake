# The checks see memory through gcc's instrumentation, and find shared variables through x86-64's TLS calls.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12
   OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  return()
endif()
# Only the executor needs libraries.
if(PRIMCHECK_HARNESS)
  find_library(PRIMCHECK_BOOST_CONTEXT libboost_context.a)
  find_library(PRIMCHECK_BACKTRACE libbacktrace.a HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  find_path(PRIMCHECK_BACKTRACE_INCLUDE backtrace.h HINTS ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES})
  if(NOT PRIMCHECK_BOOST_CONTEXT OR NOT PRIMCHECK_BACKTRACE OR NOT PRIMCHECK_BACKTRACE_INCLUDE)
    return()
  endif()
endif()
list(APPEND PRIMCHECK_BUILT_BACKENDS sim)

set(PRIMCHECK_SIM_INCLUDE "${PRIMCHECK_SOURCE_DIR}/kernels/portable/sim")
set(PRIMCHECK_WAVE_SIZES 32 64)

# They follow the build type's flags, and so override them.
set(PRIMCHECK_SIM_FLAGS
  -std=gnu++17 -O1 -finline-small-functions -fno-strict-aliasing -mpopcnt -fno-plt -fno-extern-tls-init
  # Shared variables are found through __tls_get_addr, which some compilers' own dialect does not call.
  -mtls-dialect=gnu
  # Every access calls the executor.
  -fsanitize=thread,bounds,alignment
  --param=tsan-distinguish-volatile=1 --param=tsan-instrument-func-entry-exit=0
  -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset -U_FORTIFY_SOURCE
  # No access is made that the source does not make, and no shared variable is folded away.
  -fno-tree-loop-im -fno-tree-cselim -fno-ipa-reference-addressable
  # Reports and barriers need source lines and call stacks.
  -g1 -fno-omit-frame-pointer -fno-gnu-unique
  # An unset local variable holds the same fill value in every run, so that a failure replays.
  -ftrivial-auto-var-init=pattern
  # A thread that outgrows its stack must not reach another's.
  -fstack-clash-protection
  # Instrumentation makes gcc guess at unset variables, even in system headers.
  -Wno-maybe-uninitialized -Wno-tsan -Wno-unknown-pragmas)
set(PRIMCHECK_SIM_WARNINGS primcheck_warnings)
set(PRIMCHECK_SIM_WRAPPED __tls_get_addr __emutls_get_address __assert_fail
  __ubsan_handle_out_of_bounds __ubsan_handle_type_mismatch_v1 __ubsan_handle_float_cast_overflow
  fmin fminf fmax fmaxf)
list(TRANSFORM PRIMCHECK_SIM_WRAPPED PREPEND "LINKER:--wrap=")
# By either route, sim follows the copies, the heap's blocks and the locks of a module's host code.
set(PRIMCHECK_SIM_HOST_WRAPPED memcpy memmove memset malloc calloc realloc free
  pthread_mutex_unlock pthread_rwlock_unlock pthread_spin_unlock sem_post)
list(TRANSFORM PRIMCHECK_SIM_HOST_WRAPPED PREPEND "LINKER:--wrap=")
list(APPEND PRIMCHECK_SIM_WRAPPED ${PRIMCHECK_SIM_HOST_WRAPPED})

# rocPRIM, hipCUB and rocThrust are written for clang.
function(primcheck_check_sim_clang result candidate)
  execute_process(COMMAND "${candidate}" -dumpversion OUTPUT_VARIABLE version ERROR_QUIET)
  if(NOT version VERSION_GREATER_EQUAL 15)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
set(clang_names "")
foreach(version RANGE 30 15 -1)
  list(APPEND clang_names clang++-${version})
endforeach()
set(rocm_roots $ENV{ROCM_PATH} /opt/rocm)
find_program(PRIMCHECK_SIM_CLANG NAMES ${clang_names} clang++ PATHS ${rocm_roots} PATH_SUFFIXES llvm/bin
  VALIDATOR primcheck_check_sim_clang DOC "The clang++ that compiles rocPRIM, hipCUB and rocThrust for sim")
if(PRIMCHECK_SIM_CLANG)
  execute_process(COMMAND "${PRIMCHECK_SIM_CLANG}" -dumpversion OUTPUT_VARIABLE PRIMCHECK_SIM_CLANG_VERSION
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT PRIMCHECK_SIM_CLANG_VERSION VERSION_GREATER_EQUAL 15)
    message(FATAL_ERROR "PRIMCHECK_SIM_CLANG is '${PRIMCHECK_SIM_CLANG}', which is not clang++ 15 or later")
  endif()
endif()

# They follow those of PRIMCHECK_SIM_FLAGS that clang knows, and serve the same ends.
set(PRIMCHECK_SIM_CLANG_FLAGS
  -fsanitize=thread,array-bounds,alignment -femulated-tls -ftrivial-auto-var-init=pattern
  -mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-func-entry-exit=0 -mllvm -tsan-instrument-read-before-write
  # Casts of floats saturate, as on a GPU.
  -fno-strict-float-cast-overflow
  # Two accesses or barriers must not become one, which would have no line.
  -mllvm -simplifycfg-hoist-common=false -mllvm -simplifycfg-sink-common=false -mllvm -enable-tail-merge=false
  -fno-optimize-sibling-calls -gdwarf-4 -gline-tables-only -gno-column-info
  # Paths stay absolute, so that a suppression's text can be looked up in a header that lies in the build folder.
  -fdebug-compilation-dir=/
  # The hooks take most of a run's time, so these save more in the build than they cost.
  -mllvm -fast-isel -mllvm -pragma-unroll-threshold=0 -gsimple-template-names
  # After preprocessing, warnings can no longer tell a library's macros from the code that uses them.
  -w -Qunused-arguments)

# Makes `target` compile ordinary source, through the translator: CUDA or, with PC_SIM_AS_HIP, HIP.
function(primcheck_translate_for_sim target)
  # g++ links the module, so clang must use its C++ library.
  set(library ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(FILTER library INCLUDE REGEX "/c\\+\\+(/|$)")
  list(TRANSFORM library PREPEND "-stdlib++-isystem")
  # A cache in front of it would not see the translator change.
  set(cache NOTFOUND)
  if(PRIMCHECK_CCACHE)
    set(cache "${PRIMCHECK_CCACHE}")
  endif()
  set(launcher bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sim-compile.sh" $<TARGET_FILE:primcheck::sim-translate>
    "${cache}" "${PRIMCHECK_SIM_CLANG}" ${PRIMCHECK_SIM_CLANG_FLAGS} ${library} --)
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "${launcher}")
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:--include=${PRIMCHECK_SIM_INCLUDE}/sim/prelude.h>")
  add_dependencies(${target} primcheck::sim-translate)
endfunction()

# Sets `result` to what g++ compiles for the sources. A file has one language in its folder, so where nvcc
# compiles it too, g++ gets a file that includes it.
function(primcheck_sim_sources result)
  set(sources "")
  foreach(source IN LISTS module_SOURCES)
    if(NOT source MATCHES "\\.c$" AND (PRIMCHECK_NVCC_HAS_SOURCES OR ("cuda" IN_LIST module_BACKENDS AND "cuda" IN_LIST PRIMCHECK_BUILT_BACKENDS)))
      cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE original)
      cmake_path(GET source FILENAME name)
      list(LENGTH sources number)
      set(source "${CMAKE_CURRENT_BINARY_DIR}/${module_NAME}-sim/${number}-${name}.cpp")
      file(CONFIGURE OUTPUT "${source}" CONTENT "#include \"@original@\"\n" @ONLY)
      set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${original}")
    elseif(NOT source MATCHES "\\.c$")
      set_source_files_properties("${source}" PROPERTIES LANGUAGE CXX)
    endif()
    list(APPEND sources "${source}")
  endforeach()
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()

function(primcheck_add_sim_module)
  if(module_SIM_FROM STREQUAL "ptx")
    primcheck_add_ptx_module()
    return()
  endif()
  primcheck_sim_sources(sources)
  set(compiler "g++ ${CMAKE_CXX_COMPILER_VERSION}")
  set(flags ${PRIMCHECK_SIM_FLAGS})
  if(module_ROCM_LIBRARY)
    set(compiler "clang ${PRIMCHECK_SIM_CLANG_VERSION}")
    set(flags -std=gnu++17 -O1 ${PRIMCHECK_SIM_CLANG_FLAGS})
  endif()
  foreach(wave_size IN LISTS PRIMCHECK_WAVE_SIZES)
    set(target "${module_TARGET}-wave${wave_size}-sim")
    add_library(${target}-objects STATIC ${sources})
    set_target_properties(${target}-objects PROPERTIES
      POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    target_include_directories(${target}-objects BEFORE PRIVATE
      "${PRIMCHECK_SIM_INCLUDE}" ${PRIMCHECK_KERNEL_INCLUDES})
    target_include_directories(${target}-objects SYSTEM PRIVATE ${module_INCLUDES})
    target_compile_definitions(${target}-objects PRIVATE
      PC_BACKEND_SIM PC_SIM_WAVE_SIZE=${wave_size} ${module_DEFINITIONS})
    target_compile_options(${target}-objects PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${PRIMCHECK_SIM_FLAGS}>")
    target_link_libraries(${target}-objects PRIVATE ${PRIMCHECK_SIM_WARNINGS})
    if(module_ROCM_LIBRARY)
      target_compile_definitions(${target}-objects PRIVATE PC_SIM_AS_HIP)
      primcheck_translate_for_sim(${target}-objects)
    endif()

    # If the linker merged the copies of a template, two files' line tables would claim its addresses, and
    # libbacktrace would lose the lines of the code that follows. Without section groups it keeps them all.
    set(objects "$<TARGET_FILE:${target}-objects>")
    set(ungrouped "${CMAKE_CURRENT_BINARY_DIR}/${target}-ungrouped.a")
    set(dynamic_shared "${CMAKE_CURRENT_BINARY_DIR}/${target}-dynamic-shared.c")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sim-dynamic-shared.cmake")
    add_custom_command(OUTPUT "${ungrouped}" "${dynamic_shared}"
      COMMAND "${CMAKE_OBJCOPY}" --remove-section=.group "${objects}" "${ungrouped}"
      COMMAND "${CMAKE_COMMAND}" "-DREADELF=${CMAKE_READELF}" "-DOBJECTS=${objects}" "-DOUTPUT=${dynamic_shared}"
              -P "${script}"
      DEPENDS ${target}-objects "${script}" VERBATIM)

    primcheck_module_target(${target} NAME "${module_NAME}-wave${wave_size}" BACKEND sim WAVE_SIZE ${wave_size}
      DESTINATION "${module_DESTINATION}" COMPILER "${compiler}" FLAGS ${flags})
    target_sources(${target} PRIVATE "${dynamic_shared}")
    target_link_libraries(${target} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${ungrouped}>")
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_options(${target} PRIVATE ${PRIMCHECK_SIM_WRAPPED} -static-libstdc++ -static-libgcc)
    if(PRIMCHECK_COVERAGE)
      target_compile_options(${target}-objects PRIVATE --coverage -fprofile-update=atomic)
      target_link_options(${target} PRIVATE --coverage)
    endif()
  endforeach()
endfunction()
