# primcheck_warnings: what all of our host code compiles under.
add_library(primcheck_warnings INTERFACE)
target_compile_options(primcheck_warnings INTERFACE
  "$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wshadow;-Wundef;-Wformat=2>"
  "$<$<COMPILE_LANGUAGE:C>:-Wconversion;-Wstrict-prototypes;-Wmissing-prototypes;-Wwrite-strings;-Wvla>"
  "$<$<AND:$<BOOL:${PRIMCHECK_WERROR}>,$<COMPILE_LANGUAGE:C,CXX>>:-Werror>")

# primcheck_c: the settings of the harness's C code, with the sanitizers and coverage where asked for.
add_library(primcheck_c INTERFACE)
target_link_libraries(primcheck_c INTERFACE primcheck_warnings)
target_compile_features(primcheck_c INTERFACE c_std_17)
target_compile_definitions(primcheck_c INTERFACE _GNU_SOURCE)
target_include_directories(primcheck_c INTERFACE
  "${PROJECT_SOURCE_DIR}/harness" "${PROJECT_SOURCE_DIR}/harness/include")
if(PRIMCHECK_SANITIZE)
  target_compile_options(primcheck_c INTERFACE -g -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(primcheck_c INTERFACE -fsanitize=address,undefined)
endif()
if(PRIMCHECK_COVERAGE)
  # Threads would otherwise lose counts, and gcov then derives negative ones.
  target_compile_options(primcheck_c INTERFACE --coverage -fprofile-update=atomic)
  target_link_options(primcheck_c INTERFACE --coverage)
endif()
