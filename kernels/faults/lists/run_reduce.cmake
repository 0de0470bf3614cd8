fault(no-count-for-no-keys reference run_reduce.cu [[if (call->n == 0) {]] [[if (false) {]])

# The first key is compared with itself, so a NaN there ends a run that never began.
fault(first-nan-counts-twice reference run_reduce.cu
  [[static_cast<int64_t>(after.runs)]] [[static_cast<int64_t>(after.runs + runs.differ(0, 0))]])

# Only a run of zeros of both signs shows which of its keys was kept.
fault(last-key reference run_reduce.cu [[if (loaded.runs != 0) {]] [[if (is_last || runs.starts_at(index + 1)) {]])

fault(operands-swapped reference run_reduce.cu
  [[combine(static_cast<Word>(first.total), static_cast<Word>(second.total))]]
  [[combine(static_cast<Word>(second.total), static_cast<Word>(first.total))]])

fault(starts-from-zero reference run_reduce.cu [[return {0, combine.identity()};]] [[return {0, 0};]])

fault(reads-past-last-key bounds run_reduce.cu
  [[if (is_last || runs.starts_at(index + 1)) {]] [[if (runs.starts_at(index + 1) || is_last) {]])

# A run that ends where a tile does is left to the next tile, which never stores it.
fault(run-ends-with-tile reference run_reduce.cu
  [[if (is_last || runs.starts_at(index + 1)) {]] [[if (is_last || ((index + 1) % 1024 != 0 && runs.starts_at(index + 1))) {]])

fault(narrow-rank reference run_reduce.cu
  [[static_cast<int64_t>(after.runs)]] [[static_cast<uint16_t>(after.runs)]])
