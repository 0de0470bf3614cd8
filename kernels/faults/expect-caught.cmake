# Passes if the ordinary smoke suite fails SUBJECT, and its first failure carries CHECK.
cmake_minimum_required(VERSION 3.25)

execute_process(
  COMMAND ${LAUNCHER} ${RANKS} "${PRIMCHECK}" run --backend sim --device ${DEVICE} --subject "${SUBJECT}" --suite smoke --fail-fast
          --out "${OUT}"
  RESULT_VARIABLE status)
if(NOT status EQUAL 1)
  message(FATAL_ERROR "${SUBJECT} was not caught: primcheck ended with '${status}', not 1")
endif()

file(READ "${OUT}/results.jsonl" results)
if(NOT results MATCHES "[^\n]*\"status\":\"(fail|flaky|crash|timeout)\"[^\n]*")
  message(FATAL_ERROR "${OUT}/results.jsonl holds no failure")
endif()
string(JSON found GET "${CMAKE_MATCH_0}" check)
if(NOT found STREQUAL CHECK)
  message(FATAL_ERROR "${SUBJECT} was caught by the check '${found}', not by '${CHECK}'")
endif()
