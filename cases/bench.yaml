# What `primcheck bench` times by default: each op at three sizes, and the main ones with other types and patterns.
version: 1

lists:
  - &sizes [2^20, 2^24, 2^28]

groups:
  - {op: sort, product: {n: *sizes, val: [none, u32]}}
  - {op: sort, product: {n: *sizes, key: u64, val: [none, u64]}}
  - {op: segsort, product: {n: *sizes, val: index32, segments: rows-8192}}
  - {op: [scan, select], product: {n: *sizes, type: [u32, u64]}}
  # The 64-bit sum that cub/scan is built for.
  - {op: scan, product: {n: *sizes, type: i64, kind: exclusive}}
  - {op: [sort, scan, select], product: {n: *sizes, input: all-equal}}
  - {op: [keyscan, partition, unique, rle, heads, gather, relabel], product: {n: *sizes}}
  - {op: segreduce, product: {n: *sizes, segments: rows-8192}}

  # topk
  - {op: topk, product: {n: *sizes, key: [u32, f32], val: [none, index32], k: 1024}}
  - {op: topk, product: {n: *sizes, key: [u32, f32], val: [none, index32], k: 64, segments: rows-32768}}
  # Rows that cub/batched-topk takes.
  - {op: topk, product: {n: *sizes, key: f32, val: index32, k: 64, segments: rows-8192}}

  # histogram
  - {op: histogram, product: {n: *sizes, type: [u8, f32], edges: [even, uneven]}}
  - {op: segscan, product: {n: *sizes, type: [u32, f32], segments: [rows-256, rows-8192, rows-1048576]}}
  - {op: segscan, product: {n: *sizes, segments: rows-8192, direction: reverse}}
  - {op: segscan, product: {n: *sizes, segments: rows-1048576, stride: 1024}}
  - {op: keyreduce, product: {n: *sizes, runs: [random, sparse]}}


  # merge and search
  - {op: merge, product: {n: *sizes, val: [none, u32]}}
  - {op: merge, product: {n: *sizes, key: u64}}
  - {op: search, product: {n: *sizes, query-order: every}}
