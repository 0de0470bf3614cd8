version: 1
issues:
  - subject: demanding/gather
    versions: "*"
    cases: {n: 5}
    check: reference
    example: gather:n=5
    cause: The kernel leaves out five items on purpose.
