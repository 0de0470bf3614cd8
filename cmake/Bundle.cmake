# The layout that the program expects around itself: in the build folder, and as `cmake --install` writes it.

set(share "${PROJECT_BINARY_DIR}/share/primcheck")
file(MAKE_DIRECTORY "${share}")
foreach(folder cases golden)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${share}/${folder}" SYMBOLIC)
endforeach()
configure_file("${CMAKE_CURRENT_LIST_DIR}/ctest.cmake" "${share}/ctest.cmake" COPYONLY)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${share}/ctest.cmake")

install(TARGETS primcheck RUNTIME DESTINATION bin)
install(DIRECTORY "${PRIMCHECK_MODULE_DIR}/" DESTINATION lib/primcheck FILES_MATCHING PATTERN "*.so"
  PATTERN "faulty*" EXCLUDE)
install(DIRECTORY cases golden DESTINATION share/primcheck)
install(FILES "${share}/ctest.cmake" DESTINATION share/primcheck)
install(DIRECTORY harness/include/ DESTINATION include)
install(DIRECTORY docs DESTINATION share/doc/primcheck)
install(FILES README.md DESTINATION share/doc/primcheck)
