# The module of run/sequences.c and run/refusals.c, beside the mock of a GPU.
add_plain_module(stateful cuda stateful modules/stateful.c)
add_plain_module(backend cuda stateful modules/mock.c)
target_compile_definitions(test-stateful-backend-cuda PRIVATE PC_VERSION="${PROJECT_VERSION}")
add_dependencies(run-tests test-stateful-stateful-cuda test-stateful-backend-cuda)
