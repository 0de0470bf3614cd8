# One CTest test for each backend.

set(arguments --modules "${PRIMCHECK_MODULE_DIR}" ${subject_ARGUMENTS})
if(subject_SUITE)
  list(APPEND arguments --suite "${subject_SUITE}")
endif()
foreach(file IN LISTS subject_KNOWN)
  list(APPEND arguments --known "${file}")
endforeach()
foreach(file IN LISTS subject_SUPPRESS)
  list(APPEND arguments --suppress "${file}")
endforeach()

# So that no GPU goes unchecked in silence, a backend that was not built has its test if BACKENDS names it, or if
# sim alone was built. That test is skipped on a machine without such a GPU, and fails on one that has it.
foreach(backend IN LISTS wanted)
  if(NOT backend IN_LIST PRIMCHECK_BUILT_BACKENDS AND NOT subject_BACKENDS AND NOT PRIMCHECK_BUILT_BACKENDS STREQUAL "sim")
    continue()
  endif()
  set(name "${backend}/${subject_NAME}")
  set(devices "")
  set(resources RESOURCE_LOCK gpu)
  if(backend STREQUAL "sim")
    list(LENGTH PRIMCHECK_WAVE_SIZES count)
    set(resources PROCESSORS ${count})
    foreach(wave_size IN LISTS PRIMCHECK_WAVE_SIZES)
      math(EXPR device "${wave_size} / 64")
      list(APPEND devices --device ${device})
    endforeach()
  endif()
  add_test(NAME "${name}" WORKING_DIRECTORY "${home}"
    COMMAND primcheck::primcheck run --backend ${backend} ${devices} --out "primcheck-out/${backend}/${stem}" ${arguments})
  set_tests_properties("${name}" PROPERTIES SKIP_RETURN_CODE 77 LABELS "primcheck;${backend}" ${resources})
endforeach()
