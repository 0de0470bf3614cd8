# common/ lies below verify/, and each op's folder above it. An op's tests/ go into the test program.
file(GLOB common CONFIGURE_DEPENDS common/*.c)
add_library(primcheck_ops_common STATIC ${common})
target_link_libraries(primcheck_ops_common PUBLIC primcheck_input m)

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(REMOVE_ITEM sources ${common})
add_library(primcheck_ops STATIC ${sources})
target_link_libraries(primcheck_ops PUBLIC primcheck_verify)
