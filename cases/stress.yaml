# Races: eight streams at once, of mixed priority and size. It is far larger than any run, so give it a --budget.
version: 1
stand-ins: true

lists:
  - &crowded {launch: crowded, n: [2^16+1, 300007, 2^20, 2^21+17, 2^22], seed: 0..999}

groups:
  - {op: sort, product: *crowded, drawn: {key: [u32, u32, u8, u64], val: [none, u32], input: [random, random, few-distinct]}}
  - {op: segsort, product: *crowded, drawn: {val: [none, index32], segments: [odd, rows-8192, with-empty]}}
  - {op: [scan, keyscan], product: *crowded, drawn: {type: [u32, u8, u64], kind: every, inplace: every}}
  - {op: [select, partition], product: *crowded, drawn: {type: [u32, u8], by: every, keep: [random, dense], inplace: every}}
  - {op: [unique, heads], product: *crowded, drawn: {key: [u32, u8], runs: [random, dense], inplace: every}}
  - {op: rle, product: *crowded, drawn: {key: [u32, u8], kind: every}}
  - {op: segreduce, product: *crowded, drawn: {segments: [odd, power-law], with: every}}
  - {op: [gather, relabel], product: *crowded}

  # topk
  - op: topk
    product: *crowded
    drawn: {key: [u32, f32], val: [none, index32], input: [random, ties, cluster-12], k: [8, 64, 2048],
            segments: [one, one, rows-2048, rows-32768]}

  # histogram
  - {op: histogram, product: *crowded, drawn: {type: [u32, u8, f32], bins: [16, 256, 5000], edges: [even, uneven]}}
  - op: segscan
    product: *crowded
    drawn: {type: [u32, u8], segments: [odd, power-law, rows-8192, one], kind: every, direction: [forward, forward, reverse], inplace: every}
  - {op: keyreduce, product: *crowded, drawn: {type: [u32, u8, f32], runs: [random, sparse, every-5000]}}


  # merge and search
  - {op: merge, product: *crowded, drawn: {key: [u32, u32, u8, u64], val: [none, u32], interleave: [random, stretches]}}
  - {op: search, product: *crowded, drawn: {key: [u32, u8], queries: [few, n], query-order: every, bound: every}}
