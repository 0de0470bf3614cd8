# Each real fault ever found, as a case that shows it. known-issues.yaml has the causes.
version: 1
cases:
  - rle:key=f32,n=257,input=extremes,runs=dense
  - segreduce:type=f32,n=1,input=sorted,with=argmax
  - segsort:val=u32,n=2,input=extremes,bits=8-32
  - segsort:key=i64,n=64,input=one-bit,bits=32-64
  - segsort:key=u128,val=u32,n=100,bits=64-128
  - sort:val=u32,n=3841,bits=8-32
  - unique:key=u128,n=1
  # https://github.com/NVIDIA/cccl/pull/6641
  - select:type=u8,n=2^31-2017,by=predicate,keep=all,count=i32
  - select:n=2^31+4097,keep=all
  # https://github.com/NVIDIA/cccl/pull/5396
  - unique:key=u8,n=2^32+1000,runs=every-4
  - relabel:key=u8,n=2^31+4097
  # https://github.com/NVIDIA/thrust/issues/1453
  - sort:key=u8,n=2^32+1000
  # https://github.com/NVIDIA/cccl/issues/5297
  - sort:val=u32,n=2^22,launch=crowded
