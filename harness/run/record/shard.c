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

bool pc_deal(pc_dealer *dealer, const pc_case *next) {
    if (dealer->share.count <= 1) {
        return true;
    }
    const uint64_t hash = hash_data(next);
    if (pc_set_add(&dealer->dealt, hash)) {
        const uint32_t op = (uint32_t)__builtin_ctz(pc_op_of(next->grammar)->code);
        const uint32_t bits = (uint32_t)__builtin_clzll((uint64_t)next->n.number | 1);
        if ((op + bits + dealer->turns[op][bits]++) % dealer->share.count == dealer->share.index) {
            pc_set_add(&dealer->kept, hash);
        }
    }
    return pc_set_has(&dealer->kept, hash);
}

void pc_dealer_free(pc_dealer *dealer) {
    pc_set_free(&dealer->dealt);
    pc_set_free(&dealer->kept);
}
