primcheck_add_layer(run primcheck_result primcheck_verify ${CMAKE_DL_LIBS})
target_compile_definitions(primcheck_run PUBLIC PC_VERSION="${PROJECT_VERSION}")
