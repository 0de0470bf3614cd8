# A case for each op, and for each liberty of a contract.
version: 1
cases:
  - sort:val=u32,n=40,input=few-distinct
  - sort:key=i32,n=40,order=desc,bits=4-32,count=u32,shift=3
  - sort:key=f32,n=40,input=extremes
  - sort:key=f32,n=40,input=all-zero,bits=8-24
  - sort:n=40,scratch-shift=4
  - sort:n=40,launch=graph
  - segsort:n=90,segments=gaps
  - segsort:val=index32,n=40,segments=rows-8
  - scan:n=40,inplace=yes
  - scan:n=40,kind=exclusive,init=5,with=max,count=i32
  - keyscan:n=40
  - select:n=40,inplace=yes
  - partition:n=40,by=predicate
  - partition:n=40,ways=3
  - unique:val=u32,n=40
  - rle:n=40
  - rle:n=40,kind=nontrivial
  - heads:n=40
  - segreduce:type=f32,n=40,segments=3+0+5,with=argmin
  - gather:n=40
  - relabel:n=40,input=few-distinct
  - bucketsort:n=40,keybits=11
  # The other types and operators, which only frozen/witness takes.
  - sort:key=u128,val=u16,n=2
  - keyscan:key=bf16,type=i8,out=i64,n=2
  - keyscan:key=i16,type=u8,n=2,with=affine
  - segreduce:type=f16,n=2,with=min
  - segreduce:type=f64,n=2,with=argmax
  - gather:type=u64,n=2
