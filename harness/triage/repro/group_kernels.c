#include "triage/repro/group_kernels.h"

#include "base/text.h"
#include "ops/common/arithmetic.h"

#include <inttypes.h>

static void begin_kernel(pc_call_text *text, const pc_primitive *primitive, const char *definitions,
                         const char *signature) {
    const pc_group *group = &primitive->row->group;
    pc_code *code = &text->declarations;
    pc_add(code,
           "constexpr int threads = %" PRIu32 ", per_thread = %" PRIu32 ", tile = threads * per_thread;",
           group->threads, group->items);
    pc_add(code, "%s\n__global__ void __launch_bounds__(%" PRIu32 ") %s {\nusing Library = %s;", definitions,
           group->x * group->y * group->z, signature, primitive->library);
    if (!group->is_warp) {
        pc_add(code,
               "const int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);");
        if (primitive->storage != NULL) {
            pc_add(code, "__shared__ Library::%s storage;", primitive->storage);
        }
        if (text->call->op != PC_HEADS) {
            pc_add(code, "const int64_t segment = blockIdx.x;");
        }
        return;
    }
    const uint32_t warps = group->x / group->spacing;
    pc_add(code, "const int warp = threadIdx.x / %" PRIu32 ", thread = threadIdx.x %% %" PRIu32 ";",
           group->spacing, group->spacing);
    if (primitive->storage != NULL) {
        pc_add(code, "__shared__ Library::%s storages[%" PRIu32 "];\nauto &storage = storages[warp];",
               primitive->storage, warps);
    }
    pc_add(code,
           "const int64_t segment = int64_t{blockIdx.x} * %" PRIu32 " + warp;\n"
           "if (segment >= segments || thread >= threads) {\nreturn;\n}",
           warps);
}

static void launch(pc_call_text *text, const pc_group *group, const char *kernel, uint64_t groups,
                   const char *arguments) {
    const uint32_t per_block = group->is_warp ? group->x / group->spacing : 1;
    const uint64_t blocks = (groups + per_block - 1) / per_block;
    pc_add(&text->work,
           "if (const int grid = %" PRIu64 "; grid > 0) {\n%s<<<grid, dim3(%" PRIu32 ", %" PRIu32 ", %" PRIu32
           "), 0%s>>>(%s);\n}\ncheck(cudaGetLastError());",
           blocks, kernel, group->x, group->y, group->z, text->stream, arguments);
}

/* The key that no other comes after, or else the one that none comes before. */
static pc_literal limit_of(const pc_call *call, pc_padding padding, bool last) {
    const pc_encoding encoding = pc_encoding_of(call->key);
    const bool highest = last != call->descending;
    const pc_bits key = padding != PC_RADIX_PADDING && pc_type_is_float(call->key)
                            ? pc_infinity(encoding) | (highest ? 0 : pc_top_bit(encoding))
                            : pc_item_of(encoding, highest ? pc_ones(encoding.width) : 0);
    return pc_typed_literal(call->key, key);
}

void pc_add_sort_kernel(pc_call_text *text, pc_primitive *primitive, pc_padding padding) {
    const pc_call *call = text->call;
    const bool pairs = pc_has_values(call);
    const char *key = pc_source_type(call->key);
    const char *value = pc_source_type(call->value);
    char order[256] = "";
    char signature[256] = "";
    if (padding != PC_RADIX_PADDING) {
        pc_append(order, sizeof order,
                  "\nstruct in_order {\n__device__ bool operator()(const %s &a, const %s &b) const { return "
                  "%s; }\n};\n",
                  key, key, call->descending ? "b < a" : "a < b");
    }
    pc_append(signature, sizeof signature,
              "sort_segments(const int64_t *begins, const int64_t *ends, const %s *keys_in, %s *keys_out, ",
              key, key);
    if (pairs) {
        pc_append(signature, sizeof signature, "const %s *values_in, %s *values_out, ", value, value);
    }
    pc_append(signature, sizeof signature, "%s padding, %s last)", key, key);
    begin_kernel(text, primitive, order, signature);

    pc_code *code = &text->declarations;
    const char *blocked = "thread * per_thread + i";
    pc_add(code, "const int64_t begin = begins[segment];\nconst int valid = int(ends[segment] - begin);");
    pc_add(code, "%s keys[per_thread];", key);
    if (pairs) {
        pc_add(code, "%s values[per_thread];", value);
    }
    pc_add(code,
           "for (int i = 0; i < per_thread; i++) {\nconst int place = %s;\n"
           "keys[i] = place < valid ? keys_in[begin + place] : padding;%s\n}",
           pc_row_has(primitive->row, "warp_striped")
               ? "(thread / warpSize * per_thread + i) * warpSize + thread % warpSize"
               : blocked,
           pairs ? "\nvalues[i] = place < valid ? values_in[begin + place] : 0;" : "");
    pc_add_code(code, &primitive->body);
    pc_add(code,
           "for (int i = 0; i < per_thread; i++) {\nif (const int place = %s; place < valid) {\n"
           "keys_out[begin + place] = keys[i]%s;\n}\n}\n}",
           pc_row_has(primitive->row, "striped") ? "i * threads + thread" : blocked,
           pairs ? ", values_out[begin + place] = values[i]" : "");
    char arguments[512] = "";
    pc_append(arguments, sizeof arguments, "begins_in, ends_in, %s, %s, %s", pc_sort_arrays(call),
              limit_of(call, padding, padding != PC_IGNORED_PADDING).text,
              limit_of(call, padding, true).text);
    launch(text, &primitive->row->group, "sort_segments", call->segment_count, arguments);
    pc_code_free(&primitive->body);
}

/* Only a tile that has another after it asks for its aggregate. */
static void scan_by_aggregate(pc_call_text *text, const pc_scan_calls *calls) {
    const pc_call *call = text->call;
    pc_code *code = &text->declarations;
    pc_add(code, "const auto scan = [&](auto &...aggregate) {");
    if (call->exclusive) {
        pc_add(code, "%s;", calls->exclusive_from);
    } else {
        /* Without an init, the first tile has no prefix to start from. */
        const bool from_prefix = calls->inclusive_from != NULL;
        if (from_prefix) {
            pc_add(code, "#if %s\n%s%s;\n%s", calls->inclusive_from_since,
                   call->has_init ? "" : "if (start > begins[segment]) {\nreturn ", calls->inclusive_from,
                   call->has_init ? "#else" : "}\n#endif");
        }
        pc_add(code, "%s;\nfor (Item &item : items) {\nitem = Item(with(prefix.total, item));\n}%s",
               calls->inclusive, from_prefix && call->has_init ? "\n#endif" : "");
    }
    pc_add(code, "};\nif (end - start > tile) {\nItem aggregate;\nscan(aggregate);\nprefix(aggregate);");
    if (calls->partial != NULL) {
        pc_add(code, "#if %s\n} else if (valid < tile) {\n%s;\n#endif", calls->partial_since, calls->partial);
    }
    pc_add(code, "} else {\nscan();\n}");
}

void pc_add_scan_kernel(pc_call_text *text, pc_primitive *primitive, const pc_scan_calls *calls) {
    const pc_call *call = text->call;
    const pc_group *group = &primitive->row->group;
    char item[64] = "";
    pc_append(item, sizeof item, "using Item = %s;\n", pc_source_type(call->item));
    begin_kernel(
        text, primitive, item,
        "scan_segments(const int64_t *begins, const int64_t *ends, const Item *items_in, Item *items_out, "
        "Item init)");
    pc_code *code = &text->declarations;
    pc_add(code,
           "%s with;\nrunning_prefix<Item, decltype(with)> prefix = {init};\n"
           "for (int64_t start = begins[segment], end = ends[segment]; start < end; start += tile) {\n"
           "const int valid = end - start < tile ? int(end - start) : tile;\nItem items[per_thread];\n"
           "for (int i = 0, place = thread * per_thread; i < per_thread; i++, place++) {\n"
           "items[i] = place < valid ? items_in[start + place] : init;\n}\nauto &mine = items%s;",
           calls->with, group->items == 1 ? "[0]" : "");
    if (pc_row_has(primitive->row, "by_callback")) {
        pc_add(code, "%s;", calls->with_callback);
    } else {
        scan_by_aggregate(text, calls);
    }
    pc_add(code,
           "for (int i = 0, place = thread * per_thread; i < per_thread && place < valid; i++, place++) {\n"
           "items_out[start + place] = items[i];\n}");
    pc_add(
        code, "%s\n}\n}",
        !group->is_warp ? "__syncthreads();"
        : text->hip
            ? "__builtin_amdgcn_fence(__ATOMIC_RELEASE, \"wavefront\");\n__builtin_amdgcn_wave_barrier();\n"
              "__builtin_amdgcn_fence(__ATOMIC_ACQUIRE, \"wavefront\");"
            : "__syncwarp(~0U >> (32 - threads) << (threadIdx.x % 32 - thread));");
    char arguments[256] = "";
    pc_append(arguments, sizeof arguments, "begins_in, ends_in, items_in, items_out, %s",
              pc_init_literal(call).text);
    launch(text, group, "scan_segments", call->segment_count, arguments);
}

void pc_add_heads_kernel(pc_call_text *text, pc_primitive *primitive,
                         void (*flag)(pc_code *code, const pc_row *row, const char *before,
                                      const char *after)) {
    const pc_row *row = primitive->row;
    const bool has_heads = !pc_row_has(row, "tails_alone");
    const bool has_tails = !pc_row_has(row, "heads_alone");
    char key[64] = "";
    pc_append(key, sizeof key, "using Key = %s;\n", pc_source_type(text->call->key));
    begin_kernel(text, primitive, key, "flag_tiles(const Key *keys_in, uint8_t *flags_out)");
    pc_code *code = &text->declarations;
    pc_add(code,
           "const int64_t start = int64_t{blockIdx.x} * tile, left = int64_t{n} - start;\n"
           "const int valid = left < tile ? int(left) : tile;\nKey keys[per_thread];\n"
           "for (int i = 0, place = thread * per_thread; i < per_thread; i++, place++) {\n"
           "keys[i] = keys_in[start + (place < valid ? place : valid - 1)];\n}\n"
           "uint8_t %s%s%s;\nconst starts_run<Key> differ = {left};",
           has_heads ? "heads[per_thread]" : "", has_heads && has_tails ? ", " : "",
           has_tails ? "tails[per_thread]" : "");
    const char *before = has_heads ? ", keys_in[start - 1]" : "";
    const char *after = has_tails ? ", keys_in[start + tile]" : "";
    pc_add(code, "if (%s%s%s) {", has_heads ? "start > 0" : "", has_heads && has_tails ? " && " : "",
           has_tails ? "left > tile" : "");
    flag(code, row, before, after);
    if (has_heads && has_tails) {
        pc_add(code, "} else if (start > 0) {");
        flag(code, row, before, "");
        pc_add(code, "} else if (left > tile) {");
        flag(code, row, "", after);
    }
    pc_add(code, "} else {");
    flag(code, row, "", "");
    pc_add(code,
           "}\nfor (int i = 0, place = thread * per_thread; i < per_thread && place < valid; i++, place++) "
           "{\n%s\n}\n}",
           pc_row_has(row, "heads_alone") || pc_row_has(row, "heads_of_both")
               ? "flags_out[start + place] = heads[i];"
               : "// A key's tail flag is the head flag of the next, and that of the last key stands for the "
                 "first.\n"
                 "flags_out[place + 1 == left ? 0 : start + place + 1] = tails[i];");
    const uint64_t tile = (uint64_t)row->group.threads * row->group.items;
    launch(text, &row->group, "flag_tiles", (text->call->n + tile - 1) / tile, "keys_in, flags_out");
}
