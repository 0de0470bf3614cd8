# The module of run/topk.c.
add_plain_module(topk cuda topk modules/topk.c)
add_dependencies(run-tests test-topk-topk-cuda)
