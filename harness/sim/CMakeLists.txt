primcheck_module_target(backend-sim NAME backend BACKEND sim WAVE_SIZE 0 DESTINATION "${PRIMCHECK_MODULE_DIR}"
  COMPILER "gcc ${CMAKE_C_COMPILER_VERSION}")
target_sources(backend-sim PRIVATE
  backend.c
  common/device_memory.c common/host_memory.c common/lock.c common/machine.c
  detect/commands.c detect/footprint.c detect/host_array.c detect/host_pages.c
  detect/barrier.c detect/bounds.c detect/describe.c detect/finding.c detect/function.c
  detect/further.c detect/lines.c detect/lockstep.c
  detect/order.c detect/peek.c detect/rules.c
  detect/progress.c detect/publish.c detect/race.c detect/region.c detect/shadow.c detect/shared.c
  detect/source_text.c detect/suppression.c detect/symbols.c detect/undefined.c detect/work.c
  execute/atomic.c execute/barrier.c execute/delay.c execute/grid.c execute/schedule.c execute/wave.c
  native/access.c native/atomic.c native/fiber.c native/shared.c native/synchronise.c native/threads.c
  native/arithmetic.c native/trap.c native/ubsan.c
  ptx/arithmetic/approximate.c ptx/arithmetic/bits.c ptx/arithmetic/compare.c ptx/arithmetic/convert.c
  ptx/arithmetic/float.c ptx/arithmetic/form.c ptx/arithmetic/formula.c ptx/arithmetic/integer.c ptx/arithmetic/real.c
  ptx/decode/accesses.c ptx/decode/body.c ptx/decode/collectives.c ptx/decode/control.c ptx/decode/copies.c
  ptx/decode/decoder.c ptx/decode/location.c ptx/decode/operand.c ptx/decode/program.c ptx/decode/registers.c
  ptx/decode/roots.c ptx/decode/scope.c ptx/decode/values.c
  ptx/parse/constant.c ptx/parse/declaration.c ptx/parse/token.c ptx/parse/unit.c ptx/parse/variable.c
  ptx/run/access.c ptx/run/atomic.c ptx/run/barrier.c ptx/run/call.c ptx/run/copy.c ptx/run/device_runtime.c
  ptx/run/interpreter.c
  ptx/run/kernel.c ptx/run/mbarrier.c ptx/run/memory.c ptx/run/print.c ptx/run/registers.c ptx/run/special.c
  ptx/run/stack.c ptx/run/state.c ptx/run/transfer.c ptx/run/wave.c
  runtime/ptx.c
  runtime/capture.c runtime/event.c runtime/graph.c runtime/memory.c runtime/stand_in.c runtime/status.c runtime/stream.c
  runtime/copy.c runtime/hooks.c runtime/transfer.c runtime/waiting.c)
# backtrace.h is among gcc's own headers, where clang-tidy does not look unless it is told.
target_compile_options(backend-sim PRIVATE -fno-plt "-idirafter${PRIMCHECK_BACKTRACE_INCLUDE}")
target_link_libraries(backend-sim PRIVATE primcheck_c "${PRIMCHECK_BOOST_CONTEXT}" "${PRIMCHECK_BACKTRACE}")
target_link_options(backend-sim PRIVATE -static-libgcc)

add_subdirectory(source)
if(PRIMCHECK_TESTS)
  add_subdirectory(../tests/sim tests)
endif()
