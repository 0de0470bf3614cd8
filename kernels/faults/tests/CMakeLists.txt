# A substitution that went astray would leave a fault's test to judge the wrong kernel.
function(expect_refusal name message)
  add_test(NAME "unit/plant-${name}"
    COMMAND "${CMAKE_COMMAND}" "-DOWN=${own}" "-DLIST=${CMAKE_CURRENT_SOURCE_DIR}/bad-faults.cmake" "-DFAULT=${name}"
            "-DNAME=${name}" "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/gather.cu"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/../plant.cmake")
  set_tests_properties("unit/plant-${name}" PROPERTIES LABELS unit PASS_REGULAR_EXPRESSION "CMake Error.*${message}")
endfunction()

expect_refusal(absent "does not contain")
expect_refusal(repeated "contains more than once")
expect_refusal(other-file "is neither its kernel")
expect_refusal(no-new-text "each substitution is")

# All five are scans, so they fail many of the same cases. The last two race on the same lines of two copies of one kernel,
# and the third fails two checks.
set(five level-scan-two-levels level-scan-init-in-every-tile level-scan-barrier-in-branch lookback-scan-no-acquire
  lookback-scan-no-release)
list(TRANSFORM five PREPEND faulty/)
foreach(subject IN LISTS five)
  primcheck_wants_subject(wanted "${subject}")
  if(NOT wanted)
    return()
  endif()
endforeach()
add_test(NAME faulty/five-together COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/five-faults.sh" $<TARGET_FILE:primcheck> ${five})
set_tests_properties(faulty/five-together PROPERTIES LABELS "faults;slow")

primcheck_wants_subject(wanted faulty/level-scan-no-sign-extension)
if(wanted)
  add_test(NAME faulty/five-drafted COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/five-drafted.sh" $<TARGET_FILE:primcheck>
    faulty/level-scan-no-sign-extension ${five})
  set_tests_properties(faulty/five-drafted PROPERTIES LABELS "faults;slow")
endif()
