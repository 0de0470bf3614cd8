file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(primcheck ${sources})
target_link_libraries(primcheck PRIVATE primcheck_report)
primcheck_suit_older_glibc(primcheck)
