# The modules of cli/coverage.c.
foreach(backend sim cuda)
  add_plain_module(picky ${backend} picky modules/picky.c)
  add_dependencies(cli-tests test-picky-picky-${backend})
endforeach()
