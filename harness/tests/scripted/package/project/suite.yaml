version: 1
groups:
  - op: gather
    product: {n: [0, 5, 1000]}
