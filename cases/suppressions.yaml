# Source lines on which a check of sim stays silent. docs/sim.md has the format.
# The lines are those of Debian's rocPRIM 5.3.3.
version: 1
suppressions:
  - check: race
    file: rocprim/block/detail/block_scan_warp_scan.hpp
    line: 256
    reason: Every thread loads the block's total while thread 0 replaces it, but only thread 0's wave uses it.
  - check: race
    file: rocprim/block/detail/block_scan_warp_scan.hpp
    line: 473
    reason: Every thread loads the block's total while thread 0 replaces it, but only thread 0's wave uses it.
  - check: race
    file: rocprim/device/detail/device_radix_sort.hpp
    line: 177
    reason: Lanes past the end of the input each add 0 to the count of a digit that no other lane has.
  - check: uninit
    file: rocprim/device/detail/lookback_scan_state.hpp
    line: 326
    reason: The look-back loads the values of the padding before tile 0, and its reduction stops at tile 0.
  - check: bounds
    file: rocprim/block/detail/block_scan_warp_scan.hpp
    line: 579
    reason: In the segmented sort, a whole block runs a scan sized for one thread a digit, and drops the other results.
