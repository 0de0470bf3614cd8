# The modules of cli/qualify.c and run/jit.c.
foreach(family own cub thrust)
  add_plain_module(${family} cuda families modules/family.c)
  target_compile_definitions(test-families-${family}-cuda PRIVATE FAMILY="${family}")
  add_dependencies(cli-tests test-families-${family}-cuda)
  add_dependencies(run-tests test-families-${family}-cuda)
endforeach()
