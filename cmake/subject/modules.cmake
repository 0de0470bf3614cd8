# The subject's modules, and the target primcheck-NAME that builds all that its tests need.

# CUDA source may take 32 lanes for granted. AMD's GPUs come in both sizes.
if("hip" IN_LIST subject_BACKENDS)
  list(APPEND runtimes hip)
endif()
if(subject_WAVE_SIZES)
  set(PRIMCHECK_WAVE_SIZES ${subject_WAVE_SIZES})
  list(REMOVE_DUPLICATES PRIMCHECK_WAVE_SIZES)
elseif(NOT "hip" IN_LIST runtimes)
  set(PRIMCHECK_WAVE_SIZES 32)
endif()
foreach(wave_size 32 64)
  if(NOT wave_size IN_LIST PRIMCHECK_WAVE_SIZES)
    file(REMOVE "${PRIMCHECK_MODULE_DIR}/${stem}-wave${wave_size}.sim.so")
  endif()
endforeach()

# Another project's source is not held to our warnings.
set(PRIMCHECK_SIM_WARNINGS "")
foreach(backend SIM CUDA HIP)
  list(FILTER PRIMCHECK_${backend}_FLAGS EXCLUDE REGEX "^(-Xcompiler=)?-W(all|extra|shadow|error)")
  list(TRANSFORM PRIMCHECK_${backend}_FLAGS REPLACE "^(-std=.*)17$" "\\1${standard}")
  list(APPEND PRIMCHECK_${backend}_FLAGS ${subject_OPTIONS} ${subject_${backend}_OPTIONS})
endforeach()
# The checks take the place of the project's sanitizers, and hold only at sim's level of optimisation.
list(PREPEND PRIMCHECK_SIM_FLAGS -w -fno-sanitize=all)
list(REMOVE_ITEM PRIMCHECK_SIM_FLAGS -O1)
list(APPEND PRIMCHECK_SIM_FLAGS -O1 -fno-lto)
list(PREPEND PRIMCHECK_SIM_WRAPPED -fno-sanitize=all)

# hipcc runs in a custom command, which must be told what the folder and LIBRARIES give a target.
set(includes "$<TARGET_PROPERTY:primcheck-${stem}-hip,INCLUDE_DIRECTORIES>")
set(definitions "$<TARGET_PROPERTY:primcheck-${stem}-hip,COMPILE_DEFINITIONS>")
set(PRIMCHECK_HIP_USAGE "-I$<JOIN:${includes},$<SEMICOLON>-I>" "-D$<JOIN:${definitions},$<SEMICOLON>-D>")

# Kernels stand in .cpp files too.
set(device_sources ${subject_SOURCES})
list(FILTER device_sources EXCLUDE REGEX "\\.c$")
if("cuda" IN_LIST PRIMCHECK_BUILT_BACKENDS AND device_sources)
  set_source_files_properties(${device_sources} PROPERTIES LANGUAGE CUDA)
endif()

primcheck_add_module(NAME ${stem} BACKENDS sim cuda hip SOURCES ${subject_SOURCES}
  INCLUDES ${subject_INCLUDES} DEFINITIONS ${subject_DEFINITIONS})

set(modules "")
if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  foreach(wave_size IN LISTS PRIMCHECK_WAVE_SIZES)
    set(target primcheck-${stem}-wave${wave_size}-sim)
    list(APPEND modules ${target})
    set(translation -no-integrated-cpp -wrapper $<TARGET_FILE:primcheck::sim-translate>
      "--include=${PRIMCHECK_SIM_INCLUDE}/sim/prelude.h")
    target_compile_options(${target}-objects PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${translation}>")
    if("hip" IN_LIST runtimes AND (wave_size EQUAL 64 OR NOT "cuda" IN_LIST runtimes))
      target_compile_definitions(${target}-objects PRIVATE PC_SIM_AS_HIP)
    endif()
    target_link_libraries(${target}-objects PRIVATE ${subject_LIBRARIES})
    # A cache would not see the translator change.
    set_target_properties(${target}-objects PROPERTIES CXX_COMPILER_LAUNCHER "")
    add_dependencies(${target}-objects primcheck::sim-translate)
  endforeach()
endif()
if("cuda" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  set(target primcheck-${stem}-cuda)
  list(APPEND modules ${target})
  set_target_properties(${target} PROPERTIES CUDA_SEPARABLE_COMPILATION ${subject_SEPARABLE_COMPILATION})
  # C may call the runtime too.
  if(NOT device_sources STREQUAL subject_SOURCES)
    find_package(CUDAToolkit REQUIRED)
    target_link_libraries(${target} PRIVATE CUDA::cudart_static)
  endif()
endif()
if("hip" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  set(target primcheck-${stem}-hip)
  list(APPEND modules ${target})
  string(TOUPPER "${PRIMCHECK_HIP_PLATFORM}" platform)
  target_compile_definitions(${target} PRIVATE PC_BACKEND_HIP __HIP_PLATFORM_${platform}__ ${subject_DEFINITIONS})
  target_include_directories(${target} PRIVATE ${subject_INCLUDES})
  target_compile_options(${target} PRIVATE "-idirafter${PRIMCHECK_HIP_INCLUDE}")
endif()
foreach(target IN LISTS modules)
  target_link_libraries(${target} PRIVATE ${subject_LIBRARIES})
endforeach()

add_custom_target(primcheck-${stem} ALL)
add_dependencies(primcheck-${stem} ${modules} primcheck::primcheck)
# Under FetchContent, only the backends that some subject uses are built.
if(TARGET primcheck)
  list(TRANSFORM PRIMCHECK_BUILT_BACKENDS PREPEND backend- OUTPUT_VARIABLE backend_targets)
  add_dependencies(primcheck-${stem} ${backend_targets})
endif()
