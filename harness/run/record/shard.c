#include "run/record/shard.h"

#include "base/text.h"
#include "ops/op.h"

/* Of the parameters that a stand-in keeps. */
static uint64_t hash_data(const pc_case *self) {
    pc_name values = {""};
    for (const pc_parameter *const *parameter = self->grammar->parameters; *parameter != NULL; parameter++) {
        if (!(*parameter)->adaptable) {
            pc_append_value(self, *parameter, &values);
            pc_append(values.text, sizeof values.text, ",");
        }
    }
    return pc_hash_text(values.text, pc_op_of(self->grammar)->code);
}

bool pc_is_in_share(pc_splitter *splitter, const pc_case *next) {
    if (splitter->share.count <= 1) {
        return true;
    }
    const uint64_t hash = hash_data(next);
    if (pc_set_add(&splitter->seen, hash)) {
        const uint32_t op = (uint32_t)__builtin_ctz(pc_op_of(next->grammar)->code);
        const uint32_t bits = (uint32_t)__builtin_clzll((uint64_t)next->n.number | 1);
        if ((op + bits + splitter->turns[op][bits]++) % splitter->share.count == splitter->share.index) {
            pc_set_add(&splitter->kept, hash);
        }
    }
    return pc_set_has(&splitter->kept, hash);
}

void pc_splitter_free(pc_splitter *splitter) {
    pc_set_free(&splitter->seen);
    pc_set_free(&splitter->kept);
}
