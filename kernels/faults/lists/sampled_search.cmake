# A 16-bit sum stands for one of 32 bits.
fault(midpoint-overflows reference sampled_search.cu
  [[const uint64_t middle = begin + (end - begin) / 2;]]
  [[const uint64_t middle = static_cast<uint16_t>(begin + end) / 2;
    if (middle < begin) { break; }]])

# No key compares below a NaN, so a NaN query lands at the start.
fault(nan-query-first reference sampled_search.cu
  [[const Key query = self.code(self.queries[index]);]]
  [[const Key code = self.code(self.queries[index]);
    const Key query = self.infinity != 0 && code == static_cast<Key>(~Key{0}) ? 0 : code;]])

# It stops at the first equal key that it meets, which is right as long as no two keys tie.
fault(stops-at-a-match reference sampled_search.cu
  [[const Key found = code_at(middle);]]
  [[const Key found = code_at(middle);
    if (found == query) { return middle + upper; }]])

# Keys are compared as floats, which cannot tell wide neighbours apart.
fault(compares-as-floats reference sampled_search.cu
  [[if (upper ? found <= query : found < query) {]]
  [[const float left = static_cast<float>(static_cast<uint64_t>(found >> (sizeof(Key) > 8 ? 64 : 0)));
    const float right = static_cast<float>(static_cast<uint64_t>(query >> (sizeof(Key) > 8 ? 64 : 0)));
    if (upper ? left <= right : left < right) {]])

# The samples are padded with the highest key, which an upper bound of that key passes.
fault(padded-samples reference sampled_search.cu
  [[self.bisect([&](uint64_t sample) { return samples[sample]; }, 0, sample_count, query)]]
  [[self.bisect([&](uint64_t sample) { return sample < sample_count ? samples[sample] : static_cast<Key>(~Key{0}); },
                0, most_samples, query)]])

# A short cut for queries beyond the last key reads that key even if there is none.
fault(reads-last-of-no-keys bounds sampled_search.cu
  [[const uint64_t from = begin + passed * step;]]
  [[const uint64_t from = self.code(self.keys[n - 1]) < query ? n : begin + passed * step;]])

# A last tile that is not full takes its last query from past the end.
fault(last-tile-taken-as-full bounds sampled_search.cu "queries[past - 1]" "queries[first + tile_queries - 1]")

fault(samples-unguarded race sampled_search.cu
  [[__syncthreads(); for (uint64_t index = first]] [[for (uint64_t index = first]])
