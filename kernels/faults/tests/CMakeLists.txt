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
