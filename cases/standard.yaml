# Every small n, the edges of every plausible tile, and sizes to 2^24, with the other parameters drawn afresh
# at each size. golden/standard.txt has one digest for each op over all of this.
version: 1
stand-ins: true
sim-limit: 40000

lists:
  - &every-small 0..1100
  # One or two tiles of 32 to 1,024 threads with 1 to 32 items each, and one item either way.
  - &tile-edges {multiply: [32..1024/32, 1..32, 1..2], add: -1..1}
  # Where libraries change algorithm, and where narrow counters and floats run out.
  - &middle [{multiply: [[2^16, 2^17, 2^18], [2, 3]], add: -1..1}, 100003, 555555]
  - &long [2^20-1, 2^20+1, 3000017, 2^22+1]
  - &longest [2^24-1, 2^24, 2^24+1]
  - &regimes [1, 2, 100, 1000, 5000, 40000, 150001]
  - &specials [float-specials, extremes]
  - &floats [f16, bf16, f32, f64]
  - &windows [all, all, all, all, 0-1, 0-7, 1-8, 4-4, 3-12, 8-16, 9-31, 8-32, 24-32, 7-57, 33-64, 63-65, 64-128]
  - &flags [every, every-3, every-4, every-32, every-1024, after-1000, after-20000]
  - &layouts [every, rows-2, rows-7, rows-64, rows-129, rows-1024, rows-8192, 0+0+1, 1+5000+0+33]
  - &called
    count: every
    shift: [0, 0, 0, 1, 2, 3, 7]
    scratch-shift: [0, 0, 0, 0, 1, 4, 100]
    launch: [plain, plain, plain, plain, plain, graph]
    seed: 0..3
  - &sorts {key: every, val: every, order: every, bits: *windows, inplace: [no, no, no, yes], <<: *called}
  - &scans {type: every, out: [same, same, same, same, u32, u64, i32, i64, f32, f64], kind: every,
            init: [none, none, 0, 1, 42, -17], with: every, inplace: [no, no, yes], <<: *called}
  - &selections {type: every, input: every, by: every, inplace: [no, no, yes], <<: *called}
  - &keyed {key: every, input: every, <<: *called}
  - &reductions {type: every, with: every, <<: *called}
  - &terms [fractions, rounding, magnitudes, infinities, nans]
  - &tiled [pivots, bins, lowest-1, highest-1, lowest-32, highest-32, zero-32, ones-32, equal-32, digit-32, lowest-256, highest-256,
            zero-256, equal-256, digit-256, lowest-8192, highest-8192, zero-8192, equal-8192, digit-8192, sorted-256,
            sorted-2048, sorted-8192, markers-256, markers-2048, markers-8192]
  - &dense {n: [*every-small, *tile-edges]}

groups:
  # Ops run in this order. These two have the cases that take the CPU longest, which must not be left to the end.
  - {op: relabel, product: *dense, drawn: *keyed}
  - {op: relabel, product: {n: [*middle, *long, *longest]}, drawn: *keyed}
  - op: bucketsort
    product: {n: [0..130, 1023..1025, *middle, *long]}
    drawn: {key: [u32, i32, u64, i64], input: every, keybits: 1..20, seed: 0..3, shift: [0, 0, 1]}
    draws: 2

  - {op: sort, product: *dense, drawn: {input: every, <<: *sorts}, draws: 3}
  - {op: sort, product: {n: *middle}, drawn: {input: every, <<: *sorts}, draws: 6}
  - {op: sort, product: {n: [*long, *longest]}, drawn: {input: every, <<: *sorts}, draws: 2}
  # Each pattern and type in each of a library's algorithms.
  - {op: sort, product: {n: [1000, 20000], key: every, input: every}, drawn: {val: every, order: every, seed: 0..3}}
  - op: sort
    product: {n: *regimes, key: *floats, input: *specials, order: every, bits: [all, 0-15, 4-16]}
    drawn: {val: every, seed: 0..99}
  # Windows of every shape: at either end and inside, within a digit and across digits and words.
  - op: [sort, segsort]
    product:
      n: [300, 9000]
      key: every
      bits: [0-0, 8-8, 0-1, 7-8, 0-3, 2-5, 5-8, 1-7, 0-8, 0-9, 7-9, 8-16, 15-16, 1-16, 0-15, 3-14, 0-17, 12-20, 16-32,
             31-32, 1-32, 0-31, 32-32, 0-33, 31-33, 32-64, 63-64, 1-64, 0-63, 17-50, 0-65, 63-65, 64-128, 127-128, 9-119]
    drawn: {val: every, order: every, input: [random, random, mixed-width, extremes, one-bit]}

  - {op: segsort, product: {n: *every-small}, drawn: {input: every, segments: *layouts, <<: *sorts}, draws: 3}
  # The tile edges are in the segments' lengths too.
  - {op: segsort, product: {n: *tile-edges}, drawn: {input: every, segments: [one, one, *layouts], <<: *sorts}}
  - {op: segsort, product: {n: *tile-edges, segments: one}, drawn: {input: every, <<: *sorts}, draw-seed: 1}
  - {op: segsort, product: {n: [*middle, *long]}, drawn: {input: every, segments: *layouts, <<: *sorts}, draws: 4}
  - {op: segsort, product: {n: *longest}, drawn: {input: every, segments: [odd, power-law, rows-8192], <<: *sorts}}
  # Libraries sort many segments in another way than few.
  - op: segsort
    product: {n: {multiply: [[499, 500, 501, 2999, 3000, 3001], [1, 7]]}, segments: [singletons, rows-7, 7+0, 1+13]}
    drawn: {input: every, <<: *sorts}
    draws: 4
  - op: segsort
    product: {n: [100, 5000, 100000], key: *floats, input: *specials, segments: [rows-7, odd, power-law]}
    drawn: {val: every, order: every, seed: 0..99}

  - {op: scan, product: *dense, drawn: {input: every, <<: *scans}, draws: 4}
  - {op: scan, product: {n: [*middle, *long, *longest]}, drawn: {input: every, <<: *scans}, draws: 4}
  - op: scan
    product: {n: [1000, 20000], type: every, out: every, with: every, kind: every}
    drawn: {input: every, init: [none, 1]}
  - {op: keyscan, product: *dense, drawn: {runs: *flags, key: every, input: every, <<: *scans}, draws: 2}
  - op: keyscan
    product: {n: [*middle, *long, *longest]}
    drawn: {runs: *flags, key: every, input: every, <<: *scans}
    draws: 2

  - {op: select, product: *dense, drawn: {keep: *flags, <<: *selections}, draws: 4}
  - {op: select, product: {n: [*middle, *long, *longest]}, drawn: {keep: *flags, <<: *selections}, draws: 4}
  - {op: partition, product: *dense, drawn: {ways: every, keep: *flags, <<: *selections}, draws: 3}
  - op: partition
    product: {n: [*middle, *long, *longest]}
    drawn: {ways: every, keep: *flags, <<: *selections}
    draws: 3
  - {op: [select, partition], product: {n: *regimes, keep: *flags}, drawn: *selections, draws: 3}

  - {op: unique, product: *dense, drawn: &uniques {val: every, inplace: [no, no, yes], runs: *flags, <<: *keyed}, draws: 3}
  - {op: unique, product: {n: [*middle, *long, *longest]}, drawn: *uniques, draws: 3}
  - {op: rle, product: *dense, drawn: &encodings {kind: every, runs: *flags, <<: *keyed}, draws: 3}
  - {op: rle, product: {n: [*middle, *long, *longest]}, drawn: *encodings, draws: 3}
  - {op: heads, product: *dense, drawn: &heads {inplace: every, runs: *flags, <<: *keyed}}
  - {op: heads, product: {n: [*middle, *long, *longest]}, drawn: *heads, draws: 2}
  - {op: [unique, rle, heads], product: {n: *regimes, runs: *flags}, drawn: *keyed, draws: 3}
  - op: [unique, rle, heads, keyscan]
    product: {n: *regimes, key: *floats, input: *specials}
    drawn: {runs: [random, all, dense], seed: 0..99}
    draws: 2

  - {op: segreduce, product: *dense, drawn: &any-reduction {input: every, segments: [one, *layouts], <<: *reductions}, draws: 2}
  - {op: segreduce, product: {n: [*middle, *long, *longest]}, drawn: *any-reduction, draws: 2}
  - op: segreduce
    product: {n: [100, 5000], type: every, with: every, input: [*specials, all-equal]}
    drawn: {segments: [with-empty, singletons, rows-2, power-law], seed: 0..99}

  - {op: gather, product: *dense, drawn: &gathers {type: every, input: every, indices: every, <<: *called}}
  - {op: gather, product: {n: [*middle, *long, *longest]}, drawn: *gathers}

  # Small cases cost least, so each small n meets still more types and patterns.
  - {op: sort, product: {n: *every-small}, drawn: {input: every, <<: *sorts}, draws: 6, draw-seed: 2}
  - {op: scan, product: {n: *every-small}, drawn: {input: every, <<: *scans}, draws: 6, draw-seed: 2}
  - {op: select, product: {n: *every-small}, drawn: {keep: *flags, <<: *selections}, draws: 6, draw-seed: 2}
  - {op: unique, product: {n: *every-small}, drawn: *uniques, draws: 3, draw-seed: 2}

  # Values that fill their width, indices of each width, and initial values at their types' limits.
  - op: sort
    product: {n: [1..1100/7, *regimes, *middle, 2^22+1]}
    drawn: {input: every, val: [u16, u32, u64, u32, u64, index32, index64], values: mixed, <<: *sorts}
    draws: 2
  - op: segsort
    product: {n: [1..1100/7, *regimes, *middle]}
    drawn: {input: every, segments: *layouts, val: [u16, u32, u64, index64], values: mixed, <<: *sorts}
    draws: 2
  - {op: unique, product: {n: [1..1100/7, *regimes, *middle]}, drawn: {val: [u16, u32, u64], values: mixed, <<: *uniques}}
  - op: [scan, keyscan]
    product: {n: *regimes, type: every, init: [wide, lowest, highest]}
    drawn: {kind: every, with: every, input: [random, all-zero, extremes]}
    draws: 2

  # Floats that need fractions, that round, and that are not finite.
  - op: scan
    product: {n: [2..40, 41..1100/29, 2049, 5000, 20000, 70001], type: *floats, input: *terms}
    drawn: &float-scans {kind: every, init: [none, none, 1, wide], seed: 0..99, inplace: [no, no, yes]}
  - {op: scan, product: {n: [100, 5000], type: *floats, out: [f32, f64], input: *terms, kind: every}}
  - op: keyscan
    product: {n: [33, 257, 1025, 5000, 20000], type: *floats, input: *terms}
    drawn: {runs: *flags, <<: *float-scans}
    draws: 3
  - op: [scan, keyscan]
    product: {n: [2, 100, 1000, 5000, 20000], type: *floats, input: [nans, infinities], with: max, kind: every}
    drawn: {seed: 0..99}
  - op: segreduce
    product: {n: [100, 5000, 20000], type: *floats, input: *terms}
    drawn: {segments: [one, *layouts], with: [sum, sum, sum, every], seed: 0..99}
    draws: 6
  - op: [sort, segsort]
    product: {n: [1000, 20000], key: *floats, input: [rounding, nans]}
    drawn: {val: every, order: every, seed: 0..99}
  - {op: [scan, keyscan], product: {n: [1..1100/13, 1101..40000/997], with: checked}, drawn: {type: [u32, u64], kind: every}}

  # Patterns that know about waves and tiles, and long segments around short ones.
  - op: sort
    product: {n: &tiled-sizes [100, 1024, 2048, 2049, 5000, 33000, 150001], input: *tiled}
    drawn: &tiled-sorts {key: every, val: every, values: every, order: every, seed: 0..99}
    draws: 2
  - {op: segsort, product: {n: *tiled-sizes, input: *tiled}, drawn: {segments: [one, *layouts], <<: *tiled-sorts}}
  - op: [scan, keyscan]
    product: {n: [5000, 33000, 150001], input: *tiled}
    drawn: {type: every, with: [sum, max], kind: every, seed: 0..99}
  - op: segreduce
    product: {n: [5000, 33000], input: *tiled}
    drawn: {segments: [one, *layouts], <<: *reductions}
    draws: 2
  - {op: [unique, rle, heads, relabel], product: {n: [5000, 33000], input: *tiled}, drawn: {key: every, seed: 0..99}}
  - op: [select, partition]
    product: {n: *tiled-sizes, keep: &tiled-flags [tiles-32, tiles-256, tiles-2048, tiles-8192]}
    drawn: *selections
  - {op: [unique, rle, heads, keyscan], product: {n: *tiled-sizes, runs: *tiled-flags}, drawn: {key: every, seed: 0..99}}
  - op: segsort
    product: &long-and-short {n: [39000, 300007], segments: [5000+3+5000, 9000+100+9000+0+20000, 40000+100+40000]}
    drawn: {input: every, <<: *sorts}
    draws: 3
  - {op: gather, product: {n: *tiled-sizes, indices: nearly-identity}, drawn: {type: every, seed: 0..99}}
  - {op: segreduce, product: *long-and-short, drawn: {input: every, <<: *reductions}, draws: 3}

  # Sequences: long enough to wrap a counter of 10 bits, at a size for sim's tiles and at one for a GPU's; and short
  # ones that vary what follows what, half of them in graphs.
  - op: &unsegmented [sort, scan, keyscan, select, partition, unique, rle, heads, gather, relabel]
    product: {n: [2^15, 2^17], calls: 1030}
  - op: &segmented [segsort, segreduce]
    product: {n: [2^15, 2^17], segments: rows-32, calls: 1030}
  - {op: *unsegmented, product: {n: [300, 2^12, 20000], seed: [0, 100], launch: [plain, graph], calls: 16}}
  - op: *segmented
    product: {n: [320, 2^12, 20000], segments: [rows-32, power-law], launch: [plain, graph], calls: 16}
  # Refused allocations.
  - {op: *unsegmented, product: {n: [1, 2^10, 20000, 2^17], refuse: 1..6}}
  - {op: *segmented, product: {n: [32, 2^10, 20000, 2^17], segments: rows-32, refuse: 1..6}}

  # topk
  - op: topk
    product: {n: 0..1100}
    drawn:
      k: [1, 2, 3, 8, 32, 50, 64, 256, half, all-but-one, all]
      segments: [one, one, one, one, odd, rows-32]
      input: &crowded-keys [every, ties, ties, cluster-11, cluster-20, floor-16, ceiling-16, nans, rounding]
      <<: &topks {key: [every, u32, f32, f32, f32], val: [every, none, index32, index64], values: every, order: [desc, desc, asc],
                  <<: *called}
  - op: topk
    product: {n: {multiply: [[128, 256, 384, 512, 1024], [2, 3, 4, 8, 12, 16, 32]], add: -1..1}}
    drawn: {k: every, segments: one, input: *crowded-keys, <<: *topks}
    draws: 2
  # Every small k, and those around each size of buffer.
  - op: topk
    product: {k: [0..130, {multiply: [[256, 384, 512, 1024, 2048, 4096, 8192]], add: -1..1}], n: 2^14}
    drawn: {segments: [one, one, rows-256, rows-8192], input: *crowded-keys, <<: *topks}
  - {op: topk, product: {n: [3000, 30000], segments: *layouts}, drawn: {k: [1, 2, 8, 32, 64], input: *crowded-keys, <<: *topks}, draws: 3}
  # Rows as kernels take them: 64 to 512 experts, and the scores of a context or of a vocabulary.
  - op: topk
    product: {n: 23040, segments: [rows-8, rows-16, rows-32, rows-60, rows-64, rows-128, rows-160, rows-256, rows-384, rows-512],
              k: [1, 2, 4, 6, 8]}
    drawn: &scores
      input: [random, rounding, rounding, ties, cluster-12, cluster-20, floor-64, nans]
      <<: &score-types {key: [u32, f32, f32, f32, f16, bf16], val: [none, index32, index32, index64], order: [desc, desc, asc],
                        seed: 0..99}
    draws: 2
  - op: topk
    product: {n: 2^15, segments: [rows-1024, rows-2047, rows-2048, rows-2049, rows-4096, rows-8192, rows-16384], k: every}
    drawn: *scores
  - op: topk
    product: {n: [2^20, 455808], segments: [rows-32768, rows-50257, rows-65536, rows-131072, rows-151936, 200000+7+70000+2048],
              k: [1, 50, 64, 256, 1024, 2048]}
    drawn: *scores
  # The k-th key in a crowd of each size, which shares each number of digits.
  - op: topk
    product:
      n: [3000, 20000, 150001, 2^20]
      input: [ties, cluster-5, cluster-8, cluster-10, cluster-11, cluster-12, cluster-16, cluster-20, cluster-22, cluster-24,
              cluster-30, cluster-128, floor-64, floor-4096, ceiling-64, ceiling-4096, bins]
      seed: 0..3
    drawn: {k: [8, 64, 256, 1024, 2048, half], key: [u32, i32, f32, f32, f32, f16, bf16], val: [none, index32, index32],
            order: [desc, desc, asc], segments: [one, one, rows-16384]}
    draws: 2
  - op: topk
    product: {n: [3000, 150001], key: [u64, i64, f64, u128], input: [cluster-22, cluster-33, cluster-44, cluster-56, cluster-100]}
    drawn: {k: [8, 256, 2048], val: [none, index32, u64], order: every, seed: 0..3}
  - op: topk
    product: {n: [100, 5000, 150001], key: *floats, input: [*specials, nans, infinities, ties], order: every}
    drawn: {k: [1, 8, 64, half, all-but-one], val: [none, index32], segments: [one, one, rows-1000], seed: 0..99}
    draws: 2
  - {op: topk, product: {n: [2048, 30000], input: *tiled}, drawn: {k: [8, 64, 1024, half], <<: *score-types}}
  - {op: topk, product: {n: [*middle, *long]}, drawn: {k: every, segments: [one, one, rows-8192, rows-100000], input: *crowded-keys, <<: *topks}, draws: 3}
  - {op: topk, product: {n: *longest}, drawn: {k: [64, 2048, half], <<: *scores}}
  # Kernels choose their way by the number of rows too. These have more than 32 long rows, and more than a GPU has SMs.
  - op: topk
    sim-limit: 2^20
    product: {n: 680000, segments: [rows-20000, rows-4000], input: [cluster-12, floor-64], key: f32, val: index32, k: 2048}

  # Structs and computed iterators. Libraries give wide items fewer threads, or one item a thread, so tiles are small.
  - op: [sort, segsort]
    product: {key: &narrow-structs [struct12, struct24], n: &struct-sizes [0, 1, 64, 255, 256, 257, 768, 1281, 2048, 5000, 20011, 300007, 2^21+1]}
    drawn: &struct-sorts {input: every, order: every, inplace: [no, no, no, yes], <<: *called}
  - {op: [sort, segsort], product: {val: *narrow-structs, values: mixed, n: *struct-sizes}, drawn: *struct-sorts}
  - op: [sort, segsort]
    product: {key: struct776, n: &wide-sizes [0, 1, 32, 65, 128, 257, 513, 1500, 50021]}
    drawn: *struct-sorts
  - {op: [sort, segsort], product: {val: struct776, values: mixed, n: *wide-sizes}, drawn: *struct-sorts}
  - op: sort
    product: {key: struct12, val: [u32, struct24], n: *struct-sizes}
    drawn: {input: [few-distinct, low-entropy, random], bits: [all, all, 0-7, 9-31, 28-41, 33-64], order: every}
  - op: [scan, keyscan, segscan]
    product: {type: *narrow-structs, n: *struct-sizes}
    drawn: &struct-scans {input: every, with: [sum, sum, max], kind: every, init: [none, none, wide], <<: *called}
  - {op: [scan, keyscan, segscan], product: {type: struct776, n: *wide-sizes}, drawn: *struct-scans}
  - op: keyreduce
    product: {type: *narrow-structs, n: *struct-sizes}
    drawn: &struct-totals {input: every, with: [sum, sum, min, max], runs: *flags, <<: *called}
  - {op: keyreduce, product: {type: struct776, n: *wide-sizes}, drawn: *struct-totals}
  - op: [select, partition]
    product: {type: *narrow-structs, n: *struct-sizes, by: every}
    drawn: &struct-selections {keep: *flags, inplace: [no, no, no, yes], <<: *called}
  - {op: [select, partition], product: {type: struct776, n: *wide-sizes, by: every}, drawn: *struct-selections}
  - {op: partition, product: {type: *narrow-structs, n: *struct-sizes, by: predicate, ways: 3}, drawn: {keep: *flags}}
  - {op: gather, product: {type: [*narrow-structs, struct776], n: *wide-sizes}, drawn: {indices: every, <<: *called}}
  - op: [unique, rle, heads, keyscan, keyreduce]
    product: {key: *narrow-structs, n: *struct-sizes}
    drawn: &struct-runs {input: every, runs: *flags, <<: *called}
  - {op: [unique, rle, heads, keyscan, keyreduce], product: {key: struct776, n: *wide-sizes}, drawn: *struct-runs}
  - {op: unique, product: {val: *narrow-structs, values: mixed, n: *struct-sizes}, drawn: *struct-runs}
  - {op: unique, product: {val: struct776, values: mixed, n: *wide-sizes}, drawn: *struct-runs}
  - op: merge
    product: {key: *narrow-structs, val: [none, u32], n: *struct-sizes}
    drawn: &struct-merges {input: every, first: [half, half, random, random, one, all], interleave: every, order: every, <<: *called}
  - {op: merge, product: {key: struct776, n: *wide-sizes}, drawn: *struct-merges}
  - {op: merge, product: {val: *narrow-structs, values: mixed, n: *struct-sizes}, drawn: *struct-merges}
  - {op: merge, product: {val: struct776, values: mixed, n: *wide-sizes}, drawn: *struct-merges}
  - op: search
    product: {key: [*narrow-structs, struct776], n: *wide-sizes, bound: every}
    drawn: {input: every, queries: [n, few, many], order: every, <<: *called}
  - op: [sort, segsort, scan, keyscan, segscan, select, partition, unique, rle, heads, segreduce, keyreduce, gather, relabel,
         merge, search, topk, histogram]
    product: {through: iterator, n: &iterated-sizes [*struct-sizes, 2, 3, 1023, 1024, 3841, 4096, 8193, 32768]}
    drawn: {input: every, <<: *called}
  - {op: [scan, select], product: {through: iterator, type: struct24, n: *struct-sizes}, drawn: *called}
  # histogram
  - op: histogram
    product: {n: 0..1100}
    drawn: &histograms
      <<: [*called, &placed {input: every, counter: [u32, u32, u64], items: [inside, around, around, edges, raw]}]
      type: [every, u8, u32, i32, f32]
      bins: [1, 2, 3, 10, 16, 64, 100, 256, 256, 256, 1000]
      edges: [every, even, even, even]
      lower: [zero, zero, zero, centred, 5]
      upper: [width-1, width-1, width-4, span-100]
  - op: histogram
    product: {n: {multiply: [[128, 256, 384, 512, 768, 1024], [2, 3, 4, 6, 8, 12, 16, 32]], add: -1..1}}
    drawn: *histograms
    draws: 2
  # Every small number of bins, and those around each size of shared memory and of a narrow bin index.
  - op: histogram
    product: {n: 5000, bins: [1..300, {multiply: [[512, 1024, 2048, 4096, 6144, 8192, 12288, 2^14, 2^15, 58112, 2^16], 1], add: -1..1}]}
    drawn: {type: [u16, u32, i32, i64, f32, f64], edges: [even, even, uneven], upper: [width-1, width-3, span-30000], <<: *placed}
  - op: histogram
    product: {n: 3000, type: every, lower: [lowest, zero], upper: [highest, beyond], edges: [even, uneven], items: [edges, raw]}
    drawn: {bins: [1, 2, 3, 4, 100, 255, 256, 1000], input: [random, random, extremes], counter: [u32, u32, u64], seed: 0..99}
    draws: 2
  - op: histogram
    product: {n: 3000, type: [u8, i8, u16, i16, u32, i32, u64, i64], lower: [lowest, centred, top], items: [around, edges]}
    drawn: {bins: [1, 7, 64], upper: [width-1, width-3, span-100], edges: [even, even, uniform], seed: 0..99}
    draws: 2
  - op: histogram
    product: {n: 3000, type: [u32, i32, u64, i64], upper: [width-2^20, span-2^31-1, span-2^55+1], bins: [3, 100, 256, 2000]}
    drawn: {items: [around, edges, edges], lower: [zero, centred, top], edges: [even, even, uniform], seed: 0..99}
    draws: 2
  - op: histogram
    product: {n: 3000, type: [u8, i16, i32, f16, bf16, f32], edge: [i32, i64, f32, f64], items: [around, edges]}
    drawn: {bins: [7, 64, 300], lower: [zero, -1000], upper: [100, 2000], edges: [even, uneven], seed: 0..99}
    draws: 2
  - op: histogram
    product: {n: 3000, type: *floats, divisor: [1, 3, 100, 1024], bins: [3, 10, 64, 151]}
    drawn: {lower: [zero, zero, -16, 15], upper: [16, 99], items: [around, edges, edges], edges: [even, even, even, uniform], seed: 0..99}
    draws: 2
  - op: histogram
    product: {n: 3000, type: *floats, input: [*terms, *specials], edges: [even, uneven, open], items: raw}
    drawn: {bins: [1, 8, 10], lower: [zero, -2], upper: 2, seed: 0..99}
  # Whole waves and tiles in one bin, which kernels add up before they count them.
  - op: histogram
    product: {n: 30000, input: *tiled}
    drawn: &long-histograms {type: [u8, u8, u16, u32, i32, f32], bins: [16, 256, 256, 2048, 20000], edges: [even, even, uneven],
                             counter: [u32, u32, u64], items: [inside, around], count: every, shift: [0, 0, 1]}
    draws: 2
  - {op: histogram, product: {n: [*middle, *long], input: [random, all-equal, sorted]}, drawn: *long-histograms}
  # A count that a float cannot hold, and more bins than one can number.
  - {op: histogram, product: {n: 2^24+1, type: [u8, f32], input: all-equal}}
  - {op: histogram, product: {n: 100003, type: [i32, i64], bins: [2^20+1, 2^24+3]}}
  - {op: histogram, product: {n: 2^14, bins: [16, 256], calls: [300, 4102]}}

  # segscan. Rows of every short length; rows at the edges of tiles; and axes in the middle of an array.
  - op: segscan
    product: {n: 0..1100/3}
    drawn: &line-scans {input: every, stride: [1, 1, 1, 1, 2, 3, 33], direction: every, segments: *layouts, <<: *scans}
  - {op: segscan, product: {n: [*middle, *long], segments: [odd, power-law, gaps, rows-1024]}, drawn: &any-lines
      {input: every, stride: [1, 1, 1, 4, 7], direction: every, <<: *scans}}
  - op: segscan
    product: {n: [1..700, {multiply: [[128, 256, 512, 1024], [3, 4, 5, 7, 8, 9, 11, 12, 15, 16, 23, 32]], add: -1..1}], segments: one}
    drawn: &whole-rows {input: [random, random, sorted, extremes, markers-256], direction: every, <<: *scans}
  - op: segscan
    product:
      n: [5040, 35280]
      segments: [singletons, rows-2, rows-3, rows-4, rows-5, rows-6, rows-7, rows-8, rows-9, rows-12, rows-15, rows-16, rows-21, rows-30,
                 rows-35, rows-48, rows-63, rows-72, rows-105, rows-126, rows-144, rows-252, rows-315, rows-504, rows-560, rows-1008,
                 rows-1260, rows-2520, rows-5040]
    drawn: *whole-rows
    draws: 4
  - op: segscan
    product: {n: 32736, segments: [rows-31, rows-33, rows-93, rows-341, rows-1023, rows-2046, rows-8184]}
    drawn: *whole-rows
    draws: 4
  - op: segscan
    product: {n: 32775, segments: [rows-19, rows-23, rows-57, rows-475, rows-1311, rows-2185, rows-10925]}
    drawn: *whole-rows
    draws: 4
  - op: segscan
    product:
      n: [2^15, 2^20]
      segments: [rows-2, rows-8, rows-32, rows-64, rows-128, rows-256, rows-512, rows-1024, rows-2048, rows-4096, rows-8192, rows-32768]
    drawn: *whole-rows
    draws: 4
  - op: segscan
    product:
      n: [5040, 15120]
      segments: rows-5040
      stride: [2..10, 12, 15, 16, 21, 30, 35, 48, 63, 72, 105, 126, 144, 252, 315, 504, 560, 1008, 1260, 1680, 2520, 5040]
      direction: every
    drawn: &whole-lines {input: [random, random, sorted, extremes], <<: *scans}
    draws: 2
  - {op: segscan, product: {n: 16368, segments: rows-8184, stride: [3, 11, 31, 33, 93, 264, 1023], direction: every}, drawn: *whole-lines, draws: 2}
  - op: segscan
    product: {n: [2^15, 2^20], segments: rows-16384, stride: [2, 4, 8, 16, 32, 64, 128, 256, 1024, 8192, 16384], direction: every}
    drawn: *whole-lines
  - {op: segscan, product: {n: 36000, segments: [rows-6, rows-12, rows-36, rows-96], stride: [2, 3, 6]}, drawn: *whole-rows, draws: 2}
  # More than 65,535 tiles of 32 columns, or of 32 rows; and a few long lines.
  - {op: segscan, product: {n: 6291474, segments: one, stride: [2, 3, 2097158, 3145737], direction: every}, drawn: {kind: every}}
  - {op: segscan, product: {n: 8388620, segments: [rows-2, rows-4], stride: [1, 2]}, drawn: {kind: every, direction: every}}
  - {op: segscan, product: {n: 2^24, segments: [rows-256, rows-8192, rows-1048576, one], type: [u32, f32]}}
  - op: segscan
    product: {n: [64, 1024, 16384], type: *floats, input: *terms, direction: every}
    drawn: {segments: [rows-8, rows-64, one, odd], stride: [1, 1, 2, 8], kind: every, init: [none, none, wide], seed: 0..99}
    draws: 2
  - {op: segscan, product: {n: 32768, input: *tiled}, drawn: {segments: [rows-256, rows-8192, one], direction: every, <<: *scans}}
  - op: segscan
    product: {n: [1, 33, 1000, 4097, 30000], with: checked, segments: [one, odd, gaps, rows-1000], direction: every}
    drawn: {type: [u16, u32, u64], kind: every, stride: [1, 1, 5]}

  # keyreduce
  - op: keyreduce
    product: *dense
    drawn: &run-totals {key: every, type: every, out: [same, same, same, same, u32, u64, i64, f64], input: every, with: every,
                        runs: *flags, <<: *called}
  - {op: keyreduce, product: {n: [*middle, *long]}, drawn: *run-totals, draws: 3}
  - {op: keyreduce, product: {n: *longest, runs: [random, every-100000]}, drawn: {type: [u32, f32]}}
  - {op: keyreduce, product: {n: *regimes, key: *floats, input: *specials, runs: [all, random]}, drawn: {with: every, seed: 0..99}}
  - op: keyreduce
    product: {n: [64, 30000], type: *floats, input: *terms, runs: [random, sparse, every-5]}
    drawn: {seed: 0..99}
  - {op: keyreduce, product: {n: [30000, 2^20], type: [f32, f64], input: rounding, runs: [none, every-10000]}}
  - {op: keyreduce, product: {n: 32768, input: *tiled}, drawn: {key: [u32, i32, f32, u64], with: every, runs: [all, random]}}
  - {op: keyreduce, product: {n: [1, 33, 1000, 4097, 30000], with: checked, runs: [none, random, sparse]}, drawn: {type: [u16, u32, u64]}}

  # merge and search
  - op: merge
    product: *dense
    drawn: &sorted-merges
      key: every
      val: every
      values: every
      order: every
      interleave: every
      first: [half, half, random, random, random, none, one, all, all-but-one, 32, all-but-256]
      input: &sorted-inputs [random, random, mixed-width, mixed-width, sorted, sign-alternating, few-distinct, extremes, all-equal,
                             one-outlier, equal-3, equal-32, equal-1000, lowest-40, highest-40]
      <<: *called
  - {op: merge, product: {n: [*middle, *long]}, drawn: *sorted-merges, draws: 3}
  - {op: merge, product: {n: *longest, val: u32}, drawn: {key: [u32, u64], interleave: [random, stretches], first: [half, random]}}
  # Each input by itself at the edges of a tile.
  - op: merge
    product: {n: 20000, first: &input-edges {multiply: [[128, 256], [1, 2, 7, 8, 11, 15, 16]], add: -1..1}, interleave: [before, after]}
    drawn: {key: [u8, u32, u64], val: [none, u32], input: [random, all-equal, highest-40]}
  - op: search
    product: {n: *every-small}
    drawn: {queries: [n, few, many, 300], <<: &sorted-searches {key: every, bound: every, order: every, query-order: every,
            interleave: every, input: *sorted-inputs, <<: *called}}
  - {op: search, product: {queries: *tile-edges}, drawn: {n: [0, 1, 33, 1000, 1024, 5000, 20000], <<: *sorted-searches}}
  - {op: search, product: {n: {multiply: [[1024, 4096, 16384], [1, 2, 3]], add: -1..1}, queries: [few, n]}, drawn: *sorted-searches}
  - {op: search, product: {n: [*middle, *long], queries: [few, n]}, drawn: *sorted-searches}
  - {op: search, product: {n: *longest, queries: few, bound: every}, drawn: {key: [u32, f32, u64], query-order: every}}
  - {op: search, product: {n: 100, queries: 2^24+1, query-order: every}}
  - op: [merge, search]
    product: {n: [2, 100, 5000], key: *floats, input: [*specials, nans], seed: 0..3}
    drawn: {order: every}
  - op: search
    product: {n: [1, 100, 5000], key: *floats, input: [float-specials, nans], seed: 0..3, bound: upper, queries: 300}
    drawn: {order: every, query-order: every}
  - {op: [merge, search], product: {n: 20000, calls: 1030}}

  # Tiles of a warp or a block, whole or missed by one, in each type and overload; and many of them in one grid.
  - op: segsort
    product: {n: {multiply: [[8, 16, 32, 64, 96, 128, 192, 256, 384, 512, 1024]], add: -1..1}, key: every, segments: one}
    drawn: &tile-sorts {input: every, val: [none, u32, u64], values: mixed, order: every, bits: *windows,
                        inplace: [no, no, no, yes], <<: *called}
    draws: 2
  - op: segsort
    product: {n: 100003, key: [u8, i16, u32, u64, f16, f32, u128], segments: [rows-8, rows-32, rows-65, rows-96, rows-255, with-empty]}
    drawn: *tile-sorts
  - op: segscan
    product: {n: [2500, 100003], type: every, with: every, kind: every,
              segments: [1+7+31+32+33+0+96+255+256+257+513+1019, 1024+2049+1023, rows-8]}
    drawn: {input: every, init: [none, 7, wide], inplace: every, seed: 0..99}
