# The module of run/contracts.c.
add_plain_module(contracts sim contracts modules/contracts.c)
add_dependencies(run-tests test-contracts-contracts-sim)
