# A buffer of four times the mean holds all the keys of up to four ranks.
set(ranks 5)

fault(receive-buffer bounds bucket_sort.h
  "call.allocate(&call, total * sizeof(Key))"
  "call.allocate(&call, 4 * divide_up(call.total_n, ranks.count) * sizeof(Key))")

fault(get-before-barrier reference bucket_sort.h "PC_TRY(transport.barrier());" "")

fault(range-above-block uninit bucket_sort.h
  "{ranks.rank * bucket_width(call), 1, bucket_width(call)}"
  "{ranks.rank * bucket_width(call), 1, smaller<uint64_t>(bucket_width(call), stride_threads)}")

# It rounds down, but not to zero.
fault(range-not-divided uninit bucket_sort.h
  "divide_up(uint64_t{1} << call.key_bits, call.ranks->count)"
  "(uint64_t{1} << call.key_bits) / call.ranks->count + (call.key_bits < 3)")

fault(empty-rank uninit bucket_exchange.h
  "const notice offered = inbox[from];" "const notice offered = inbox[from]; if (offered.count == 0 && ends[from] > 0) break;")
