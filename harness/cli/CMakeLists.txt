file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(primcheck ${sources})
target_link_libraries(primcheck PRIVATE primcheck_report)
target_compile_definitions(primcheck PRIVATE PC_VERSION="${PROJECT_VERSION}")
