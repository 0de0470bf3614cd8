# Static, so that the bundle needs nothing but glibc.
find_library(PRIMCHECK_JANSSON NAMES libjansson.a jansson REQUIRED)
find_library(PRIMCHECK_YAML NAMES libyaml.a yaml REQUIRED)
find_path(PRIMCHECK_RANDOM123 Random123/philox.h REQUIRED)
find_path(PRIMCHECK_XXHASH xxhash.h REQUIRED)
find_package(Threads REQUIRED)

# Builds the calling folder as the library primcheck_NAME, on top of the libraries that follow.
function(primcheck_add_layer name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_library(primcheck_${name} STATIC ${sources})
  target_link_libraries(primcheck_${name} PUBLIC ${ARGN})
endfunction()

foreach(folder base case input ops verify result run triage report cli)
  add_subdirectory(${folder})
endforeach()
# Each of these installs files that a command or a shell reads.
file(GLOB extras CONFIGURE_DEPENDS cli/*.cmake triage/*.cmake)
foreach(file IN LISTS extras)
  include("${file}")
endforeach()
if("sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  add_subdirectory(sim)
endif()
if(PRIMCHECK_TESTS)
  add_subdirectory(tests)
endif()
