#include "sim/ptx/decode/scope.h"

#include "sim/common/host_memory.h"

#include <stdlib.h>

enum {
    MOST_FRAME_BYTES = 512 * 1024, /* as on a GPU */
    MOST_ARGUMENT_BYTES = 32764,
};

void pc_ptx_open_scope(pc_ptx_decoder *decoder) {
    decoder->outer_scopes =
        pc_sim_grow(decoder->outer_scopes, sizeof(uint32_t), decoder->scope_count, &decoder->scope_capacity);
    decoder->outer_scopes[decoder->scope_count] = decoder->scope;
    decoder->scope = (uint32_t)decoder->scope_count++;
}

void pc_ptx_close_scope(pc_ptx_decoder *decoder) {
    while (decoder->local_count > 0 && decoder->locals[decoder->local_count - 1].scope == decoder->scope) {
        decoder->local_count--;
    }
    decoder->scope = decoder->outer_scopes[decoder->scope];
}

static uint32_t slots_of_each(const pc_ptx_declaration *declaration) {
    return declaration->item_bits > 64 ? 2 : 1;
}

static uint32_t place(pc_ptx_decoder *decoder, const pc_ptx_declaration *declaration, uint32_t *used,
                      uint32_t most) {
    const uint32_t offset = (*used + declaration->alignment - 1) & -declaration->alignment;
    pc_ptx_require(decoder, offset + declaration->bytes <= most);
    if (!decoder->reader.failed) {
        *used = offset + (uint32_t)declaration->bytes;
    }
    return offset;
}

pc_ptx_local pc_ptx_declare(pc_ptx_decoder *decoder, pc_ptx_declaration declaration, bool is_argument) {
    pc_ptx_local local = {declaration, decoder->scope, .is_argument = is_argument};
    if (declaration.space == PC_PTX_REGISTER) {
        const uint32_t count = declaration.count == 0 ? 1 : declaration.count;
        local.number = pc_ptx_new_slots(decoder, count * slots_of_each(&declaration));
    } else if (declaration.count != 0) {
        decoder->reader.failed = true;
    } else if (is_argument) {
        local.number = place(decoder, &declaration, &decoder->program->argument_bytes, MOST_ARGUMENT_BYTES);
    } else if (declaration.space == PC_PTX_LOCAL || declaration.space == PC_PTX_PARAM) {
        local.number = place(decoder, &declaration, &decoder->function.frame_bytes, MOST_FRAME_BYTES);
    } else {
        pc_ptx_require(decoder, declaration.space == PC_PTX_SHARED);
    }
    if (!decoder->reader.failed) {
        decoder->locals =
            pc_sim_grow(decoder->locals, sizeof local, decoder->local_count, &decoder->local_capacity);
        decoder->locals[decoder->local_count++] = local;
    }
    return local;
}

/* Says whether the declaration has the name, and if it is a range, where in it. */
static bool declares(const pc_ptx_declaration *declaration, pc_ptx_token name, uint64_t *index) {
    const uint32_t length = declaration->name.length;
    *index = 0;
    if (name.length < length || memcmp(name.text, declaration->name.text, length) != 0 ||
        (declaration->count == 0) != (name.length == length)) {
        return false;
    }
    for (uint32_t at = length; at < name.length; at++) {
        *index = 10 * *index + (uint64_t)(name.text[at] - '0');
        if (name.text[at] < '0' || name.text[at] > '9' || *index >= declaration->count) {
            return false;
        }
    }
    return true;
}

bool pc_ptx_find_local(const pc_ptx_decoder *decoder, pc_ptx_token name, pc_ptx_local *found) {
    for (size_t at = decoder->local_count; at-- > 0;) {
        uint64_t index = 0;
        if (declares(&decoder->locals[at].declaration, name, &index)) {
            *found = decoder->locals[at];
            found->number += index * slots_of_each(&found->declaration);
            return true;
        }
    }
    return false;
}

void pc_ptx_add_label(const pc_ptx_decoder *decoder, pc_ptx_labels *labels, pc_ptx_token name,
                      const char *targets) {
    labels->items = pc_sim_grow(labels->items, sizeof *labels->items, labels->count, &labels->capacity);
    labels->items[labels->count++] =
        (pc_ptx_label){name, decoder->scope, (uint32_t)decoder->program->code_count, targets};
}

static int compare_labels(const void *left, const void *right) {
    const pc_ptx_label *a = left;
    const pc_ptx_label *b = right;
    return a->scope != b->scope ? (a->scope < b->scope ? -1 : 1) : pc_ptx_compare_tokens(a->name, b->name);
}

static const pc_ptx_label *find_label(const pc_ptx_decoder *decoder, pc_ptx_label branch) {
    const pc_ptx_labels *labels = &decoder->labels;
    for (; labels->count > 0 && branch.scope != 0; branch.scope = decoder->outer_scopes[branch.scope]) {
        const pc_ptx_label *label =
            bsearch(&branch, labels->items, labels->count, sizeof branch, compare_labels);
        if (label != NULL) {
            return label;
        }
    }
    return NULL;
}

void pc_ptx_link_branches(pc_ptx_decoder *decoder) {
    if (decoder->labels.count > 0) {
        qsort(decoder->labels.items, decoder->labels.count, sizeof(pc_ptx_label), compare_labels);
    }
    for (size_t index = 0; index < decoder->branches.count; index++) {
        const pc_ptx_label *branch = &decoder->branches.items[index];
        const pc_ptx_label *label = find_label(decoder, *branch);
        pc_ptx_instruction *instruction = &decoder->program->code[branch->instruction];
        if (label != NULL) {
            instruction->number = label->instruction;
        } else {
            instruction->action = PC_PTX_LACKING;
            instruction->statement = branch->name.text;
        }
    }
}
