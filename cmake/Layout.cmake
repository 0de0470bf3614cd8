# The layout that the program expects around itself, in the build folder. Package.cmake installs the same.

set(share "${PROJECT_BINARY_DIR}/share/primcheck")
file(MAKE_DIRECTORY "${share}")
foreach(folder cases golden)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${share}/${folder}" SYMBOLIC)
endforeach()
if(PROJECT_IS_TOP_LEVEL)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/ctest.cmake" "${share}/ctest.cmake" COPYONLY)
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${share}/ctest.cmake")
endif()
