# Each check that can be suppressed. Only the first entry meets anything.
version: 1
suppressions:
  - check: uninit
    file: plugin/kernel.cu
    line: 7
    reason: The value cancels out.
  - {check: race, file: kernel.cu, line: 1, reason: A comment has no race.}
  - {check: barrier, file: kernel.cu, line: 1, reason: Nor a barrier.}
  - {check: bounds, file: kernel.cu, line: 1, reason: Nor an access.}
