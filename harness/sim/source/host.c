#include "sim/source/host.h"

#include <string.h>

typedef struct declaration {
    pc_token *name;
    bool host;
    bool device;
} declaration;

/* Returns the name of the function that a __host__ or __device__ belongs to, or NULL. */
static pc_token *name_after(pc_token *token) {
    for (; token->length > 0 && !pc_token_is_one_of(token, ";={})"); token++) {
        if (pc_token_is(token, "(") && !pc_token_is(token - 1, "__attribute__")) {
            return pc_token_is_word(token - 1) ? token - 1 : NULL;
        }
        token = pc_token_partner(token);
        if (token->length == 0) {
            break;
        }
    }
    return NULL;
}

static bool have_one_signature(pc_token *name, const pc_token *other) {
    for (const pc_token *last = pc_token_partner(name + 1); name <= last; name++, other++) {
        if (name->length != other->length || memcmp(name->text, other->text, name->length) != 0) {
            return false;
        }
    }
    return true;
}

/* Of two such neighbours, sim takes the device's, as it does at an #if. The host's gets another name. */
static void separate_twins(const declaration *first, const declaration *second) {
    if (first->name != NULL && second->name != NULL && first->host != first->device &&
        first->host == second->device && first->device == second->host &&
        have_one_signature(first->name, second->name)) {
        pc_put_before(first->host ? first->name : second->name, "pc_sim_host_");
    }
}

void pc_rewrite_host_functions(pc_tokens tokens) {
    declaration previous = {0};
    declaration latest = {0};
    for (pc_token *token = tokens.first + 1; token < tokens.last; token++) {
        const bool host = pc_token_is(token, "__host__");
        if (!host && !pc_token_is(token, "__device__")) {
            continue;
        }
        token->dropped = true;
        pc_token *name = name_after(token);
        if (name != latest.name) {
            separate_twins(&previous, &latest);
            previous = latest;
            latest = (declaration){.name = name};
        }
        latest.host |= host;
        latest.device |= !host;
    }
    separate_twins(&previous, &latest);
}
