# ci/build-modules has the project include this, to build a user's sources as the built-in subjects are built.

function(primcheck_add_users_module)
  set(includes "")
  if(USERS_HEADERS)
    primcheck_cccl_includes(includes "${USERS_HEADERS}")
    if(NOT includes)
      primcheck_rocprim_includes(includes "${USERS_HEADERS}")
    endif()
    if(NOT includes)
      set(includes "${USERS_HEADERS}" "${USERS_HEADERS}/include")
    endif()
  endif()
  # A source may have a PC_MODULE of its own. The build's comes first, and names the real compiler and flags.
  add_link_options("$<HOST_LINK:LINKER:--allow-multiple-definition>")
  primcheck_add_module(NAME subject BACKENDS ${PRIMCHECK_BACKENDS} SOURCES ${USERS_SOURCES} INCLUDES ${includes})
endfunction()

cmake_language(DEFER CALL primcheck_add_users_module)
