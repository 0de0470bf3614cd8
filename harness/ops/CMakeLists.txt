primcheck_add_layer(ops primcheck_input m)
