// Inclusive sums of 32-bit integers.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

size_t acme_scan_scratch_words(size_t n);

// `out` may be `in`.
cudaError_t acme_scan(const uint32_t *in, uint32_t *out, size_t n, uint32_t *scratch, cudaStream_t stream);
