# Failures that libraries are known to have. docs/known-issues.md has the format and the rules for adding one.
version: 1
issues:
  # On the host, rocprim::detail::radix_merge_compare<false, true, unsigned>(8, 24).radix_mask is 0x000000ff, not
  # 0xffffff00. For gfx90a the shift compiles to s_lshl_b32, which also reads only 5 bits of its count.
  - subject: rocprim/segmented-radix
    versions: 2.10.9
    cases: {key: u32, bits: [8-32, 16-32, 24-32, 31-32]}
    check: reference
    example: segsort:val=u32,n=2,input=extremes,bits=8-32
    cause: A window that ends at the key's top bit gets its mask from 1 << 32, so short segments sort on the wrong bits.
  - subject: [rocprim/radix, rocprim/radix-double]
    versions: 2.10.9
    cases: {key: u32, bits: [8-32, 16-32, 24-32, 31-32], n: 3841..2^20}
    check: [reference, race]
    example: sort:val=u32,n=3841,bits=8-32
    cause: A window that ends at the key's top bit gets its mask from 1 << 32, so tiles are merged on the wrong bits.
  # alignof(rocprim::detail::raw_storage<unsigned __int128>) is 8. What an AMD GPU makes of it is untested.
  - subject: rocprim/unique
    versions: 2.10.9
    backend: sim
    cases: {key: u128}
    check: bounds
    detail: "*misaligned*shared variable storage*"
    example: unique:key=u128,n=1
    cause: raw_storage aligns shared memory to at most 8 bytes, so it holds 16-byte keys off their boundary.
