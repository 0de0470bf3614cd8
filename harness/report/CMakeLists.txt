primcheck_add_layer(report primcheck_triage)

# The program carries the page's template, as the numbers of its bytes.
set(template "${PROJECT_SOURCE_DIR}/reports/templates/report.html")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${template}")
file(READ "${template}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(CONFIGURE OUTPUT template.c CONTENT "const unsigned char pc_page_template[] = {@bytes@ 0};\n" @ONLY)
target_sources(primcheck_report PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/template.c")
