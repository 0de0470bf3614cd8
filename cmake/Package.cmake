# What `cmake --install` and CPack write. It works from any folder.

install(TARGETS primcheck EXPORT primcheck RUNTIME DESTINATION bin)
if(TARGET primcheck-sim-translate)
  install(TARGETS primcheck-sim-translate EXPORT primcheck RUNTIME DESTINATION libexec/primcheck)
endif()
install(DIRECTORY "${PRIMCHECK_MODULE_DIR}/" DESTINATION lib/primcheck FILES_MATCHING PATTERN "*.so"
  PATTERN "faulty*" EXCLUDE)
install(DIRECTORY cases golden DESTINATION share/primcheck)
install(FILES cmake/ctest.cmake DESTINATION share/primcheck)
install(DIRECTORY harness/include/ DESTINATION include)

# All that modules are built from, for primcheck_add_subject and primcheck-rebuild. sim knows its own headers in a
# report by the folder kernels/portable/.
set(source share/primcheck/source)
install(PROGRAMS cmake/primcheck-rebuild DESTINATION bin)
install(FILES CMakeLists.txt DESTINATION ${source})
install(DIRECTORY cmake kernels DESTINATION ${source} REGEX "/kernels/example/build[^/]*$" EXCLUDE)
install(DIRECTORY harness DESTINATION ${source} FILES_MATCHING PATTERN "*.h"
  REGEX "/harness/(tests|sim|run|result|triage|report|cli)$" EXCLUDE)
install(DIRECTORY harness/sim/source DESTINATION ${source}/harness/sim)
install(DIRECTORY "${PRIMCHECK_RANDOM123}/Random123" DESTINATION ${source}/third-party)

# The manual, with all that it links to where a checkout has it.
set(package "${PROJECT_BINARY_DIR}/package")
set(manual share/doc/primcheck)
install(FILES README.md CHANGELOG.md DESTINATION ${manual})
install(DIRECTORY docs reports DESTINATION ${manual})
install(FILES ci/github-actions.yml ci/github-releases.yml ci/gitlab-ci.yml ci/gitlab-releases.yml ci/slurm.sbatch
  DESTINATION ${manual}/ci)
install(FILES harness/tests/scripted/package/plain.c DESTINATION ${source}/harness/tests/scripted/package)
file(MAKE_DIRECTORY "${package}/links")
foreach(folder cases golden source/harness source/kernels)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ../../primcheck/${folder} "${package}/links/${name}" SYMBOLIC)
endforeach()
install(DIRECTORY "${package}/links/" DESTINATION ${manual})

include(CMakePackageConfigHelpers)
configure_package_config_file(cmake/primcheck-config.cmake.in "${package}/primcheck-config.cmake"
  INSTALL_DESTINATION lib/cmake/primcheck)
write_basic_package_version_file("${package}/primcheck-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${package}/primcheck-config.cmake" "${package}/primcheck-config-version.cmake"
  DESTINATION lib/cmake/primcheck)
install(EXPORT primcheck NAMESPACE primcheck:: FILE primcheck-targets.cmake DESTINATION lib/cmake/primcheck)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR primcheck)
set(CPACK_PACKAGE_CONTACT primcheck)
set(CPACK_SYSTEM_NAME "linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.28)")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$)" "^${PROJECT_SOURCE_DIR}/build[^/]*/" "/primcheck-out/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
