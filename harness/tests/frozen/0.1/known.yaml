# Every key of a known issue.
version: 1
issues:
  - subject: [frozen/undeclared, 'other/@(a|b)']
    versions: 1.2.0..1.10.0
    backend: sim
    architecture: wave*
    driver: '*'
    compiler: cc 1[0-9]
    cases: {val: [u32, u64], input: few-distinct, n: 2..2^10}
    check: reference
    detail: '*not stable*'
    example: sort:val=u32,n=40,input=few-distinct
    cause: Equal keys come out in reverse.
    link: https://example.org/faults/1
  - subject: frozen/undeclared
    versions: 1.*
    cases: {n: 0..1}
    check: reference
    example: sort:n=1
    cause: >
      It was mended,
      so its example passes.
  - subject: frozen/undeclared
    versions: [0.9, 1.2.3]
    cases: {n: 2}
    check: error
    example: sort:n=2
    cause: It shows only now and then.
    intermittent: true
  - subject: frozen/undeclared
    versions: 2.0..3.0
    cases: {n: 40}
    check: input
    example: gather:n=40
    cause: Only later versions are excused.
