# A 12-bit index stands for one of 32.
fault(narrow-index reference gather.cu
  "static_cast<uint64_t>(sources[index])" "static_cast<uint64_t>(sources[index]) % 4096")

fault(one-past-the-end bounds gather.cu [[index < n]] [[index <= n]])

# A graph copies the arguments when it is replayed. By then the host's variable holds those of its last call.
fault(arguments-staged-on-host reference
  gather.cu [[const char *run(const pc_call *call) {]]
            [[struct arguments { mover items; const int64_t *sources; uint64_t n; };
              __global__ void gather_staged(const arguments *given) {
                  for (uint64_t index = grid_thread(); index < given->n; index += grid_threads()) {
                      given->items.move(index, static_cast<uint64_t>(given->sources[index]));
                  }
              }
              arguments *plan(const pc_call &, arena &scratch) { return scratch.take<arguments>(1); }
              const char *run(const pc_call *call) {
                  static arguments staged;
                  staged = {items_of(*call), call->indices_in, call->n};
                  PC_TRY(copy(place(plan, *call), &staged, sizeof staged, stream_of(*call)));]]
  gather.cu [[launch(gather, over_items(call->n), stream_of(*call), items_of(*call), call->indices_in, call->n)]]
            [[launch(gather_staged, over_items(call->n), stream_of(*call), place(plan, *call))]]
  gather.cu [[nullptr, run);]] [[size_scratch<plan>, run);]])
