# Every op, type, pattern and parameter value but launch=crowded: all pairs of them at small sizes, and each
# pattern at sizes that take several blocks. After a change, `primcheck golden update` freezes the new cases.
version: 1
stand-ins: true
sim-limit: 20000

lists:
  # Around a wave, a block and a tile.
  - &small [0, 1, 2, 3, 31, 33, 64, 127, 256, 257, 513, 1025]
  # Several blocks: with sim's small tiles, and with a GPU's.
  - &blocks [2049, 4500]
  - &gpu-blocks [70001, 300007]
  - &windows [all, 0-1, 0-5, 3-8, 7-7, 4-13, 8-16, 8-32, 16-32, 31-32, 5-41, 32-64, 60-70, 64-128]
  - &flags [every, every-5, after-200]
  - &long-flags [every, every-1500, after-2048]
  - &layouts [every, rows-3, rows-32, rows-257, 5+0+0+600+1]
  - &long-layouts [every, rows-3, rows-513, rows-2049]
  - &inits [none, 0, 7, -3]
  - &called
    count: every
    shift: [0, 1, 3]
    scratch-shift: [0, 1, 8]
    launch: [plain, graph]
    seed: [0, 1]
  - &floats [f16, bf16, f32, f64]
  - &terms [fractions, rounding, magnitudes, infinities, nans]
  # Whole waves of either size, and whole tiles, inside random items.
  - &waves [lowest-1, highest-1, lowest-64, highest-64, zero-64, ones-64, equal-64, digit-64, sorted-256, markers-256, pivots, bins]
  - &tiles [lowest-1024, highest-1024, zero-1024, equal-1024, digit-1024, sorted-2048]
  # Drawn values lean to the plain call, which every subject takes.
  - &mostly-plain
    count: every
    shift: [0, 0, 1]
    scratch-shift: [0, 0, 0, 3]
    launch: [plain, plain, graph]

groups:
  - op: sort
    pairwise: {n: *small, key: every, val: every, input: every, order: every, bits: *windows, inplace: every, <<: *called}
  - op: sort
    product: {n: [*blocks, *gpu-blocks], input: every}
    drawn: {key: every, val: every, order: every, bits: [all, all, 3-8, 8-32], <<: *mostly-plain}
  # Whole keys, which are all that a comparison sort takes.
  - op: sort
    product: {key: every, input: [random, few-distinct, extremes, float-specials]}
    drawn: {n: [100, 700, 1024], val: every, order: every}
  # The longest that one block sorts, and the first that it does not.
  - op: sort
    product: {n: [8192, 8193]}
    drawn: {key: [u8, i16], val: [none, u16], order: every}
  # NAS IS, classes S and W.
  - op: sort
    product: {input: nas-is, n: 2^16, keybits: 11, val: [none, u32]}
  - op: sort
    product: {input: nas-is, n: 2^20, keybits: 16, val: [none, u32]}

  - op: segsort
    pairwise: {n: *small, key: every, val: every, input: every, order: every, bits: *windows, segments: *layouts,
               inplace: every, <<: *called}
  - op: segsort
    product: {n: [4500, *gpu-blocks], segments: *long-layouts}
    drawn: {key: every, val: every, input: every, order: every, bits: [all, all, 3-8], <<: *mostly-plain}
  # Whole rows, which are all that some argsorts take.
  - op: segsort
    product: {input: every, n: [96, 768], segments: [rows-3, rows-32, rows-96]}
    drawn: {key: every, val: [index16, index32], order: every}
  - op: segsort
    product: {n: [9019], segments: [shrinking, ragged]}
    drawn: {key: [u8, f16], val: [index16, u32], order: every}

  - op: scan
    pairwise: {n: *small, type: every, out: every, input: every, kind: every, init: *inits, with: every,
               inplace: every, <<: *called}
  - op: scan
    product: {n: [*blocks, *gpu-blocks], input: every}
    drawn: &scans {type: every, out: [same, same, same, u32, u64, i64, f32, f64], kind: every, init: *inits,
                   with: every, inplace: every, <<: *mostly-plain}
  - op: scan
    product: {n: [4096, 4097, 17000, 65537], with: every}
    drawn: {type: [u8, u32, u64], kind: every}

  - op: keyscan
    pairwise: {n: *small, key: every, type: every, out: [same, u32, i64, f64], input: every, kind: every,
               init: *inits, with: every, runs: *flags, inplace: every, <<: *called}
  - op: keyscan
    product: {n: [*blocks, *gpu-blocks], runs: *long-flags}
    drawn: {key: every, input: every, <<: *scans}

  - op: select
    pairwise: &selections {n: *small, type: every, input: every, by: every, keep: *flags, inplace: every, <<: *called}
  - op: select
    product: &long-selections {n: [*blocks, *gpu-blocks], keep: *long-flags, by: every}
    drawn: &selected {type: every, input: every, inplace: [no, no, yes], <<: *mostly-plain}
  - op: select
    product: {n: [4096, 4097, 17000, 65537], keep: [random, all]}
    drawn: {type: [u8, u32, u64]}
  - op: partition
    pairwise: {ways: every, <<: *selections}
  - op: partition
    product: *long-selections
    drawn: {ways: every, <<: *selected}

  - op: unique
    pairwise: {n: *small, key: every, val: every, input: every, runs: *flags, inplace: every, <<: *called}
  - op: unique
    product: &long-runs {n: [*blocks, *gpu-blocks], runs: *long-flags}
    drawn: {key: every, val: every, input: every, inplace: [no, no, yes], <<: *mostly-plain}
  - op: rle
    pairwise: {n: *small, key: every, input: every, runs: *flags, kind: every, <<: *called}
  - op: rle
    product: {kind: every, <<: *long-runs}
    drawn: {key: every, input: every, <<: *mostly-plain}
  - op: heads
    pairwise: {n: *small, key: every, input: every, runs: *flags, inplace: every, <<: *called}
  - op: heads
    product: *long-runs
    drawn: {key: every, input: every, inplace: every, <<: *mostly-plain}

  - op: segreduce
    pairwise: {n: *small, type: every, input: every, segments: *layouts, with: every, <<: *called}
  - op: segreduce
    product: {n: [*blocks, *gpu-blocks], segments: *long-layouts}
    drawn: {type: every, input: every, with: every, <<: *mostly-plain}

  - op: gather
    pairwise: {n: *small, type: every, input: every, indices: every, <<: *called}
  - op: gather
    product: {n: [*blocks, *gpu-blocks], indices: every}
    drawn: {type: every, input: every, <<: *mostly-plain}

  - op: relabel
    pairwise: {n: *small, key: every, input: every, <<: *called}
  - op: relabel
    product: {n: [2049, *gpu-blocks], input: every}
    drawn: {key: every, <<: *mostly-plain}

  # One key value sends all keys to one rank; few keys leave ranks empty; no power of two divides among 3 or 5.
  - op: bucketsort
    pairwise: {n: [0, 1, 2, 7, 33, 257, 1025], key: [u32, i32, u64], input: every, keybits: [1, 2, 5, 9], count: every,
               shift: [0, 1], scratch-shift: [0, 1], seed: [0, 1]}
  - op: bucketsort
    product: {n: [4500, 70001], input: [random, all-equal, sorted, reversed, one-outlier, extremes]}
    drawn: {key: [u32, i64], keybits: [7, 11]}
  - {op: bucketsort, product: {n: 100, key: [u8, i8, u16, i16], keybits: 7}}
  - {op: bucketsort, product: {input: nas-is, n: 2^16, keybits: 11}}
  - {op: bucketsort, product: {input: nas-is, n: 2^20, keybits: 16}}

  # Values that fill their width, and indices of each width.
  - op: [sort, unique]
    product: &mixed {n: [3, 64, 513, 2048], val: [u16, u32, u64], values: mixed}
    drawn: {key: every, input: [random, few-distinct], inplace: [no, no, yes]}
  - op: segsort
    product: *mixed
    drawn: {key: every, input: [random, few-distinct], order: every, segments: [odd, one, rows-32]}
  - op: sort
    product: {n: [1, 100, 1024], val: [index16, index32, index64]}
    drawn: {key: every, input: [random, few-distinct], order: every}
  - op: segsort
    product: {n: [96, 2048], val: index64, segments: [odd, one, rows-32]}
    drawn: {key: every, input: [random, few-distinct], order: every}

  # Initial values at their types' limits.
  - op: [scan, keyscan]
    product: {type: every, init: [wide, lowest, highest], kind: every}
    drawn: {n: [5, 64, 300], with: [sum, sum, max], input: [random, all-zero]}
  - op: scan
    product: {n: [5, 4096], type: [u8, i16, u32, i32, f16, f32], out: [u64, i64, f64], init: wide}
    drawn: {kind: every}

  # Floats. The bound on a sum that rounds is sharp for few terms, and the other patterns add exactly for long. Four
  # seeds in a row give each scale, and each way to place outliers.
  - op: scan
    product: {n: [8, 64, 700], type: *floats, input: *terms, kind: every}
    drawn: {seed: 0..99, inplace: [no, no, yes]}
  - op: scan
    product: {n: [64, 1100], type: [f16, bf16, f32], out: [f32, f64], input: [rounding, magnitudes]}
    drawn: {kind: every, seed: 0..99}
  - op: scan
    product: {n: 4096, input: *terms, seed: 0..3}
    drawn: {kind: every, type: [f32, f64]}
  - op: scan
    product: {n: 9001, input: *terms, type: [f32, f64]}
    drawn: {kind: every, seed: [1, 5, 9, 13]}
  - op: keyscan
    product: {n: [64, 1100], type: *floats, input: *terms}
    drawn: {kind: every, runs: [random, sparse, every-5, none], seed: 0..99}
  - op: keyscan
    product: {n: 4100, type: f32, input: [magnitudes, infinities, nans], runs: [every-32, every-3000], seed: [1, 3]}
    drawn: {kind: every}
  - op: [scan, keyscan]
    product: {n: [64, 1100], type: *floats, input: nans, with: max}
    drawn: {kind: every, seed: 0..99}
  - {op: scan, product: {n: 9001, type: f32, input: nans, with: max, seed: 1}}
  - op: segreduce
    product: {n: 1024, type: *floats, input: *terms, segments: [rows-4, odd]}
    drawn: {seed: 0..99}
  - op: segreduce
    product: {n: 256, type: [f32, f64], input: *terms, segments: rows-8, seed: 0..3}
  - op: segreduce
    product: {n: 1024, type: *floats, input: nans, with: [min, max, argmin, argmax]}
    drawn: {segments: [rows-32, odd], seed: [0, 3, 4, 7]}
  - op: segreduce
    product: {n: 9001, type: f32, segments: one, input: nans, with: every, seed: 1..3}
  - op: segreduce
    product: {n: 9001, type: f32, segments: one, input: [fractions, infinities], seed: [0, 1]}
  - op: [sort, segsort, relabel]
    product: {n: [100, 512], key: *floats, input: nans}
    drawn: {seed: [0, 3, 4, 7]}
  - op: sort
    product: {n: 128, key: *floats, input: float-specials, order: every, val: [none, u32]}

  # An operator that knows its operands, with last tiles that are nearly empty and nearly full.
  - op: [scan, keyscan]
    product: {n: [1, 31, 65, 1023, 4097], with: checked, type: [u32, u64]}
    drawn: {kind: every, init: [none, 7]}

  # Keys in a range. A subject that has a range gets all its other cases as stand-ins.
  - op: [sort, segsort, relabel, unique, rle, heads, keyscan]
    product: {n: 300, key: [u8, i32, f32], lowest: [0, -50], below: 100}

  # A range makes ties in ordered keys, and keys that are nearly dense.
  - {op: sort, product: {n: 1000, val: u32, input: [sorted, reversed], below: 100, order: every}}
  - {op: relabel, product: {n: 300, input: [random, extremes], below: 300}}

  # What the first groups cross only with small sizes, in whole tiles: the paths for those are often apart.
  - {op: scan, product: {n: 17000, init: [wide, lowest], kind: every}, drawn: {type: [u32, i64, u64]}}
  - {op: [select, partition], product: {n: 8192, keep: bytes}, drawn: {type: every}}
  - {op: segsort, product: {n: 8200, key: f32, input: float-specials, segments: rows-4100, order: every}}
  - {op: sort, product: {n: 2047, key: u8, input: one-outlier, seed: 0..3}}

  # Segments of the lengths where libraries change their way, and many that are empty.
  - op: [segsort, segreduce]
    product: {n: 12240, segments: 16+48+96+192+384+768+1536+3072+32+64+128+256+512+1024+4096+16}
  - {op: [segsort, segreduce], product: {n: 12000, segments: 1+0+2}}

  # Patterns that know about waves and tiles. The first group gives every op each pattern that `every` leaves out.
  - op: [sort, segsort, scan, keyscan, select, partition, unique, rle, heads, segreduce, gather, relabel, bucketsort]
    product: {n: 200, input: [*waves, *terms]}
  - op: sort
    product: {n: 2048, input: *waves}
    drawn: &tiled-sorts {key: [u32, i32, f32, u64], val: [none, u32], values: mixed, order: [asc, asc, desc], seed: 0..99}
  - op: sort
    product: {n: [100, 1000], input: *waves}
    drawn: *tiled-sorts
  - op: sort
    product: {n: 4100, input: *tiles}
    drawn: *tiled-sorts
  - op: segsort
    product: {n: 2048, input: *waves}
    drawn: {segments: [rows-128, rows-1024, odd], <<: *tiled-sorts}
  - op: [scan, keyscan]
    product: {n: 4100, input: [zero-64, zero-1024, lowest-1024, highest-1024, markers-1024]}
    drawn: {type: [u32, i32, u64, f32], with: [sum, sum, max], kind: every, seed: 0..99}
  - {op: scan, product: {n: 17000, input: [markers-256, markers-4096], type: [u32, i64]}}
  - {op: gather, product: {n: [100, 4100], indices: nearly-identity}, drawn: {type: every}}
  - op: segreduce
    product: {n: 2048, input: [lowest-64, highest-64, equal-64], with: every}
    drawn: {type: [u32, i32, i64, f32], segments: [rows-32, odd, rows-256], seed: 0..99}
  - op: [unique, rle, heads, relabel]
    product: {n: 2049, input: [lowest-64, highest-64, zero-64, ones-64]}
    drawn: {key: [u32, i32, f32, u64], seed: 0..99}
  # With so few keys the special tile is the first, where a kernel compares with a key that it made up.
  - op: [unique, rle, heads, keyscan]
    product: {n: 100, input: [lowest-64, highest-64, zero-64, ones-64], key: [u8, i16, u32, i32, i64, f32]}
  - op: keyscan
    product: {n: 100, input: [lowest-64, highest-64, zero-64, ones-64], key: [u32, i32], kind: exclusive, init: 7}
  - op: [select, partition]
    product: {n: 9001, keep: [tiles-64, tiles-1024]}
    drawn: {type: [u8, u32, u64], by: every, seed: 0..99}
  - op: [unique, rle, heads, keyscan]
    product: {n: 9001, runs: [tiles-64, tiles-1024]}
    drawn: {key: [u8, u32, u64], seed: 0..99}
  - op: [segsort, segreduce]
    product: {n: 9030, segments: 3000+10+3000+3000+20}

  # More than 256 tiles of up to 512 items, for the ops whose tiles look back, in the types that cost least.
  - {op: [scan, select], sim-limit: &long 2^18, product: {n: 2^17+1000, type: u8}}
  - {op: [rle, relabel], sim-limit: *long, product: {n: 2^17+1000, key: u8}}

  # Counts, positions and numbers of segments above 65,535, on sim too.
  - {op: sort, sim-limit: *long, product: {n: 66001, val: u32}}
  - {op: sort, sim-limit: *long, product: {n: 2^17, key: u8, val: index32, input: one-outlier, seed: 1}}
  - {op: [scan, gather, relabel], sim-limit: *long, product: {n: 66001}}
  - {op: [select, partition], sim-limit: *long, product: {n: 66001, keep: dense}}
  - {op: partition, sim-limit: *long, product: {n: 140000, keep: sparse, ways: 3}}
  - {op: select, sim-limit: *long, product: {n: 66001, keep: tiles-4096}}
  - {op: gather, sim-limit: *long, product: {n: 40000}}
  - {op: unique, sim-limit: *long, product: {n: 200000}}
  - {op: [unique, rle, heads], sim-limit: *long, product: {n: 66001, runs: dense}}
  - {op: rle, sim-limit: *long, product: {n: 66001, runs: after-65900, kind: nontrivial}}
  - {op: [rle, keyscan], sim-limit: *long, product: {n: 66001, runs: after-65900}}
  - {op: [segsort, segreduce], sim-limit: *long, product: {n: 2^17+6, segments: rows-2}}
  # More long segments than a small grid has blocks.
  - {op: segsort, sim-limit: *long, product: {n: 78000, key: u8, segments: [rows-300, rows-3000]}}
  - {op: segreduce, sim-limit: *long, product: {n: 60000, segments: rows-3000, with: [sum, max]}}
  - {op: [segsort, segreduce], sim-limit: *long, product: {n: 80100, segments: [40000+100+40000, one]}}
  - {op: segsort, sim-limit: *long, product: {n: 66001, segments: one, val: index32}}
  - {op: segreduce, sim-limit: *long, product: {n: 66001, segments: one, input: sorted, with: argmax}}

  # Sequences: long enough to wrap a counter of 10 bits, and several calls in one graph. Every subject should take a
  # power of two, in whole rows. A look-back reads a stale status only now and then, so it needs many tiles. Narrow
  # keys spare sim most of a radix sort's passes.
  - {op: scan, sim-limit: *long, product: {n: 2^15, calls: 1030}}
  - {op: select, product: {n: 2^14, calls: 1030}}
  - {op: [keyscan, partition, unique, rle, heads, gather], product: {n: 4096, calls: 1030}}
  - {op: sort, product: {key: u8, bits: 0-7, n: 4096, calls: 1030}}
  - {op: segsort, product: {key: u8, bits: 0-7, n: 4096, segments: rows-16, calls: 1030}}
  - {op: segreduce, product: {n: 4096, segments: rows-16, calls: 1030}}
  - {op: relabel, product: {key: u8, n: 4096, calls: 1030}}
  - {op: &unsegmented [sort, scan, keyscan, select, partition, unique, rle, heads, gather, relabel],
     product: {n: 512, launch: graph, calls: 8}}
  - {op: &segmented [segsort, segreduce], product: {n: 512, segments: rows-16, launch: graph, calls: 8}}
  # Refused allocations, of which a subject may make more for several tiles than for one.
  - {op: *unsegmented, product: {n: 512, refuse: 1..2}}
  - {op: [scan, keyscan, select, partition, unique, rle, heads, gather], product: {n: 8192, refuse: 1..3}}
  - {op: [scan, select], sim-limit: *long, product: {n: 66001, refuse: 1}}
  - {op: [sort, relabel], product: {key: u8, n: 8192, refuse: 1..3}}
  - {op: *segmented, product: {n: 512, segments: rows-16, refuse: 1..2}}
  - {op: *segmented, product: {n: 8192, segments: rows-4096, refuse: 1..3}}

  # segscan. Every layout, with strides that need not divide its segments.
  - op: segscan
    product: {n: [0, 1, 2, 33, 257, 1025], segments: *layouts}
    drawn: {type: every, out: [same, same, same, u32, i64, f64], input: every, stride: [1, 1, 1, 2, 3, 32], direction: every,
            kind: every, init: *inits, with: every, inplace: [no, no, yes], <<: *called}
  - op: segscan
    product: {n: 512, input: [every, *waves]}
    drawn: {type: every, segments: [rows-32, rows-128, rows-256], direction: every, kind: every, with: every}
  # Whole rows around a vector, a wave, a block and a tile; rows that start off a vector's boundary; powers of two.
  - op: segscan
    product: {n: 1920, segments: [singletons, rows-2, rows-3, rows-5, rows-15, rows-60, rows-96, rows-160, rows-384, rows-640,
                                  rows-960], direction: every}
    drawn: &row-scans {type: [u32, f32, u8, i16, i32, u64, i64, f16, bf16, f64], kind: every, init: [none, none, 7],
                       with: [sum, sum, max, affine], inplace: [no, no, yes], shift: [0, 0, 1], seed: 0..9}
  - {op: segscan, product: {n: 2145, segments: [rows-13, rows-33, rows-65, rows-429, rows-715, one]}, drawn: {direction: every, <<: *row-scans}}
  - {op: segscan, product: {n: 2048, segments: [rows-4, rows-32, rows-64, rows-256, rows-1024, one], direction: every}, drawn: *row-scans}
  # The middle axis of [outer][length][stride], down to a length of 1.
  - {op: segscan, product: {n: 2100, segments: rows-210, stride: [2, 5, 6, 35, 105, 210], direction: every}, drawn: *row-scans}
  - {op: segscan, product: {n: 4620, segments: rows-2310, stride: [3, 7, 33, 70, 165, 1155], direction: every}, drawn: *row-scans}
  - {op: segscan, product: {n: 4096, segments: rows-2048, stride: [2, 4, 32, 64, 256, 2048], direction: every}, drawn: *row-scans}
  - {op: segscan, product: {n: 1920, segments: rows-960, stride: [1, 3, 32], direction: every, kind: every, with: affine}}
  # Lines of several tiles, with a last tile that is nearly empty, nearly full or whole.
  - op: segscan
    product: {n: 9030, segments: [rows-4515, 3000+10+3000+3000+20, ragged, power-law, 1+0+2], direction: every}
    drawn: *row-scans
  - {op: segscan, product: {n: 8194, segments: rows-4097, direction: every, kind: every}, drawn: {with: every, init: [none, 7]}}
  - {op: segscan, product: {n: 16384, segments: rows-8192, with: every}, drawn: {direction: every, kind: every}}
  - {op: segscan, product: {n: 16382, segments: [rows-8191, one], stride: [1, 2]}, drawn: {direction: every, <<: *row-scans}}
  - op: segscan
    product: {n: 300000, segments: [odd, power-law, rows-100, rows-3000, rows-100000]}
    drawn: {stride: [1, 1, 5, 50], direction: every, <<: *row-scans}
  - op: segscan
    product: {type: [u8, i32, i64, f32], init: [wide, lowest, highest]}
    drawn: &short-lines {n: 256, segments: [rows-8, rows-64], stride: [1, 1, 2, 4], direction: every, kind: every, seed: 0..99}
  - {op: segscan, product: {type: *floats, input: *terms}, drawn: *short-lines}
  - {op: segscan, product: {type: f32, input: *terms, n: 256, segments: rows-16, kind: every}, drawn: {direction: every, seed: [0, 3, 4, 7]}}
  - {op: segscan, product: {type: *floats, input: nans, with: max}, drawn: *short-lines}
  - op: segscan
    product: {n: 8192, type: f32, input: *terms, segments: rows-4096, seed: 1}
    drawn: {stride: [1, 1, 4], direction: every, kind: every}
  - {op: segscan, product: {n: [31, 1023, 4097], segments: [one, rows-31], with: checked}, drawn: {direction: every, kind: every}}
  # More than 65,535 rows, columns, rows that have columns, and items in a line.
  - {op: segscan, sim-limit: *long, product: {n: 2^17+6, segments: rows-2}}
  - {op: segscan, sim-limit: *long, product: {n: 2^17+6, segments: one, stride: 2^16+3}}
  - {op: segscan, sim-limit: 2^19, product: {n: 2^18+12, type: u8, segments: rows-4, stride: 2}}
  - {op: segscan, sim-limit: *long, product: {n: 66001, segments: one, direction: every}}
  - {op: segscan, sim-limit: *long, product: {n: 80100, segments: [40000+100+40000, rows-300]}}
  # The narrowest items, which the suite `large` has; and a long sum that rounds, which must repeat if a contract says so.
  - {op: segscan, product: {n: 8190, type: u8, segments: [rows-15, rows-4095], stride: [1, 3], kind: exclusive, with: [sum, affine]}}
  - {op: segscan, sim-limit: *long, product: {n: 2^17, type: f32, segments: one, input: rounding}}
  - {op: segscan, product: {n: 4096, segments: rows-1024, calls: 1030}}
  - {op: segscan, product: {n: 512, segments: rows-16, launch: graph, calls: 8}}
  - {op: segscan, product: {n: 8192, segments: rows-4096, refuse: 1..3}}

  # keyreduce
  - op: keyreduce
    product: {n: *small, runs: *flags}
    drawn: {key: every, type: every, out: [same, same, same, u32, i64, f64], input: every, with: every, <<: *called}
  - op: keyreduce
    product: {n: [4096, 4500], runs: [*long-flags, tiles-64, tiles-1024]}
    drawn: &run-totals {key: every, type: every, input: [random, random, sorted, few-distinct], with: every, <<: *mostly-plain}
  - {op: keyreduce, product: {n: 300007, runs: [random, none, all, sparse, every-1500, stretches]}, drawn: *run-totals}
  - {op: keyreduce, product: {n: 512, input: [every, *waves]}, drawn: {key: every, type: every, with: every}}
  # Runs that cross many tiles, and runs that end just where tiles do.
  - {op: keyreduce, product: {n: [8192, 9001], runs: [none, every-256, every-1024, every-3000]}, drawn: {with: [sum, affine]}}
  - {op: keyreduce, product: {n: 9001, runs: [sparse, every-3000], with: every, type: u32}}
  # A first key that a kernel may have made up, zeros of both signs in one run, and NaNs.
  - {op: keyreduce, product: {n: 100, input: [lowest-64, highest-64, zero-64, ones-64], key: [u32, i32, f32]}}
  - {op: keyreduce, product: {n: [1, 700], key: *floats, input: [float-specials, extremes], runs: all}}
  - {op: keyreduce, product: {n: 4096, key: f32, input: [float-specials, nans], runs: all, seed: 3}}
  - {op: keyreduce, product: {n: 300, key: [u8, i32], lowest: [0, -50], below: 100}}
  - {op: keyreduce, product: {n: 1024, type: *floats, input: *terms}, drawn: {runs: [random, every-5, every-32], seed: 0..99}}
  - {op: keyreduce, product: {n: 4100, type: f32, input: *terms, runs: [every-5, every-3000], seed: 3}}
  - {op: keyreduce, product: {n: 1024, type: [f16, f32], input: [nans, infinities], with: [min, max], seed: 3}}
  - {op: keyreduce, product: {n: [1, 31, 1023, 4097], with: checked}, drawn: {type: [u32, u64], runs: [random, sparse]}}
  - {op: keyreduce, sim-limit: *long, product: {n: 66001, runs: [dense, after-65900]}}
  - {op: keyreduce, product: {n: [100, 19000], key: u8, type: u8, runs: [all, random, none]}, drawn: {count: every}}
  - {op: keyreduce, sim-limit: *long, product: {n: 2^17, type: f32, runs: none, input: rounding}}
  - {op: keyreduce, product: {n: 4096, calls: 1030}}
  - {op: keyreduce, product: {n: 512, launch: graph, calls: 8}}
  - {op: keyreduce, product: {n: [512, 8192], refuse: 1..2}}

  # topk. Every op gets the patterns that crowd the k-th key.
  - op: [sort, segsort, scan, keyscan, select, partition, unique, rle, heads, segreduce, gather, relabel, bucketsort,
         segscan, keyreduce]
    product: {n: 200, input: [ties, cluster-11, floor-16, ceiling-16]}
  # Most top-k kernels take f32 and 32-bit indices, and either one segment or whole rows.
  - op: topk
    product: {input: [every, *waves, *terms, ties, cluster-11, floor-16, ceiling-16], n: 1024}
    drawn: &topks {key: [every, u32, u32, f32, f32, f32, f32], val: [every, none, index32, index64], values: every,
                   k: [1, 2, 8, 32, 64, half], order: [desc, desc, asc], segments: [one, one, rows-256], seed: 0..99}
  - op: topk
    product: {n: *small, k: [1, all-but-one, all]}
    drawn: {input: [random, ties, all-equal], <<: [*mostly-plain, {key: every, val: every, order: every}]}
  - op: topk
    product: {n: 700, segments: *layouts}
    drawn: {input: [random, ties], k: [2, 8, 32], <<: [*mostly-plain, {key: every, val: every, order: every}]}
    draws: 2
  # The values of k that kernels are built for, their neighbours, and a k above n.
  - op: topk
    product: {k: [every, 0, 3, 31, 33, 65, 257, 1023, 2049], n: 4096, input: [random, ties]}
    drawn: &scores {key: [u32, f32, f32, f16, bf16], val: [none, index32, index32, index64], order: [desc, desc, asc], seed: 0..99}
  - {op: topk, product: {k: [64, 512, 2048], n: [50, 1500], segments: [one, rows-500]}, drawn: *scores}
  - {op: topk, product: {k: [256, 1024, 2048], n: 12288, segments: [rows-4096, rows-2049]}, drawn: *scores}
  # A few of each token's experts.
  - op: topk
    product: {n: 768, segments: [rows-8, rows-48, rows-64, rows-128, rows-384], input: [rounding, ties, floor-64]}
    drawn: {k: [1, 2, 4, 6, 8], <<: *scores}
  - op: topk
    product: {n: 8320, segments: rows-16, key: f32, val: index32, input: [floor-4, float-specials], k: 4}
  # Each type, with keys at its limits, which are what kernels pad with.
  - op: topk
    product: {key: every, order: every}
    drawn: {n: [100, 777], input: [extremes, floor-64, ceiling-64], k: [32, half, all-but-one], val: every, seed: 0..1}
  # NaNs and zeros of both signs, before the k-th place and at it.
  - op: topk
    product: {key: *floats, input: [float-specials, nans, ties], order: every, n: 512}
    drawn: {k: [8, 64, half], val: [none, none, index32], segments: [one, rows-256], seed: [0, 3, 4, 7]}
  # The k-th key lies among thousands that share their first digits, or all of them.
  - op: topk
    product: {n: 8192, key: [u32, f32], input: &crowds [cluster-8, cluster-11, cluster-12, cluster-16, cluster-20, cluster-22,
                                                         cluster-24, cluster-128, floor-512]}
    drawn: {k: [32, 256, 2048], val: [none, index32, index32], order: [desc, desc, asc], segments: [one, one, rows-4096], seed: 0..3}
  - op: topk
    product: {n: 5000, key: [i64, f64], input: [cluster-33, cluster-56]}
    drawn: {k: [64, 1024], val: [none, u64], order: every, seed: 0..3}
  # More of them than shared memory holds, in long rows that follow each other.
  - op: topk
    sim-limit: *long
    product: {n: 66001, key: f32, val: index32, k: 2048, input: [random, sorted, cluster-12, cluster-24]}
  - op: topk
    sim-limit: *long
    product: {n: 80100, key: f32, val: index32, segments: 40000+100+40000, input: [rounding, cluster-20]}
    drawn: {k: [512, 2048]}
  - {op: topk, sim-limit: *long, product: {n: 3+2^16, key: u8, k: all-but-one}}
  - {op: topk, sim-limit: *long, product: {n: 2^17+6, key: u8, k: 1, segments: rows-2}}
  - {op: topk, sim-limit: *long, product: {n: 2^16, k: 64, segments: rows-16384, input: ties, val: index32}}
  - {op: topk, product: {n: *gpu-blocks, input: [random, ties, all-equal, *crowds]}, drawn: {k: [64, 1024, 2048], <<: *scores}}
  - {op: topk, product: {n: 2^18, segments: [rows-32768, rows-8192], input: [random, cluster-16]}, drawn: {k: [64, 2048], <<: *scores}}
  - {op: topk, product: {n: 680000, segments: rows-20000, input: cluster-12, key: f32, val: index32, k: 2048}}
  - {op: topk, product: {n: 300, key: [i32, f32], lowest: [0, -50], below: 100}}
  - {op: topk, product: {key: u8, n: 4096, calls: 1030}}
  - {op: topk, product: {n: 512, segments: [one, rows-64], launch: graph, calls: 8}}
  - {op: topk, product: {n: 8192, segments: [one, rows-4096], refuse: 1..2}}
  # histogram. First what every subject should take: items inside the bins, one value to a bin.
  - op: histogram
    product: {n: [0, 1, 33, 256, 1025, 4500], type: [u8, u32, i32, f32]}
  - op: histogram
    product: {input: [every, *waves, ties, cluster-11, floor-16, ceiling-16]}
    drawn: {n: [64, 513, 1024, 2049], type: every, bins: [16, 64, 100, 256], counter: every, edges: [even, even, uneven],
            items: [inside, inside, around], <<: *mostly-plain}
  - {op: histogram, product: {n: 2048, bins: [1, 2, 10, 128, 255, 257, 1000, 1024], type: [i32, f32], items: around}}
  # Items on each edge and beside it, where the bins divide the range and where they do not.
  - op: histogram
    product: {n: 512, type: every, items: edges, edges: [even, uneven], upper: [width-4, span-100]}
    drawn: {bins: [4, 7, 16], lower: [zero, centred, centred, 5], counter: every, seed: 0..99}
  - op: histogram
    product: {n: 256, type: [u32, i32, f32], items: edges, edges: [uniform, repeated, open], bins: [1, 9]}
    drawn: {upper: [width-4, span-100], lower: [zero, centred], seed: 0..99}
  # The whole type, with edges of that type and of a wider one, and its two ends.
  - op: histogram
    product: {n: 512, type: [u8, i8, u16, i16, u32, i32, u64, i64, f16, f32], lower: lowest, upper: [highest, beyond],
              items: [around, edges]}
    drawn: {bins: [2, 4, 100], seed: 0..99}
  - op: histogram
    product: {n: 256, type: every, lower: lowest, upper: highest, edges: uneven, items: raw}
    drawn: {bins: [5, 100], input: [random, extremes]}
  - op: histogram
    product: {n: 256, type: [u8, i16, u32, i32, u64, i64], lower: [lowest, top], items: around}
    drawn: {bins: [8, 50], upper: [width-1, width-3]}
  # Ranges so wide that an item times the number of bins needs more bits than the item has, or than a double has.
  - op: histogram
    product: {n: 512, type: [u32, i32, u64, i64], upper: [width-2^20, span-2^31-1, span-2^55+1], items: edges}
    drawn: {bins: [100, 256], lower: [zero, centred]}
  # Ranges far beyond the items, and far inside them.
  - op: histogram
    product: {n: 512, type: [u8, i8, i16, u32, i64, f32], items: raw, input: mixed-width, lower: -1000, upper: 2000}
    drawn: {bins: [3, 30], edges: [even, uniform]}
  # More bins than the type can number, than the range has values, and than shared memory holds.
  - {op: histogram, product: {n: 1024, type: [u8, i8, f16, bf16], bins: [300, 3000], upper: span-120}}
  - {op: histogram, product: {n: 2048, type: [u16, i16], bins: [40000, 70000], upper: span-30000}}
  - op: histogram
    product: {n: 2048, type: [u32, f32], bins: [4096, 13000, 66000], edges: [even, uneven]}
    drawn: {counter: every, items: [inside, around]}
  # Floats: fractional ranges, integers between float edges, rounding, NaNs and infinities.
  - op: histogram
    product: {n: 1024, type: [f32, f64], divisor: [16, 100], upper: [16, 99], items: [around, edges]}
    drawn: {bins: [10, 64], lower: [zero, -16]}
  - {op: histogram, product: {n: 256, type: [u8, i32, f16, f32], edge: f64, bins: 7, upper: 100, items: edges, edges: [even, uneven]}}
  - op: histogram
    product: {n: 256, type: *floats, input: [float-specials, nans, infinities], edges: [even, open]}
    drawn: {bins: 8, lower: [zero, centred], seed: [0, 3, 4, 7]}
  - {op: histogram, product: {n: 1024, type: [f32, f64], input: [rounding, fractions, magnitudes], bins: 16, lower: -2, upper: 2}}
  # Many blocks; and one bin that takes more than 65,535 items, on sim too.
  - op: histogram
    product: {n: [17000, *gpu-blocks], input: [random, all-equal, sorted]}
    drawn: {type: [u8, u32, f32], edges: [even, even, uneven], <<: *mostly-plain}
  - {op: histogram, sim-limit: *long, product: {n: 66001, type: [u8, u32], input: all-equal}}
  - {op: histogram, product: {n: 4096, bins: 16, calls: 1030}}
  - {op: histogram, product: {n: 512, launch: graph, calls: 8}}
  - {op: histogram, product: {n: [512, 8192], refuse: 1..2}}

  # merge and search. Inputs that are empty or lie apart, ties across tiles, and the keys that kernels pad with.
  - op: merge
    product: {n: *small, first: every}
    drawn: &merges {key: every, val: every, values: every, order: every, interleave: every, <<: *called,
                    input: &sorted-forms [random, mixed-width, few-distinct, extremes, sorted, sign-alternating, all-equal]}
  - op: merge
    product: {n: 200, input: [every, *waves, *terms]}
    drawn: {key: every, val: every, order: every, first: [half, random], seed: 0..99}
  - op: merge
    product: {n: [100, 1024], key: every, val: [none, u32]}
    drawn: {input: [random, extremes, sorted, sign-alternating], order: every, seed: 0..99}
  - op: merge
    product: {n: [2049, 4096, 9001], interleave: every, input: [random, few-distinct, highest-64]}
    drawn: {first: [half, half, random], <<: &long-merges {key: &merged-keys [u32, u32, u8, i16, i32, u64, f32],
            val: [none, u32, u32, u64], values: every, order: every, seed: 0..99}}
  - op: merge
    product: {n: [4096, 4500], first: [none, one, all, all-but-one, 1024, all-but-1024]}
    drawn: {input: [random, all-equal], <<: *long-merges}
  - {op: merge, product: {n: 4500, val: u32, input: [equal-3, equal-1024, all-equal, extremes, lowest-64], order: every}}
  - {op: merge, product: {n: 512, key: f32, val: [none, u32], input: &with-nans [float-specials, nans], seed: 0..3}, drawn: {order: every}}
  - {op: [merge, search], product: {n: 512, key: f32, input: float-specials, seed: 2..3, order: desc}}
  - {op: merge, product: {n: 4500, key: *floats, input: [extremes, float-specials], seed: 1}}
  - op: merge
    product: {n: *gpu-blocks, interleave: every, input: [random, mixed-width]}
    drawn: {first: [half, random], <<: [*long-merges, *mostly-plain]}
  - {op: merge, sim-limit: *long, product: {n: 140000, val: u32, interleave: stretches}}
  - op: search
    product: {n: *small, queries: [every, 70]}
    drawn: {key: every, bound: every, order: every, query-order: every, interleave: every, input: *sorted-forms, <<: *called}
  - op: search
    product: {n: 200, input: [every, *waves, *terms]}
    drawn: {key: every, bound: every, query-order: every, <<: &searches {order: every, seed: 0..99}}
  - op: search
    product: {n: [100, 1024], key: every, bound: every}
    drawn: {input: [random, extremes, sorted, sign-alternating], query-order: every, <<: *searches}
  - op: search
    product: {n: [2049, 4096, 9001], queries: [few, 2500], input: [random, few-distinct, equal-1024], bound: every}
    drawn: {key: *merged-keys, query-order: every, <<: *searches}
  - op: search
    product: {n: [3, 4500], queries: 4500, query-order: sorted, interleave: every, input: [random, all-equal]}
    drawn: {key: *merged-keys, bound: every, <<: *searches}
  - {op: search, product: {n: 512, key: f32, bound: every, input: *with-nans, seed: 0..3}, drawn: {order: every}}
  - {op: search, product: {n: 300, key: *floats, input: [extremes, float-specials], bound: every, seed: 1}}
  - op: search
    product: {n: *gpu-blocks, queries: [n, few, many], query-order: every}
    drawn: {key: *merged-keys, bound: every, input: [random, mixed-width], interleave: [random, stretches],
            <<: [*searches, *mostly-plain]}
  - {op: search, sim-limit: *long, product: {n: 140000, queries: 500, bound: every}}
  - {op: search, product: {n: 20, queries: 66001}}
  - {op: [merge, search], product: {n: 300, key: [u8, i32, f32], lowest: [0, -50], below: 100}}
  - {op: [merge, search], product: {n: 4096, calls: 1030}}
  - {op: [merge, search], product: {n: 512, launch: graph, calls: 8}}
  - {op: [merge, search], product: {n: [512, 8192], refuse: 1..2}}
  - {op: [merge, search], product: {n: 200, input: [ties, cluster-11, floor-16, ceiling-16]}}

  # Structs and computed iterators. A stand-in keeps these, so each gets its own sizes: part of a tile, and several.
  - op: [sort, segsort]
    product: {key: &narrow-structs [struct12, struct24], n: &struct-sizes [33, 1025, 4500]}
    drawn: &struct-sorts {input: [random, few-distinct, mixed-width], order: every, shift: [0, 1, 3]}
  - {op: [sort, segsort], product: {val: *narrow-structs, values: mixed, n: *struct-sizes}, drawn: *struct-sorts}
  - {op: [sort, segsort], product: {key: struct776, n: &wide-sizes [33, 600]}, drawn: *struct-sorts}
  - {op: [sort, segsort], product: {val: struct776, values: mixed, n: *wide-sizes}, drawn: *struct-sorts}
  - {op: sort, product: {key: struct12, val: [u32, struct24], n: 2049, input: few-distinct}}
  - {op: sort, product: {key: struct12, val: u32, n: 2049, bits: [3-8, 28-41]}}
  - op: [scan, keyscan, segscan, keyreduce]
    product: {type: *narrow-structs, n: [33, 4500]}
    drawn: {with: [sum, sum, max], shift: [0, 1, 3]}
  - {op: [scan, keyscan, segscan, keyreduce], product: {type: struct776, n: 600}}
  - {op: scan, product: {type: *narrow-structs, n: 1025, kind: exclusive, init: [none, wide]}}
  - op: [select, partition, gather]
    product: {type: *narrow-structs, n: [33, 4500]}
    drawn: {shift: [0, 1, 3]}
  - {op: [select, partition, gather], product: {type: struct776, n: *wide-sizes}}
  - {op: [select, partition], product: {type: *narrow-structs, n: 1025, by: predicate}}
  - {op: partition, product: {type: *narrow-structs, n: 4500, by: predicate, ways: 3}}
  - op: [unique, rle, keyscan, keyreduce]
    product: {key: *narrow-structs, n: [33, 4500]}
    drawn: {input: [random, one-bit], runs: [random, sparse, dense], shift: [0, 1, 3]}
  - {op: heads, product: {key: *narrow-structs, n: 4500, input: one-bit}}
  - {op: [unique, rle, heads, keyscan, keyreduce], product: {key: struct776, n: 600}}
  - {op: unique, product: {val: [*narrow-structs, struct776], values: mixed, n: 600}}
  - {op: [merge, search], product: {key: *narrow-structs, n: [33, 4500]}, drawn: *struct-sorts}
  - {op: [merge, search], product: {key: struct776, n: 600}}
  - {op: merge, product: {val: [*narrow-structs, struct776], values: mixed, n: 600, input: few-distinct}}
  - op: [sort, segsort, scan, keyscan, segscan, select, partition, unique, rle, heads, segreduce, keyreduce, gather, relabel,
         merge, search, topk, histogram]
    product: {through: iterator, n: [33, 4500]}
  - {op: [scan, select], product: {through: iterator, type: struct24, n: 2049}}

  # Sorts in which a warp or a block takes a segment: segments that fill a tile, miss it by one, or are nearly empty.
  - op: segsort
    product: {n: 64, key: &tile-keys [u8, u32, u64, f16, f32, u128], val: u32, segments: &warp-tiles [8+7+1, 16+15+0+1, 32+31+0+1]}
    drawn: &tile-sorts {input: [random, few-distinct, extremes], order: every, values: mixed}
  - op: segsort
    product: {n: 768, key: *tile-keys, val: u32,
              segments: &block-tiles [64+63, 65+64, 96+95+1, 128+127+0+1, 192+191+0+1, 255+254+0+1, 256+255+0+1, 384+383+0+1, 512+0+1]}
    drawn: *tile-sorts
  - {op: segsort, product: {n: 64, key: i16, val: u64, segments: *warp-tiles}, drawn: *tile-sorts}
  - {op: segsort, product: {n: 768, key: i16, val: u64, segments: *block-tiles}, drawn: *tile-sorts}
  - {op: segsort, product: {n: 2048, key: [u8, u32, f16], val: [none, u32], segments: [511+1, 1024+1023+0+1]}, drawn: *tile-sorts}
  # The same for scans, which also carry a total from tile to tile.
  - op: segscan
    product: {n: 2500, segments: 1+31+32+33+0+96+255+256+257+513+1026,
              <<: &tile-scans {type: [u8, u16, u32, u64, f16, f32], kind: every, with: every}}
    drawn: &tile-inits {init: [none, 7], input: [random, random, sorted]}
  - {op: segscan, product: {n: 4096, segments: 1024+2049+1023, <<: *tile-scans}, drawn: *tile-inits}

  # histogram, with edges of each type.
  - {op: histogram, product: {n: 100, type: u8, edge: [u8, u16, i16, u32, u64, f16, bf16], bins: 8, upper: 100, items: edges}}
  - {op: histogram, product: {n: 100, type: i8, edge: [i8, i32, i64, f32], bins: 8, upper: 100, items: edges, edges: uneven}}
  - {op: histogram, product: {n: 100, type: [u8, f16], edge: same, bins: 8, items: around}}

  # Totals that only a wider output holds, and a NaN that must be carried through many tiles.
  - op: segscan
    product: {n: 9030, segments: rows-4515, type: [f16, bf16], out: f32, input: [rounding, magnitudes], seed: 2}
  - {op: segscan, product: {n: 4620, segments: rows-2310, type: [i16, i32, u32], out: [i64, u64], stride: [1, 3]}}
  - {op: keyreduce, product: {n: 9001, runs: every-6000, type: [f16, bf16], out: f32, input: [rounding, magnitudes], seed: 2}}
  - {op: segscan, product: {n: 9030, segments: one, type: f32, input: nans, with: max, stride: [1, 3], seed: 1}}
  - {op: segscan, product: {n: 9030, segments: one, type: f32, input: nans, with: max, stride: [1, 3], seed: 2, direction: reverse}}
  - {op: keyreduce, product: {n: 9001, runs: none, type: f32, input: nans, with: [min, max], seed: 1..2}}
  - {op: segscan, product: {n: 1200, segments: rows-600, type: *narrow-structs, kind: exclusive, direction: every}, drawn: {stride: [1, 3]}}
  # A second row that takes a third level of tiles, and runs that fill the largest tiles.
  - {op: segscan, sim-limit: *long, product: {n: 2^15, segments: rows-16384}}
  - {op: segscan, sim-limit: *long, product: {n: 2^18, segments: rows-131072}}
  - {op: segscan, product: {n: 2100002, segments: rows-1050001}}
  - {op: keyreduce, product: {n: 16390, runs: [every-2048, every-4096, every-8192]}}
  # A kernel chooses its path by whether the counts fit shared memory, so bins come between all powers of two.
  - op: histogram
    product: {n: 2048, bins: [48, 384, 768, 1500, 3072, 6000, 8192, 10000, 16384, 24000, 50000]}
    drawn: {type: [i32, f32], counter: every, edges: [even, even, uneven]}
  - {op: histogram, product: {n: 0, bins: [10, 13000], edges: [even, uneven], counter: u64}}
  - {op: histogram, product: {n: [4099, 16391], type: u8, shift: [0, 3]}}
  # Items on and beside the edges, for a subject that must get none outside the range.
  - op: histogram
    product: {n: 512, type: [i32, f32], edges: [even, uneven], items: [edges-inside, edges-closed], bins: 10, lower: -16, upper: 99}


  # topk. Each type's limits among the kept keys and among the others, and keys that differ only in their last bits.
  - {op: topk, product: {n: 48, key: [i8, i16, i32, i64, u64, f32], order: every, input: extremes, k: half, val: index32}}
  - {op: topk, product: {n: 200, key: [i64, u64, f64], input: cluster-58, seed: 0..1}, drawn: &ways {order: every, val: [none, index32]}}
  - {op: topk, product: {n: 200, key: [i32, f32], input: cluster-27, seed: 0..1}, drawn: *ways}
  # Many rows so short that some hold nothing but NaNs, or the lowest values.
  - op: topk
    product: {n: 1536, key: f32, val: index32, segments: [rows-2, rows-4], input: [extremes, float-specials]}
    drawn: {k: [1, 2]}
  - {op: topk, product: {n: 1536, key: f32, val: index32, segments: rows-3, input: [extremes, float-specials], k: 1}}
  # Rows that a kernel may be built for alone.
  - op: topk
    product: {n: 1536, key: f32, val: index32, segments: [rows-16, rows-64, rows-128, rows-256, rows-384, rows-512],
              input: [extremes, cluster-26, floor-128]}
  # The best keys all fall to one thread, or lie at the ends of rows that are not aligned and just pass a whole tile.
  - op: topk
    product: {n: 2^14, key: f32, val: index32, input: [sorted-32, sorted-256], order: every}
    drawn: {k: [16, 32, 64]}
  - op: topk
    product: {n: 12297, key: f32, val: index32, segments: rows-4099, input: [sorted, reversed], k: [8, 2048]}
  - op: topk
    product: {n: 2^14+1, key: f32, val: index32, input: [sorted, reversed], k: [1, 50, 2051]}
  - {op: topk, product: {n: 12000, key: f32, val: index32, input: [random, ties], k: [100, 5000]}}
  - {op: topk, sim-limit: *long, product: {n: 151936, key: f32, val: index32, input: sorted, k: 50}}
  # merge and search, with a few keys more than a table in shared memory holds.
  - {op: search, product: {n: [4097, 8193, 12289, 16385], queries: 300, bound: every}, drawn: {query-order: every}}
  - {op: merge, product: {n: [4097, 8193, 16385], val: u32, interleave: [random, after]}}

  # Whole tiles of each width, in arrays that start off a boundary: bulk copies round their addresses.
  - op: [merge, search, keyreduce, topk]
    product: {n: 4100, key: [u8, i16, u32, u64, u128], shift: 1}
