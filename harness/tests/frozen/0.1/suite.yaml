# Every feature of a suite.
version: 1
stand-ins: true
sim-limit: 2^10
cases:
  - sort:key=i16,n=4097
  - " Scan : N = 2^5+1 , With = MAX , seed = 0xff "
  - sort:key=f32,input=@data/keys.npy
lists:
  - &edges {multiply: [[128, 256], 1..2], add: -1..1}
  - &small {n: [0..1, [7, [9]]], seed: 3}
groups:
  - op: [sort, relabel]
    product: {n: [*edges, 2000], key: [u32, f64]}
  - op: heads
    product: {<<: *small, runs: [every-3, after-2]}
  - op: scan
    product: {n: 10..30/10}
    pairwise: {type: [u8, u32, f32], kind: every, with: [sum, affine]}
  - op: select
    product:
      n:
        - 5
        - 6
    drawn: {type: every, keep: every, launch: [plain, plain, graph]}
    draws: 3
    draw-seed: 7
  - op: segsort
    product: {n: 20, bits: [all, 0-0, 8-24], segments: [rows-4, 3+0+5], key: [u8, u32]}
  - op: sort
    product: {key: f32, input: ['@data/keys.txt'], order: every}
