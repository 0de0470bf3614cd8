primcheck_add_layer(triage primcheck_run)

include(repro/embed.cmake)
primcheck_embed_definitions("${CMAKE_CURRENT_BINARY_DIR}/embedded.c")
target_sources(primcheck_triage PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded.c")
