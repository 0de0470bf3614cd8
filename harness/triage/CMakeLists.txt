primcheck_add_layer(triage primcheck_run)

file(GLOB sources CONFIGURE_DEPENDS bisect/*.c describe/*.c repro/*.c shrink/*.c)
include(repro/embed.cmake)
primcheck_embed_templates("${CMAKE_CURRENT_BINARY_DIR}/templates.c")
target_sources(primcheck_triage PRIVATE ${sources} "${CMAKE_CURRENT_BINARY_DIR}/templates.c")
