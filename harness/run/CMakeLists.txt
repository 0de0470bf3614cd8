primcheck_add_layer(run primcheck_result ${CMAKE_DL_LIBS})
