# Each real fault ever found, as the smallest case that shows it. known-issues.yaml has the causes.
version: 1
cases:
  - sort:n=1
  - segsort:val=u32,n=2,input=extremes,bits=8-32
  - sort:val=u32,n=3841,bits=8-32
  - unique:key=u128,n=1
