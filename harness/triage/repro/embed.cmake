# Writes a C file with the texts that reproducers are made of, so that the program has them wherever it goes.
function(primcheck_embed_templates output)
  set(folder "${PROJECT_SOURCE_DIR}/kernels/vendor/repro")
  file(GLOB_RECURSE templates CONFIGURE_DEPENDS "${folder}/*.in")
  file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/harness/input/*.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates} ${headers})
  set(entries "")
  foreach(path IN LISTS templates headers)
    if(path IN_LIST templates)
      cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
      cmake_path(REMOVE_EXTENSION name)
    else()
      cmake_path(GET path FILENAME name)
    endif()
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "    {\"${name}\", \"${bytes}\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include "triage/repro/template.h"

const pc_template pc_templates[] = {
@entries@    {0},
};
]])
endfunction()
