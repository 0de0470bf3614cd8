# Builds the op, the subject and the suite of docs/adding-an-op.md from that page, into a second primcheck.
if(NOT "sim" IN_LIST PRIMCHECK_BUILT_BACKENDS)
  return()
endif()

block()
  set(page "${PROJECT_SOURCE_DIR}/docs/adding-an-op.md")
  set(list "${PROJECT_SOURCE_DIR}/harness/ops/list.h")
  set(example "${CMAKE_CURRENT_BINARY_DIR}/new-op")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}" "${list}")
  file(READ "${page}" page_text)
  file(READ "${list}" list_text)

  # Writes `before`, and then the block of code that follows the line which ends with "`path`:".
  function(copy_from_page path before)
    if(NOT page_text MATCHES "`${path}`:\n\n```[a-z]*\n([^`]*)```")
      message(FATAL_ERROR "${page} has no code for ${path}")
    endif()
    set(text "${before}${CMAKE_MATCH_1}")
    file(CONFIGURE OUTPUT "${example}/${path}" CONTENT "@text@" @ONLY)
  endfunction()
  copy_from_page(harness/ops/reverse/reverse.c "")
  copy_from_page(harness/ops/list.h "${list_text}")
  copy_from_page(reverse.yaml "")
  copy_from_page(toy.c "")

  # The program finds its backends in ../lib. This op.c, with the longer list, takes the place of the library's.
  add_executable(primcheck-with-reverse $<TARGET_OBJECTS:primcheck> ../ops/op.c "${example}/harness/ops/reverse/reverse.c")
  set_target_properties(primcheck-with-reverse PROPERTIES OUTPUT_NAME primcheck
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/new-op-bin")
  target_include_directories(primcheck-with-reverse BEFORE PRIVATE "${example}/harness")
  target_link_libraries(primcheck-with-reverse PRIVATE primcheck_report)

  add_plain_module(toy sim toy "${example}/toy.c")
  add_plain_module(toy cuda toy "${example}/toy.c")
  # The page has this in primcheck/call.h.
  foreach(target primcheck-with-reverse test-toy-toy-sim test-toy-toy-cuda)
    target_compile_definitions(${target} PRIVATE PC_REVERSE=0x40000000)
  endforeach()

  add_test(NAME docs/new-op COMMAND "${CMAKE_CURRENT_LIST_DIR}/new_op.sh" $<TARGET_FILE:primcheck-with-reverse>
    "${example}/reverse.yaml" "${CMAKE_CURRENT_BINARY_DIR}/modules")
  set_tests_properties(docs/new-op PROPERTIES LABELS docs TIMEOUT 300)
endblock()
