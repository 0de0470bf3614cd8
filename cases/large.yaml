# Index overflow: sizes just above each power of two where an index or a counter can run out, and dense within the
# last tiles under each count type's limit. Mostly 1-byte items, which reach those sizes in the least time and memory.
version: 1
stand-ins: true

# golden/large.txt has these from the CPU references.
cases:
  - sort:n=2^28
  - sort:val=u32,n=2^28,input=low-entropy
  - segsort:val=index32,n=2^28,segments=rows-8192
  - segsort:val=index32,n=2^28+5,input=few-distinct,segments=rows-1023
  - scan:n=2^28+5
  - scan:type=u8,n=2^31+4097
  - keyscan:n=2^28+5
  - keyscan:n=2^28+5,runs=sparse
  - select:n=2^28+5
  - select:type=u8,n=2^31+4097,by=predicate
  - partition:n=2^28+5
  - partition:n=2^28+5,by=predicate,ways=3
  - unique:n=2^28+5
  - unique:val=u32,n=2^28+5,runs=every-4
  - rle:n=2^28+5
  - rle:n=2^28+5,kind=nontrivial
  - heads:n=2^28+5
  - heads:key=u8,n=2^30+1001,runs=every-4
  - segreduce:n=2^28+5
  - segreduce:n=2^28+5,segments=power-law,with=argmin
  - gather:n=2^28+5
  - gather:n=2^28+5,indices=reversed
  - relabel:key=u8,n=2^28+5
  - relabel:n=2^28+5,input=few-distinct
  - topk:key=f32,val=index32,n=2^28,input=cluster-16,k=64,segments=rows-32768
  - merge:val=u32,n=2^28+5,interleave=stretches
  - segscan:n=2^28,segments=rows-8192
  - keyreduce:n=2^28+5
  - histogram:n=2^28+5
  - search:n=2^28+5,queries=few,query-order=sorted,interleave=stretches

lists:
  - &above [2^28+5, 2^30+1001, 2^31+4097, 2^32+1000]
  # Tiles hold up to some 30,000 items, and a fault may need the last one to be nearly empty or nearly full.
  - &under-i32 {multiply: [2^31], add: [-1, -2, -130, -517, -1031, -2050, -3079, -4097, -6151, -12289, -24593]}
  # The last tile holds fewer items than its block has threads, for any tile of up to 8,192 and 128 threads or more.
  - &just-under-i32 {multiply: [2^31], add: -8192..-1/127}
  - &under-u32 {multiply: [2^32], add: [-1, -1031, -4097, -12289]}
  - &words [2^28+5, 2^30+1001]
  # With these, positions in the output run as high as those in the input.
  - &kept [all, all, dense, random]
  - &runs [all, every-4, random]
  - &patterns [random, random, all-equal, few-distinct, sorted]

groups:
  - {op: sort, product: {n: *above, key: u8}, drawn: {order: every, input: *patterns}}
  - {op: sort, product: {n: 2^32-1, key: u8, val: u32, count: u32}}
  - {op: sort, product: {n: [2^31-1, 2^31-2050], key: u8, count: i32}}
  - {op: sort, product: {n: 2^28, key: f32, val: [none, u32]}}
  - op: segsort
    product: {n: [2^28+5, 2^31+4097, 2^32+1000], key: u8, segments: [rows-8192, rows-8191]}
    drawn: {val: [none, none, index32]}
  - {op: segsort, product: {n: 2^28+5, key: u8, segments: rows-15}}
  # A row above 2^30, and more than 2^32 items in more than 2^16 long rows.
  - {op: segsort, product: &huge-row {n: 2^30+2^20, segments: rows-2^30+1001}, drawn: {key: u8}}
  - {op: segsort, product: &long-rows {n: 2^32+2^16, segments: rows-2^16}, drawn: {key: u8}}
  - {op: sort, product: {n: 2^28+5, key: u8, val: [u32, u64], values: mixed}}

  - {op: [scan, select, partition, unique, rle, heads, keyscan], product: {n: *words}}

  - {op: scan, product: {n: *above, type: u8}, drawn: &scans {kind: every, with: [sum, sum, affine]}}
  - {op: scan, product: {n: *under-i32, type: u8, count: i32}, drawn: *scans}
  - {op: scan, product: {n: *under-u32, type: u8, count: u32}, drawn: *scans}
  - {op: keyscan, product: {n: *above, key: u8, type: u8}, drawn: &keyscans {runs: [none, sparse, random], kind: every}}
  - {op: keyscan, product: {n: [2^31-1, 2^31-2050], key: u8, type: u8, count: i32}, drawn: *keyscans}
  - {op: keyscan, product: {n: 2^32-1, key: u8, type: u8, count: u32}, drawn: *keyscans}

  - {op: select, product: {n: *above, type: u8, by: every}, drawn: {keep: *kept}}
  - {op: select, product: {n: *under-i32, type: u8, count: i32, keep: all, by: every}}
  - {op: select, product: {n: *just-under-i32, type: u8, count: i32, keep: all, by: predicate}}
  - {op: select, product: {n: *under-u32, type: u8, count: u32}, drawn: {keep: *kept, by: every}}
  - {op: partition, product: {n: *above, type: u8}, drawn: &partitions {keep: [all, none, random], by: every, ways: every}}
  - {op: partition, product: {n: *under-i32, type: u8, count: i32}, drawn: *partitions}
  - {op: partition, product: {n: *under-u32, type: u8, count: u32}, drawn: *partitions}

  - {op: [unique, heads], product: {n: *above, key: u8}, drawn: &keyed {runs: *runs}}
  - {op: unique, product: {n: *under-i32, key: u8, count: i32}, drawn: *keyed}
  - {op: unique, product: {n: *under-u32, key: u8, count: u32}, drawn: *keyed}
  - {op: heads, product: {n: [2^31-1, 2^31-2050], key: u8, count: i32}, drawn: *keyed}
  - {op: heads, product: {n: 2^32-1, key: u8, count: u32}, drawn: *keyed}
  - {op: rle, product: {n: *above, key: u8}, drawn: &encodings {runs: [none, *runs], kind: every}}
  - {op: rle, product: {n: *under-i32, key: u8, count: i32}, drawn: *encodings}

  - op: segreduce
    product: {n: [2^28+5, 2^31-1, 2^31+4097, 2^32+1000], type: u8, segments: [rows-8191, power-law]}
    drawn: {with: every}
  - {op: segreduce, product: {n: 2^28+5, type: u8, segments: rows-3}}
  - {op: segreduce, product: *huge-row, drawn: {type: u8}}
  - {op: segreduce, product: *long-rows, drawn: {type: u8}}
  - {op: gather, product: {n: *above, type: u8}, drawn: {indices: [reversed, last, identity]}}
  - {op: relabel, product: {n: [2^28+5, 2^31+4097], key: u8}}

  # So far above 2^32 that whole tiles, segments and a digit's bins begin there, and not only the last items lie there.
  - {op: [sort, heads], product: {n: &far-above 2^32+2^28+5, key: u8}}
  - {op: scan, product: {n: *far-above, type: u8}}
  - {op: keyscan, product: {n: *far-above, key: u8, type: u8}}
  - {op: [select, partition], product: {n: *far-above, type: u8, keep: all}}
  - {op: unique, product: {n: *far-above, key: u8, runs: all}}
  - {op: segreduce, product: {n: *far-above, type: u8, segments: rows-8191, with: [sum, argmax]}}
  # One run whose length passes each count type's limit.
  - {op: rle, product: {n: [2^31+4097, 2^32+1000], key: u8, runs: none}}

  # Only the CPU can check across ranks, which bounds the size.
  - {op: bucketsort, product: {n: 2^24+1, keybits: 24, input: [random, all-equal]}}

  # topk. In `sorted`, the largest keys come last.
  - {op: topk, product: {n: 2^28+5, key: f32, val: index32, k: 1024, input: [rounding, sorted, ties, cluster-12, cluster-24]}}
  - {op: topk, product: {n: 2^28+5, val: [none, u32], k: [1, half], values: mixed}}
  - {op: topk, product: {n: 2^28, key: f32, val: [none, index32], k: [64, 2048], segments: rows-32768, input: cluster-16}}
  - {op: topk, product: {n: 2^28+5, key: f32, val: index32, k: [2, 8], segments: rows-1000}}
  - {op: topk, product: {n: 2^28, key: f16, k: 2^27+1, input: ties}}
  - {op: topk, product: {n: 2^31-1, key: u8, count: i32, k: 1024}}
  - {op: topk, product: {n: 2^32-1, key: u8, count: u32, k: 1024}}
  # The best keys lie on both sides of 2^32, or k itself is above that.
  - {op: topk, product: {n: 2^32+2^28+5, key: u8, input: floor-2^20, k: 1024}}
  - {op: topk, product: {n: 2^32+2^28+5, key: u8, k: 2^32+1000}}
  - {op: topk, product: {n: 2^31+2^28+5, key: u8, val: index32, input: floor-2^20, k: 1024}}
  - {op: topk, product: *huge-row, drawn: {key: u8, k: 64}}
  - {op: topk, product: {n: 2^32+2^21, segments: rows-2048, key: u8, k: 8}}
  - {op: topk, product: *long-rows, drawn: {key: u8, k: 64}}

  # histogram. With one bin or equal items, a count passes 2^31 or 2^32, where 32-bit counters wrap.
  - {op: histogram, product: {n: 2^28+5, type: [u8, u32, i32, f32], edges: [even, uneven]}}
  - {op: histogram, product: {n: 2^28+5, type: [u8, u32, f32], input: all-equal}}
  - {op: histogram, product: {n: 2^28+5, type: [i32, f32], bins: [2048, 2^18], items: around}}
  - {op: histogram, product: {n: [2^31-1, 2^31-4097], type: u8, count: i32}}
  - {op: histogram, product: {n: 2^32-1, type: u8, count: u32, input: one-outlier}}
  - {op: histogram, product: {n: 2^31+4097, type: u8}}
  - {op: histogram, product: {n: 2^32+2^28+5, type: u8, counter: every, input: one-outlier}}
  - {op: histogram, product: {n: 2^32+2^28+5, type: u8, counter: u64, edges: [even, uniform]}}
  # So many bins that a copy of them for each block passes 2^31 counters, and so many that a bin's number does.
  - {op: histogram, product: {n: 2^22+1, type: i64, bins: [2^23+1, 2^31+1000]}}

  # segscan: short and long rows, columns, and the middle axis of an array.
  - {op: segscan, product: {n: 2^28, segments: [rows-256, rows-8192, rows-1048576], type: [u32, f32]}}
  - {op: segscan, product: {n: 2^28+5, type: u8, segments: [power-law, gaps]}, drawn: {direction: every, kind: every}}
  - {op: segscan, product: {n: 2^28+5, type: u8, segments: rows-3, kind: exclusive}}
  - {op: segscan, product: {n: 2^28, segments: rows-1048576, stride: [1, 1024], direction: reverse}}
  - {op: segscan, product: {n: 2^28, segments: rows-16777216, stride: [16, 2^20]}}
  - {op: segscan, product: {n: 2^30+1001, type: u8, segments: one, kind: exclusive}}
  - {op: segscan, product: {n: 2^31-2, type: u8, segments: rows-49981, kind: exclusive, count: i32}}
  - {op: segscan, product: {n: 2^32-1, type: u8, segments: rows-65537, kind: exclusive, count: u32}}
  # Whole rows begin above 2^32, though no one size of the array comes near it.
  - {op: segscan, product: {n: 2^32+2^28, type: u8, segments: rows-16384, kind: exclusive}}
  - {op: segscan, product: {n: 2^32+2^28, type: u8, segments: rows-16384, kind: exclusive, with: affine, direction: reverse}}
  - {op: segscan, product: {n: 2^32+2^28, type: u8, segments: rows-1114112, stride: 17, kind: exclusive, with: affine}}
  - {op: segscan, product: {n: 2^32+2^28, type: u8, segments: rows-142606336, stride: 2^17, kind: exclusive, with: affine}}

  # keyreduce: ranks, and the length of one run, that pass each count type's limit.
  - {op: keyreduce, product: {n: 2^28+5, type: [u32, f32], runs: [random, sparse, none]}}
  - {op: keyreduce, product: {n: 2^28+5, runs: [all, every-100000], with: [affine, min]}}
  - {op: keyreduce, product: {n: 2^31-1, key: u8, type: u8, count: i32, runs: [all, random]}}
  - {op: keyreduce, product: {n: 2^31-2050, key: u8, type: u8, count: i32, runs: every-4}}
  - {op: keyreduce, product: {n: 2^31+4097, key: u8, type: u8, runs: sparse}}
  - {op: keyreduce, product: {n: 2^32-1, key: u8, type: u8, count: u32}}
  - {op: keyreduce, product: {n: *far-above, key: u8, type: u8, runs: [all, none]}}

  # merge and search. One input alone passes 2^32 keys, and so do the bounds and the queries of a search.
  - {op: merge, product: {n: 2^28+5, val: [none, u32], interleave: every}, drawn: {first: [half, random]}}
  - {op: merge, product: {n: 2^28+5, val: u32, input: [all-equal, mixed-width], first: [half, all-but-one]}}
  - {op: merge, product: {n: 2^28+5, key: u64, first: one}}
  # Inputs in long stretches are the quickest to make.
  - {op: merge, product: {n: [2^30+1001, 2^31+4097], key: u8, interleave: stretches}}
  - {op: merge, product: {n: 2^31-1, key: u8, count: i32, interleave: stretches}}
  - {op: merge, product: {n: 2^32-1, key: u8, count: u32, interleave: stretches}}
  - {op: merge, product: {n: *far-above, key: u8, first: [2^27, all-but-2^27], interleave: stretches}}
  - {op: search, product: {n: 2^28+5, queries: [few, n], query-order: every, bound: every}}
  - {op: search, product: {n: 2^28+5, queries: few, query-order: sorted, input: [all-equal, mixed-width], interleave: stretches}}
  - {op: search, product: {n: 2^31-1, key: u8, count: i32, queries: 2^20, query-order: every}}
  - {op: search, product: {n: 2^32-1, key: u8, count: u32, queries: 2^20, query-order: sorted}}
  - {op: search, product: {n: *far-above, key: u8, queries: 2^20, query-order: every}}
  - {op: search, product: {n: 1000, key: u8, queries: 2^31-1, count: i32, query-order: sorted, interleave: stretches}}
  - {op: search, product: {n: 1000, key: u8, queries: 2^32+2^20, query-order: sorted, interleave: stretches}}

  # Rows that a single warp or block takes.
  - {op: [segsort, segscan], product: {n: 2^28+5, segments: rows-128}}
