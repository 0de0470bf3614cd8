# The modules of run/wrapper.c and run/libraries.c.
add_plain_module(watched sim watched modules/watched.c)
add_plain_module(borrower sim opens modules/borrower.c)
add_plain_module(borrower sim links modules/borrower.c)

foreach(release 1 2)
  add_library(heads-${release} SHARED modules/borrower.c)
  target_link_libraries(heads-${release} PRIVATE primcheck_c)
  target_compile_definitions(heads-${release} PRIVATE LIBRARY=${release})
  set_target_properties(heads-${release} PROPERTIES OUTPUT_NAME heads
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/modules/heads-${release}")
endforeach()
target_compile_definitions(test-links-borrower-sim PRIVATE LINKED)
target_link_libraries(test-links-borrower-sim PRIVATE heads-1)
set_target_properties(test-links-borrower-sim PROPERTIES SKIP_BUILD_RPATH ON)
add_dependencies(run-tests test-watched-watched-sim test-opens-borrower-sim test-links-borrower-sim heads-2)

# The module of run/last_output.c.
add_plain_module(noisy sim noisy modules/noisy.cpp)
add_dependencies(run-tests test-noisy-noisy-sim)
