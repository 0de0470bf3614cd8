# A build of modules alone needs this folder too, so it uses no other.
add_library(primcheck_rewrite STATIC assembly.c host.c rewrite.c token.c)
target_link_libraries(primcheck_rewrite PUBLIC primcheck_c)

add_executable(primcheck-sim-translate main.c)
add_executable(primcheck::sim-translate ALIAS primcheck-sim-translate)
target_link_libraries(primcheck-sim-translate PRIVATE primcheck_rewrite)
set_target_properties(primcheck-sim-translate PROPERTIES OUTPUT_NAME sim-translate EXPORT_NAME sim-translate
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/primcheck")
primcheck_suit_older_glibc(primcheck-sim-translate)
