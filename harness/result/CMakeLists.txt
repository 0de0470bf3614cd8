primcheck_add_layer(result primcheck_ops Threads::Threads)
