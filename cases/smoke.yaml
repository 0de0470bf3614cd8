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
