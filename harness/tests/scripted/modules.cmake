# The modules of run/modules.c.
add_library(misfit-helper SHARED modules/misfit.c)
target_link_libraries(misfit-helper PRIVATE primcheck_c)
target_compile_definitions(misfit-helper PRIVATE NO_ENTRY)

foreach(cause missing_symbol missing_library no_entry null_module no_backend no_subjects no_run no_ops bad_name no_name)
  add_plain_module(misfit sim ${cause} modules/misfit.c)
  string(TOUPPER ${cause} macro)
  target_compile_definitions(test-${cause}-misfit-sim PRIVATE ${macro})
  add_dependencies(run-tests test-${cause}-misfit-sim)
endforeach()
target_link_libraries(test-missing_library-misfit-sim PRIVATE misfit-helper)
set_target_properties(test-missing_library-misfit-sim PROPERTIES SKIP_BUILD_RPATH ON)
