# The manual page is made from what the program says of itself. The bash completion asks it as it goes.
set(manual_page "${PROJECT_BINARY_DIR}/share/man/man1/primcheck.1")
add_custom_command(OUTPUT "${manual_page}"
  COMMAND "${CMAKE_CURRENT_LIST_DIR}/write-manual" "$<TARGET_FILE:primcheck>" "${manual_page}"
  DEPENDS primcheck "${CMAKE_CURRENT_LIST_DIR}/write-manual" "${CMAKE_CURRENT_LIST_DIR}/primcheck.1.in"
  COMMENT "Writing the manual page" VERBATIM)
add_custom_target(primcheck-manual ALL DEPENDS "${manual_page}")

install(FILES "${manual_page}" DESTINATION share/man/man1)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/completion.bash" DESTINATION share/bash-completion/completions RENAME primcheck)
