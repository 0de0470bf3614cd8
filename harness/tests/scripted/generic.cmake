# The modules of run/generic.c. The second is for the mock backend.
add_plain_module(generic sim generic modules/generic.c)
add_plain_module(generic cuda generic modules/generic.c)
add_dependencies(run-tests test-generic-generic-sim test-generic-generic-cuda)
