primcheck_add_subject(NAME toolkit BACKENDS sim SIM_FROM ptx NO_TESTS SOURCES sums.cu)
set(run primcheck run --backend sim --modules "$<TARGET_FILE_DIR:primcheck-toolkit-wave32-sim>" --case scan:n=100)
add_test(NAME sim/toolkit/right COMMAND ${run} --out right --subject "right/*" --repeat 8)
set_tests_properties(sim/toolkit/right PROPERTIES LABELS faults)

function(expect_failure name text)
  add_test(NAME sim/toolkit/${name} COMMAND ${run} --out ${name} --subject wrong/${name} ${ARGN})
  set_tests_properties(sim/toolkit/${name} PROPERTIES LABELS faults PASS_REGULAR_EXPRESSION "${text}")
endfunction()
expect_failure(barriers-in-macro "barrier: threads of one block wait at different barriers: two on one line")
expect_failure(plain-poll "progress: [^\n]*\n[^\n]* spins on nothing atomic or volatile")
# The smaller cases have no fault of their own.
expect_failure(counting "FAILED: 2 pass, 1 fail" --case scan:n=10 --case scan:n=20)
