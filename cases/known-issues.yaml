# Failures that libraries are known to have. docs/checks.md has the format and the rules for adding one.
version: 1
# The releases that the entries have been tried with, as `list subjects` shows their versions. In any other release, a
# fault that is gone gives a note. Leave out the version of a git checkout, which is that of the release still to come.
# An entry's versions take in the untried releases beside those that show its fault.
tried:
  cub: &cccl [2.1.0, 2.2.0, 2.3.1, 2.3.2, 2.4.0, 2.5.0, 2.6.1, 2.7.0, 2.8.2, 2.8.5, 3.0.1, 3.1.2, 3.1.4, 3.2.0, 3.3.3, 3.3.4, 3.4.2, 3.4.3, 3.5.0]
  thrust: *cccl
  rocprim: [2.10.9, 2.13.1, 3.4.1, 4.2.0]
  hipcub: 4.2.0
  rocthrust: 4.2.0
issues:
  # reports/evidence/cub-encode-last-key.cu
  - subject: cub/run-length
    versions: 2.1..
    cases: {key: [f16, bf16, f32, f64], kind: all}
    check: reference
    wrong: {array: keys_out, expected: [0, -0], got: [0, -0]}
    example: rle:key=f32,n=257,input=extremes,runs=dense
    fault: Run-length `Encode` writes a run's last key, not its first
    cause: Encode writes the last key of each run, not the first as documented, so a run of both zeros gets the wrong sign.
  # reports/evidence/cub-reduce-by-key-repeats.cu
  - subject: cub/reduce-by-key
    versions: 2.1..
    cases: {type: [f16, bf16, f32, f64], with: sum}
    check: deterministic
    example: keyreduce:type=f32,n=250000,input=rounding,runs=none
    intermittent: true
    fault: '`ReduceByKey` gives other float sums from run to run'
    cause: Its documentation promises the same sums in every run, but a tile adds the earlier tiles' totals in whatever groups its look-back finds.
    link: https://github.com/NVIDIA/cccl/issues/9995
  # reports/evidence/thrust-reduce-by-key-nan.cu. The stray stores may reach memory that is not mapped.
  - subject: thrust/reduce-by-key
    versions: 2.1..
    cases: {key: [f16, bf16, f32, f64], input: [float-specials, nans]}
    check: [bounds, race, reference, error]
    detail: ["*@(keys|items|count)_out*", "wrote *: scratch*", "*wrong count*", "*illegal memory access*"]
    wrong: {array: [keys_out, items_out, count_out], at-most: all}
    example: keyreduce:key=f16,n=1,input=float-specials,runs=all
    fault: '`reduce_by_key` writes past its arrays if its last tile begins with a NaN key'
    cause: It pads the last tile with that tile's first key, and a NaN starts a run at each place of the padding.
  # reports/evidence/cub-run-length-scratch.cu
  - &run-length-scratch
    subject: cub/run-length
    versions: 3.1..3.4.*
    cases: {count: [i64, u32], scratch-shift: 1..16}
    check: [bounds, error]
    detail: &past-scratch ["wrote past the end: scratch*", "out of bounds: *write at scratch*", "*illegal memory access*"]
    example: rle:n=2,scratch-shift=1
    fault: Run-length encoding writes past scratch that is not aligned
    cause: It stores what a second pass would need, though for one pass it asked no scratch for that. Aligned scratch has room to spare.
  - {<<: *run-length-scratch, subject: cub/nontrivial-runs, versions: 3.1.3..3.4.*, example: "rle:n=2,kind=nontrivial,scratch-shift=1"}
  - subject: cub/nontrivial-runs
    versions: 3.1.3..
    cases: {n: 0, count: [i64, u32]}
    check: reference
    wrong: {array: count_out, at-most: all}
    example: rle:n=0,kind=nontrivial
    fault: '`NonTrivialRuns` leaves no count for no keys'
    cause: With no keys it makes no pass, and so never writes the count.
  # reports/evidence/cub-nontrivial-runs-seam.cu
  - subject: cub/nontrivial-runs
    versions: 3.1.3..
    cases: {n: 2^31-65536..2^40, count: [i64, u32]}
    check: reference
    wrong: {array: lengths_out, at-most: 9}
    example: rle:key=u8,n=2^32+1000,runs=every-4,kind=nontrivial
    fault: '`NonTrivialRuns` gets lengths wrong near 2^31 keys'
    cause: It works in passes of nearly 2^31 keys, and gets the lengths of the runs at a seam wrong.
  # reports/evidence/cub-merge-sort-streams.cu. CCCL 2.8 has the same kernels, but never lets them overlap.
  - subject: [cub/merge, cub/merge-copy, cub/stable-merge]
    versions: 3.0.0..3.0.2
    architecture: sm_90
    cases: {launch: crowded, n: 1025..2^40}
    check: error
    detail: "*the device faulted: an illegal*"
    example: sort:val=u32,n=2^22,launch=crowded
    intermittent: true
    fault: Merge sort faults now and then beside other streams
    cause: Merge sort faults now and then while other streams run beside it.
    link: https://github.com/NVIDIA/cccl/issues/5297
  # reports/evidence/thrust-copy-if-stray-stores.cu
  - subject: [thrust/copy-if, cub/select, cub/select-inplace]
    versions: 2.8..3.1.3
    cases: {type: [u32, i32, f32], by: flags, keep: all, n: 2^31..2^40}
    check: error
    detail: "*illegal memory access*"
    example: select:n=2^31+4097,keep=all
    fault: '`copy_if` stores before its output above 2^31 items'
    cause: It stores a tile of items some 2^31 before the output, as it does just under that size with an int count.
  # reports/evidence/cub-segmented-argmax-infinity.cu
  - subject: cub/segmented-reduce
    versions: [2.1.*, 2.4..3.1.1]
    cases: {type: [f16, bf16, f32, f64], with: [argmin, argmax]}
    check: reference
    wrong:
      - {array: items_out, expected: [inf, -inf], got: ["?(-)3.40282347e+38", "?(-)1.7976931348623157e+308"]}
      - {array: indices_out, got: 1}
    example: segreduce:type=f32,n=1,input=sorted,with=argmax
    fault: Segmented `ArgMin` and `ArgMax` miss an infinity
    cause: ArgMin and ArgMax fold in the result for an empty segment, which beats a segment that is all infinite, and ties with the most extreme finite value.
  # reports/evidence/cub-select-stray-stores.cu
  - &select-strays
    subject: [cub/select, cub/select-inplace]
    versions: 2.2..3.1.3
    cases: {count: i32, n: 2^31-8192..2^31-1, keep: all}
    check: error
    detail: "*illegal memory access*"
    example: select:type=u8,n=2^31-2017,by=predicate,keep=all,count=i32
    fault: '`DeviceSelect` stores before its output just under 2^31 items'
    cause: Positions past the end of a nearly empty last tile overflow an int, and are stored 2^31 items before the output.
    link: https://github.com/NVIDIA/cccl/pull/6641
  - {<<: *select-strays, subject: [thrust/copy-if, thrust/remove-if], versions: 2.4..3.1.3}
  # reports/evidence/thrust-unique-count.cu
  - subject: [thrust/unique, thrust/unique-copy]
    versions: ..3.1.1
    cases: {n: 2^31..2^40}
    check: [reference, error]
    detail: ["wrong count*", "wrong item*", &wrapped-size "it asks for 1844674* bytes of scratch"]
    wrong: {array: [count_out, keys_out, values_out], at-most: all}
    example: unique:key=u8,n=2^32+1000,runs=every-4
    fault: &unique-count '`thrust::unique` cuts its count to an `int`'
    cause: The number of keys is cut to an int.
    link: https://github.com/NVIDIA/cccl/pull/5396
  - subject: thrust/relabel
    versions: ..3.1.1
    cases: {n: 2^31..2^40}
    check: [reference, error]
    detail: ["a label does not lead to its key*", *wrapped-size]
    wrong: {array: [count_out, keys_out, labels_out], at-most: all}
    example: relabel:key=u8,n=2^31+4097
    fault: *unique-count
    cause: Its unique_copy cuts the number of keys to an int.
    link: https://github.com/NVIDIA/cccl/pull/5396
  # reports/evidence/cub-three-way-empty.cu
  - subject: cub/three-way-partition
    versions: ..3.0.0
    cases: {n: 0}
    check: reference
    wrong: {array: count_out, at-most: all}
    example: partition:n=0,by=predicate,ways=3
    fault: Three-way partition leaves no counts for no items
    cause: With no items it returns before it has written the counts.
  # reports/evidence/cub-unique-by-key-empty.cu
  - subject: cub/unique-by-key
    versions: ..3.0.0
    cases: {n: 0, scratch-shift: 1..255}
    check: [bounds, error]
    detail: *past-scratch
    example: unique:val=u32,n=0,scratch-shift=1
    fault: '`UniqueByKey` of no items writes past scratch that is not aligned'
    cause: With no items it sets up one tile's status, for which it asked no scratch. Aligned scratch has room to spare.
  # reports/evidence/thrust-sort-count.cu
  - subject: [thrust/sort, thrust/stable-sort]
    versions: ..2.6.*
    cases: {n: 2^32..2^40}
    check: reference
    wrong: {array: [keys_out, values_out], at-most: all}
    example: sort:key=u8,n=2^32+1000
    fault: '`thrust::sort` cuts its count to 32 bits'
    cause: The number of keys is cut to 32 bits, so only the first few are sorted. The others may be overwritten from its scratch.
    link: https://github.com/NVIDIA/thrust/issues/1453
  # reports/evidence/thrust-select-count.cu
  - subject: [thrust/copy-if, thrust/remove-if]
    versions: ..2.3.2
    cases: {n: 2^31..2^40}
    check: [reference, error]
    detail: ["wrong count*", "wrong item*", *wrapped-size, "*illegal memory access*"]
    wrong: {array: [count_out, items_out], at-most: all}
    example: select:type=u8,n=2^32+1000,keep=all
    fault: &select-count '`copy_if` and `remove_if` cut their count to an `int`'
    cause: The number of items is cut to an int.
  - subject: [thrust/partition, thrust/stable-partition]
    versions: ..2.3.2
    cases: {n: 2^31..2^40}
    check: error
    detail: "*illegal memory access*"
    example: partition:type=i8,n=2^31+4097,keep=all
    fault: *select-count
    cause: The number of items is cut to an int.
  # reports/evidence/cub-merge-sort-near-limit.cu
  - subject: [cub/merge, cub/merge-copy, cub/stable-merge]
    versions: ..2.3.2
    cases: {count: [i32, u32], n: [2^31-8192..2^31-1, 2^32-8192..2^32-1]}
    check: error
    detail: "*illegal memory access*"
    example: sort:key=u8,n=2^31-1,count=i32
    fault: Merge sort faults just under its count type's limit
    cause: Merge sort faults when the count lies just under the limit of its type.
  # reports/evidence/cub-segmented-radix-no-segments.cu
  - subject: cub/segmented-radix
    versions: ..2.3.2
    cases: {segments: gaps, n: 1..64}
    check: error
    detail: "?(during capture: )invalid ?(configuration )argument"
    example: segsort:n=16,segments=gaps
    fault: Segmented radix sort fails with no segments
    cause: With keys but no segments, it launches an empty grid.
  # reports/evidence/cub-nontrivial-runs-first-length.cu
  - subject: cub/nontrivial-runs
    versions: 2.1.*
    cases: {n: 33..}
    check: bounds
    detail: ["wrote before the start: lengths_out*", "out of bounds: *write at lengths_out?-1?*"]
    example: rle:key=u16,n=300007,input=sorted,runs=all,kind=nontrivial,launch=graph
    fault: '`NonTrivialRuns` writes before its lengths'
    cause: Each run stores the length of the run before it, and so does the first, unless it lies in the first warp.
  # reports/evidence/cub-histogram.cu has these five faults.
  - &narrow-product
    subject: cub/histogram-even
    versions: 2.1.*
    cases: {type: [u32, i32], upper: [highest, span-2^31-1, width-2^20]}
    check: [reference, uninit, bounds, error]
    wrong: {array: items_out, at-most: all}
    example: histogram:n=512,bins=100,lower=lowest,upper=highest
    fault: '`HistogramEven` overflows the items'' type'
    cause: It multiplies an item by the number of bins in the items' own type.
    link: https://github.com/NVIDIA/cub/issues/619
  - {<<: *narrow-product, cases: {type: [u32, i32], bins: 46342..}, example: "histogram:n=2048,bins=66000"}
  - subject: cub/histogram-even
    versions: 2.1..
    cases: {type: [i16, i32], lower: lowest, upper: [highest, 0..]}
    check: reference
    wrong: &any-counts {array: items_out, at-most: all}
    example: histogram:type=i16,n=512,bins=4,lower=lowest,upper=highest
    fault: &whole-range-fault '`HistogramEven` miscounts a signed type''s whole range'
    cause: &whole-range-cause It keeps the width of the range in the items' type, where it is negative. Then it puts all items in bin 0, or refuses the call.
    link: https://github.com/NVIDIA/cccl/issues/10975
  # hipCUB has a copy of CUB's test for overflow.
  - subject: &overflow-test [cub/histogram-even, hipcub/histogram-even]
    versions: 2.1..
    cases: {type: i32, lower: lowest, upper: [highest, 0..]}
    check: error
    detail: "*invalid argument*"
    example: histogram:type=i32,n=512,bins=4,lower=lowest,upper=highest
    fault: *whole-range-fault
    cause: *whole-range-cause
  - &negative-bytes
    subject: [cub/histogram-even, cub/histogram-range]
    versions: 2.1..
    cases: {type: i8, lower: [lowest, centred, top, ..-1]}
    check: reference
    wrong: *any-counts
    example: histogram:type=i8,n=512,lower=lowest
    fault: Histograms drop negative bytes
    cause: It counts each byte at its own value before it makes the bins, and takes a negative value for no bin.
    link: https://github.com/NVIDIA/cccl/issues/10977
  - {<<: *negative-bytes, subject: cub/histogram-range, cases: {type: i8, edges: open}, example: "histogram:type=i8,n=512,bins=4,edges=open,items=raw"}
  - &many-bins
    subject: cub/histogram-range
    versions: 2.1..
    cases: {type: bf16, bins: 257..}
    check: reference
    wrong: *any-counts
    example: &bf16-bins histogram:type=bf16,n=1024,bins=300,edges=open,upper=span-120
    fault: &many-bins-fault Histograms go wrong with more bins than the items' type can number
    cause: &many-bins-cause It passes the number of a bin, or of all bins, through the items' type, where that rounds or wraps.
    link: https://github.com/NVIDIA/cccl/issues/10976
  - {<<: *many-bins, cases: {type: f16, bins: 2049..}, example: &f16-bins "histogram:type=f16,n=1024,bins=3000,edges=open,upper=span-120"}
  - {<<: *many-bins, subject: cub/histogram-even, cases: {type: i16, bins: 32768..}, example: "histogram:type=i16,n=2048,bins=70000,upper=span-30000"}
  - &past-bins
    subject: cub/histogram-range
    versions: 2.1..
    cases: {type: bf16, bins: 257..}
    check: [bounds, error]
    detail: ["wrote past the end: items_out*", "out of bounds: *write at items_out*", "*illegal memory access*"]
    example: *bf16-bins
    fault: *many-bins-fault
    cause: *many-bins-cause
  - {<<: *past-bins, cases: {type: f16, bins: 2049..}, example: *f16-bins}
  - <<: *past-bins
    subject: *overflow-test
    cases: {type: i16, bins: 32768..}
    detail: ["*invalid argument*", "wrote past the end: *", "out of bounds: *write*", "*illegal memory access*"]
    example: histogram:type=i16,n=2048,bins=40000,upper=span-30000
  - subject: cub/histogram-even
    versions: 2.1..
    cases: &near-edges {type: [f32, f64], items: [edges, edges-inside, edges-closed, raw]}
    check: reference
    wrong: &last-bin {array: items_out, at: -1}
    example: &under-upper histogram:type=f32,n=512,bins=4,lower=centred,upper=width-4,items=edges
    fault: &under-upper-fault Even bins lose a float just under the upper edge
    cause: &under-upper-cause The item's bin rounds up to the number of bins, so it is counted past the last one.
  - subject: cub/histogram-even
    versions: 2.1..
    backend: sim
    cases: *near-edges
    check: uninit
    detail: "read of * shared variable temp_storage*"
    example: *under-upper
    fault: *under-upper-fault
    cause: *under-upper-cause
  # reports/evidence/rocprim-histogram-even.hip has these two faults.
  - subject: &even-bins [rocprim/histogram-even, hipcub/histogram-even]
    versions: 2.10.9..
    cases: &undivided {type: [u8, i8, u16, i16, u32, i32, u64, i64], upper: [span-N, highest, beyond, ..2^64-1]}
    check: reference
    wrong: *any-counts
    example: &undivided-example histogram:n=512,bins=7,upper=span-100,items=edges
    fault: &undivided-fault Even bins of integers go wrong unless they divide the range
    cause: &undivided-cause It rounds the width of a bin down, so items fall into later bins and past the last one. It divides by a width of 0 too.
  - subject: *even-bins
    versions: 2.10.9..
    cases: *undivided
    check: [bounds, error]
    detail: ["out of bounds: *atomic write*", "wrote past the end: *", "wrote before the start: *", "*signal 8*", "*past its findings, it crashed*"]
    example: *undivided-example
    fault: *undivided-fault
    cause: *undivided-cause
  - subject: *even-bins
    versions: 2.10.9..
    cases: *near-edges
    check: reference
    wrong: *last-bin
    example: *under-upper
    fault: *under-upper-fault
    cause: *under-upper-cause
  - subject: *even-bins
    versions: 2.10.9..
    cases: *near-edges
    check: bounds
    detail: ["out of bounds: *atomic write*", "wrote past the end: *"]
    example: *under-upper
    fault: *under-upper-fault
    cause: *under-upper-cause
  # reports/evidence/cub-histogram-near-limit.cu. How near depends on the size of the grid.
  - subject: [cub/histogram-even, cub/histogram-range]
    versions: 2.1..
    cases: {type: [u8, i8], n: 2^31-2^25..2^31-1}
    check: [reference, error]
    detail: ["wrong result*", "*illegal memory access*"]
    wrong: *any-counts
    example: histogram:type=u8,n=2^31-4097,count=i32
    fault: Histograms count bytes from before their input just under 2^31 items
    cause: It takes an int for any count below 2^31, and a block's offset wraps as it strides past the end.
  # reports/evidence/cub-transform-wide-items.cu. On a GPU the missing queries are whatever shared memory held.
  - &wide-queries
    subject: cub/search
    versions: 3.4..
    architecture: sm_90*
    backend: cuda
    cases: {key: u128, shift: 1..}
    check: reference
    wrong: {array: indices_out, at-most: all}
    example: search:key=u128,n=1024,shift=1
    intermittent: true
    fault: '`LowerBound` and `UpperBound` lose 16-byte queries off a 128-byte boundary'
    cause: DeviceTransform copies each tile from the boundary before it, and for such items does not add what it went back.
  - {<<: *wide-queries, architecture: "*", backend: sim, check: [uninit, reference], detail: ["*kernel_transform.cuh*", "wrong result*"]}
  # reports/evidence/cub-topk-empty.cu
  - &empty-topk
    subject: cub/topk
    versions: 3.2..
    cases: {n: 0}
    check: error
    detail: "?(during capture: )invalid ?(configuration )argument"
    example: topk:n=0
    fault: Top-k fails with no keys
    cause: With no keys, or no segments, it launches an empty grid.
  - {<<: *empty-topk, subject: cub/batched-topk, versions: 3.5.., cases: {n: 0..16}}
  # reports/evidence/rocprim-window-mask.hip. For gfx90a the shift compiles to s_lshl_b32, which, like the host's,
  # reads only 5 bits of its count.
  - subject: [rocprim/segmented-radix, hipcub/segmented-radix]
    versions: 2.10.9..
    cases: {key: [u32, i32], bits: [8-32, 16-32, 24-32, 31-32]}
    check: reference
    wrong: {array: [keys_out, values_out], only: order}
    example: segsort:val=u32,n=2,input=extremes,bits=8-32
    fault: &window Radix sorts use the wrong bits if the window ends at the key's top bit
    cause: A window that ends at the key's top bit gets its mask from 1 << 32, so short segments sort on the wrong bits.
  - subject: rocprim/segmented-radix
    versions: 2.10.9..
    cases: {key: [u64, i64], bits: [32-64, 33-64]}
    check: reference
    wrong: {array: [keys_out, values_out], only: order}
    example: segsort:key=i64,n=64,input=one-bit,bits=32-64
    fault: *window
    cause: A window that ends at the key's top bit gets its mask from 1 << 64, so short segments sort on the wrong bits.
  - subject: rocprim/segmented-radix
    versions: 2.10.9..
    backend: sim
    cases: {key: u128, bits: 64-128}
    check: reference
    wrong: {array: [keys_out, values_out], only: order}
    example: segsort:key=u128,val=u32,n=100,bits=64-128
    fault: *window
    cause: A window that ends at the key's top bit gets its mask from 1 << 128, so short segments sort on the wrong bits.
  - subject: [rocprim/radix, rocprim/radix-double, hipcub/radix, hipcub/radix-double]
    versions: 2.10.9..
    cases: {key: u32, bits: [8-32, 16-32, 24-32, 31-32], n: 1025..2^20}
    check: [reference, race, uninit]
    wrong: {array: [keys_out, values_out], at-most: all}
    example: sort:val=u32,n=3841,bits=8-32
    fault: *window
    cause: A window that ends at the key's top bit gets its mask from 1 << 32, so tiles are merged on the wrong bits, and items collide.
  # reports/evidence/rocprim-decomposer-window.hip. These are the suites' windows that are as the cause says.
  - subject: [rocprim/radix, rocprim/radix-double]
    versions: 3.4.1..
    cases: {key: struct12, bits: [3-8, 9-31, 28-41, 33-64], n: 257..2^20}
    check: [reference, race, uninit]
    wrong: {array: [keys_out, values_out], at-most: all}
    example: sort:key=struct12,val=u32,n=2049,order=desc,bits=3-8
    fault: Radix sorts with a decomposer use the wrong bits of a narrow window
    cause: If a window of under 32 bits starts above bit 0, tiles are merged on bits from below it, and items collide.
  # reports/evidence/rocprim-segment-counts.hip
  - subject: rocprim/segmented-radix
    versions: 2.10.9
    backend: sim
    cases: {n: 3000..}
    check: bounds
    detail: "*a copy writes 256 bytes of host memory*device_segmented_radix_sort.hpp:451*"
    example: segsort:val=u32,n=3000,segments=singletons
    fault: &counts Segmented radix sort overwrites the host's stack from 3,000 segments on
    cause: &counts-cause It copies 256 bytes into an array of one or two counts on the host's stack.
  # With a GPU, what the stray bytes do depends on how the compiler laid out the stack.
  - subject: rocprim/segmented-radix
    versions: 2.10.9
    backend: hip
    cases: {n: 3000..}
    check: error
    detail: "*died of signal 11*"
    example: segsort:val=u32,n=3000,segments=singletons
    intermittent: true
    fault: *counts
    cause: *counts-cause
  # reports/evidence/rocprim-storage-alignment.hip. What an AMD GPU makes of it is untested.
  - subject: rocprim/unique
    versions: 2.10.9
    backend: sim
    cases: {key: u128}
    check: bounds
    detail: "*misaligned*shared variable storage*"
    example: unique:key=u128,n=1
    fault: Shared memory holds 16-byte keys off their boundary
    cause: raw_storage aligns shared memory to at most 8 bytes, so it holds 16-byte keys off their boundary.
  # reports/evidence/rocprim-scratch-alignment.hip. There is an entry for each op that uses its scratch.
  - &misaligned-scratch
    subject: [rocprim/scan, hipcub/scan]
    versions: 2.10.9..
    backend: sim
    cases: {scratch-shift: 1..255}
    check: bounds
    detail: "misaligned: scratch*"
    example: scan:n=66001,scratch-shift=4
    fault: Scratch that is not aligned is used as it comes
    cause: It puts its arrays at the start of the scratch, without aligning it or asking for room to do so.
    link: https://github.com/ROCm/rocm-libraries/issues/8263
  - <<: *misaligned-scratch
    subject: [rocprim/scan-by-key, hipcub/scan-by-key]
    example: keyscan:n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/row-scan, hipcub/row-scan]
    example: segscan:n=20000,segments=rows-1000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/reduce-by-key, rocprim/deterministic-reduce-by-key, hipcub/reduce-by-key]
    example: keyreduce:n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/select, hipcub/select, hipcub/select-inplace]
    example: select:n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/partition, rocprim/three-way-partition, hipcub/partition, hipcub/three-way-partition]
    example: partition:n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/unique, rocprim/unique-by-key, hipcub/unique, hipcub/unique-by-key]
    example: unique:n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/run-length, rocprim/nontrivial-runs, hipcub/run-length, hipcub/nontrivial-runs]
    example: rle:n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/merge, rocprim/radix, hipcub/merge, hipcub/merge-copy, hipcub/stable-merge, hipcub/radix]
    example: sort:val=u32,n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/segmented-radix, hipcub/segmented-radix, hipcub/segmented-sort, hipcub/stable-segmented-sort]
    example: segsort:val=u32,n=3000,segments=singletons,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/device-merge, rocprim/merge-inplace, hipcub/device-merge]
    example: merge:n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [rocprim/nth-element, rocprim/partial-sort, rocprim/partial-sort-copy]
    example: topk:n=5000,scratch-shift=1
  - <<: *misaligned-scratch
    subject: hipcub/radix-topk
    example: topk:val=u32,n=5000,order=asc,scratch-shift=1
  - <<: *misaligned-scratch
    subject: [hipcub/segmented-radix-topk, hipcub/segmented-sort-topk]
    example: topk:val=u32,n=5000,k=1,order=asc,segments=singletons,scratch-shift=1
  # What the linked report saw on gfx90a with ROCm 7.2.1, whose rocPRIM is 4.2.
  - <<: *misaligned-scratch
    subject: rocprim/scan
    versions: 2.10.9..4.2.*
    backend: hip
    check: reference
    detail: "*"
    wrong: {array: items_out, at-most: all}
    intermittent: true
  # reports/evidence/rocprim-vector-alignment.hip. What an AMD GPU makes of it is untested.
  - &misaligned-vectors
    subject: [rocprim/radix, rocprim/radix-double, hipcub/radix, hipcub/radix-double, rocthrust/sort, rocthrust/stable-sort]
    versions: 4.2.0..
    backend: sim
    cases: {shift: 1..}
    check: bounds
    detail: "misaligned: @(keys|values)_@(in|out)*device_transform.hpp*"
    example: sort:val=u32,n=4500,shift=1
    fault: '`transform` moves vectors through pointers that are not aligned for them'
    cause: Its copy casts any pointer to one to vectors of up to 16 bytes, without a look at its alignment.
  # A sort copies only if its last pass ends in the scratch, so the size that shows it depends on the tuning.
  - <<: *misaligned-vectors
    subject: [rocprim/merge, hipcub/merge, hipcub/merge-copy, hipcub/stable-merge]
    example: sort:val=u32,n=2049,shift=1
  # They copy parts of their arrays that start at any key, so they need no shift.
  - <<: *misaligned-vectors
    subject: [rocprim/nth-element, rocprim/partial-sort, rocprim/partial-sort-copy]
    cases: {n: 1025..}
    detail: "misaligned: @(keys_in|keys_out|scratch)*device_transform.hpp*"
    example: topk:n=66001,k=half
  # reports/evidence/hipcub-half-limits.hip
  - subject: hipcub/segmented-reduce
    versions: 2.13.1..
    cases: {type: [f16, bf16], with: [min, max]}
    check: reference
    wrong: {array: items_out, got: 0}
    example: segreduce:type=f16,n=127,input=one-outlier,segments=singletons,with=max
    fault: Segmented `Min` and `Max` of 16-bit floats start from 0
    cause: Min and Max start from std::numeric_limits, which HIP does not define for its 16-bit floats, so 0 takes part in each segment.
  # reports/evidence/rocprim-nan-padding.hip. The stray stores land on the other outputs, and on the count.
  - &nan-padding
    subject: [rocprim/run-length, hipcub/run-length]
    versions: 2.13.1
    cases: {key: [f16, bf16, f32, f64], input: float-specials}
    check: [bounds, race, uninit, reference]
    detail: "*"
    wrong: {array: [keys_out, offsets_out, lengths_out, count_out], at-most: all}
    example: rle:key=f64,n=257,input=float-specials,runs=first
    fault: Run-length encoding writes past its arrays if the last key is a NaN
    cause: It pads the last tile with the last key, and a NaN starts a run at each place of the padding.
  - <<: *nan-padding
    subject: [rocprim/nontrivial-runs, hipcub/nontrivial-runs]
    example: rle:key=f64,n=257,input=float-specials,runs=first,kind=nontrivial
  - <<: *nan-padding
    subject: [rocprim/reduce-by-key, hipcub/reduce-by-key]
    cases: {key: [f16, bf16, f32, f64], input: [float-specials, nans]}
    wrong: {array: [keys_out, items_out, count_out], at-most: all}
    example: keyreduce:key=f64,n=1,input=float-specials
  # reports/evidence/rocprim-merge-partitions.hip
  - subject: rocprim/device-merge
    versions: 2.10.9..2.13.1
    cases: {n: 1..}
    check: bounds
    detail: ["*write at scratch*detail/device_merge.hpp*", "wrote past the end: scratch*"]
    example: merge:n=2
    fault: '`merge` writes past its scratch'
    cause: It asks for a word for each tile and one more, but every thread of its partition kernel stores one.
  # reports/evidence/rocprim-merge-inplace-empty.hip
  - subject: rocprim/merge-inplace
    versions: 4.0.0..
    cases: {n: 0}
    check: error
    detail: "it asks for * bytes of scratch"
    example: merge:n=0
    fault: '`merge_inplace` asks for petabytes of scratch to merge no keys'
    cause: It sizes its scratch by the logarithm of the longer input, and takes that of 0 to be 64.
  # reports/evidence/rocprim-merge-inplace-stream.hip. It has more races than a result lists. What an AMD GPU makes of
  # it is untested.
  - subject: rocprim/merge-inplace
    versions: 4.0.0..
    backend: sim
    cases: {n: 2^20+1..}
    check: race
    detail: "*"
    example: merge:key=u8,n=2^20+1
    fault: '`merge_inplace` leaves its stream above 2^20 keys'
    cause: It launches its global steps on the null stream, which is not ordered with a non-blocking one.
  # reports/evidence/rocprim-block-radix-2d.hip. In these subjects, f32 keys have a block of 32 by 2 threads.
  - subject: [rocprim/block-radix-sort, hipcub/block-radix-sort]
    versions: 3.0..
    cases: {key: f32}
    check: [race, bounds, uninit, reference, error]
    detail: "*"
    wrong: {array: keys_out, at-most: all}
    example: segsort:key=f32,n=192,segments=one
    fault: Block radix sort loses keys in a block of two or three dimensions
    cause: The ranking `match`, which is the default for whole waves, takes threadIdx.x for the thread's number.
  # reports/evidence/hipcub-block-merge-2d.hip. In this subject, f32 keys have a block of 8 by 4 by 2 threads.
  - subject: hipcub/block-merge-sort
    versions: 4.0..
    cases: {key: f32, n: 25..}
    check: reference
    wrong: {array: keys_out, at-most: all}
    example: segsort:key=f32,n=192,segments=one
    fault: '`BlockMergeSort` loses keys in a block of two or three dimensions'
    cause: It merges only as many keys as blockDim.x threads hold.
