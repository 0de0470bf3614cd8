primcheck_module_target(backend-sim NAME backend BACKEND sim WAVE_SIZE 0 DESTINATION "${PRIMCHECK_MODULE_DIR}"
  COMPILER "gcc ${CMAKE_C_COMPILER_VERSION}")
target_sources(backend-sim PRIVATE
  access.c atomic.c backend.c barrier.c fiber.c finding.c grid.c hooks.c machine.c memory.c order.c progress.c
  publish.c region.c report.c schedule.c shadow.c shared.c source.c status.c stream.c symbols.c transfer.c
  wave.c)
# backtrace.h is among gcc's own headers, where clang-tidy does not look unless it is told.
target_compile_options(backend-sim PRIVATE -fno-plt "-idirafter${PRIMCHECK_BACKTRACE_INCLUDE}")
target_link_libraries(backend-sim PRIVATE primcheck_c "${PRIMCHECK_BOOST_CONTEXT}" "${PRIMCHECK_BACKTRACE}")
target_link_options(backend-sim PRIVATE -static-libgcc)

add_subdirectory(translate)
if(PRIMCHECK_TESTS)
  add_subdirectory(../tests/sim tests)
endif()
