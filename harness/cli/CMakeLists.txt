file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(primcheck ${sources})
target_link_libraries(primcheck PRIVATE primcheck_report)
target_compile_definitions(primcheck PRIVATE PC_VERSION="${PROJECT_VERSION}")

# The program finds its files from its own place, so the build folder has the layout of a bundle.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/primcheck")
foreach(folder cases golden)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/share/primcheck/${folder}" SYMBOLIC)
endforeach()
