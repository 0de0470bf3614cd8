# The modules of cli/bench.c.
foreach(backend sim cuda)
  add_plain_module(timed ${backend} timed modules/timed.c)
  add_dependencies(cli-tests test-timed-timed-${backend})
  add_dependencies(run-tests test-timed-timed-${backend})
endforeach()
