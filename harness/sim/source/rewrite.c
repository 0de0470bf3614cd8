#include "sim/source/rewrite.h"

#include "sim/source/assembly.h"
#include "sim/source/host.h"
#include "sim/source/token.h"

#include <stdlib.h>
#include <string.h>

static bool is_pair(const pc_token *token, const char *character) {
    return pc_token_is(token, character) && pc_token_is_joined(token) && pc_token_is(token + 1, character);
}

/* Editors put spaces inside `<<<` and `>>>`, and GPU compilers allow that. */
static bool is_triple(const pc_token *token, const char *character) {
    return pc_token_is(token, character) && pc_token_is(token + 1, character) &&
           pc_token_is(token + 2, character);
}

static bool is_name(const pc_token *token) {
    return pc_token_is_word(token) && !pc_token_is(token, "return") && !pc_token_is(token, "else") &&
           !pc_token_is(token, "do");
}

/* Launches */

/* Returns the `<` of the template arguments that this `>` ends. */
static pc_token *start_of_arguments(pc_token *token) {
    for (size_t depth = 0; token->length > 0; token--) {
        const bool compares = pc_token_is_joined(token) && pc_token_is(token + 1, "=");
        if (is_pair(token - 1, "<")) {
            token--;
        } else if (pc_token_is(token, ">") && !compares) {
            depth++;
        } else if (pc_token_is(token, "<") && !compares) {
            depth--;
            if (depth == 0) {
                break;
            }
        } else if (pc_token_is_one_of(token, ")]}")) {
            token = pc_token_partner(token);
            if (token->length == 0) {
                break;
            }
        }
    }
    return token;
}

/* Whether two neighbours belong to one expression such as `ns::k<T>`, `table[i]` or `(*pointer)`. */
static bool are_linked(const pc_token *left, const pc_token *right) {
    if (pc_token_is_word(right)) {
        return pc_token_is(left, "::") || pc_token_is(left, ".") || pc_token_is(left, "->") ||
               pc_token_is(left, "template");
    }
    /* A `)` before a `(` or a `::` ends the condition of an `if` or a loop. */
    return is_name(left) || pc_token_is_one_of(left, ">]") ||
           (pc_token_is(left, ")") && !pc_token_is(right, "(") && !pc_token_is(right, "::"));
}

static pc_token *start_of_kernel_name(pc_token *last) {
    for (pc_token *token = last;; token--) {
        token = pc_token_is(token, ">") ? start_of_arguments(token) : pc_token_partner(token);
        if (token->length == 0 || !are_linked(token - 1, token)) {
            return token;
        }
    }
}

static void rewrite_launch(pc_token *opening) {
    pc_token *closing = opening + 3;
    while (!is_triple(closing, ">") || !pc_token_is(closing + 3, "(")) {
        if (pc_token_is_one_of(closing, "([{")) {
            closing = pc_token_partner(closing);
        }
        if (closing->length == 0 || pc_token_is(closing, ";")) {
            return;
        }
        closing++;
    }
    pc_token *name = start_of_kernel_name(opening - 1);
    pc_drop_tokens(name, opening + 2);
    pc_drop_tokens(closing, closing + 2);
    pc_put_after(opening, "(::pc_sim::launch(");
    pc_put_after(closing, "), ");
    for (; name < opening; name++) {
        char *text =
            pc_new_text("%.*s%s", (int)name->length, name->text, pc_token_is_joined(name) ? "" : " ");
        pc_put_after(closing, text);
        free(text);
    }
    pc_put_after(pc_token_partner(closing + 3), ")");
}

static bool takes_kernel(const pc_token *token) {
    static const char *const names[] = {"cudaLaunchKernel",           "cudaLaunchCooperativeKernel",
                                        "cudaFuncSetAttribute",       "hipLaunchKernel",
                                        "hipLaunchCooperativeKernel", "hipFuncSetAttribute"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        if (pc_token_is(token, names[index])) {
            return pc_token_is(token + 1, "(");
        }
    }
    return false;
}

/* The kernel's type says what its arguments are, so a cast to `void *` must go. */
static void drop_cast(pc_token *first) {
    const bool named = pc_token_is(first, "reinterpret_cast");
    pc_token *token = first + named;
    if (!pc_token_is(token, named ? "<" : "(")) {
        return;
    }
    token += 1 + pc_token_is(token + 1, "const");
    if (pc_token_is(token, "void") && pc_token_is(token + 1, "*") &&
        pc_token_is(token + 2, named ? ">" : ")")) {
        pc_drop_tokens(first, token + 2);
    }
}

/* Device code */

/* Returns the `{` after a declaration's __global__ or __device__, or NULL. */
static pc_token *body_after(pc_token *token) {
    for (; token->length > 0 && !pc_token_is_one_of(token, ";)]}"); token++) {
        if (pc_token_is(token, "{")) {
            return token;
        }
        token = pc_token_partner(token);
        if (token->length == 0) {
            break;
        }
    }
    return NULL;
}

/* A `>>` can end template arguments only if two `<` are open before it. */
static bool may_end_arguments(pc_token *token) {
    int open = 0;
    for (token--; token->length > 0 && !pc_token_is_one_of(token, "([{;"); token--) {
        open +=
            pc_token_is(token, "<") && !pc_token_is(token - 1, "<") && !pc_token_is_one_of(token + 1, "<=");
        token = pc_token_partner(token);
        if (token->length == 0) {
            break;
        }
    }
    return open >= 2;
}

static bool ends_in_member(const pc_token *last) {
    while (pc_token_is(last, ")")) {
        last--;
    }
    return pc_token_is_word(last) && (pc_token_is(last - 1, ".") || pc_token_is(last - 1, "->"));
}

/* A count that is a plain number needs no guard. A fold cannot take one, and nor can `<<=` on a member, which
 * may be a bit field. */
static void rewrite_shift(pc_token *token) {
    const bool assigns = pc_token_is(token + 2, "=");
    pc_token *count = token + (assigns ? 3 : 2);
    const bool left = pc_token_is(token, "<");
    if (token->dropped || pc_token_is_one_of(token - 1, "<>.") || pc_token_is(token - 1, "operator") ||
        pc_token_is_one_of(count, "<>=.") || (assigns && ends_in_member(token - 1)) ||
        (strspn(count->text, "0123456789") > 0 && !pc_token_is_one_of(count + 1, "+-*")) ||
        (!left && may_end_arguments(token))) {
        return;
    }
    if (assigns) {
        pc_put_after(count - 1, " ::pc_sim::shift() = ");
    } else {
        pc_put_before(token, left ? "<< ::pc_sim::shift() " : ">> ::pc_sim::shift() ");
    }
}

/* Returns the end of the function's body, or NULL if it has none. */
static const pc_token *rewrite_function(pc_token *keyword) {
    keyword->dropped = true;
    pc_token *body = body_after(keyword);
    pc_token *end = body != NULL ? pc_token_partner(body) : NULL;
    if (body != NULL && pc_token_is(keyword, "__global__")) {
        pc_put_after(body, " ::pc_sim::start([=]() mutable -> void {");
        pc_put_before(end, "}); ");
    }
    return end;
}

void pc_rewrite(const char *text, FILE *stream) {
    const pc_tokens tokens = pc_split_tokens(text);
    pc_rewrite_host_functions(tokens);
    const pc_token *device_code_end = tokens.first;
    bool guards_shifts = true;
    for (pc_token *token = tokens.first + 1; token < tokens.last; token++) {
        if (pc_token_is(token, "__global__") || pc_token_is(token, "__device__")) {
            const pc_token *end = rewrite_function(token);
            device_code_end = end != NULL && end > device_code_end ? end : device_code_end;
        } else if (pc_token_is(token, "asm") || pc_token_is(token, "__asm") ||
                   pc_token_is(token, "__asm__")) {
            pc_rewrite_assembly(token);
        } else if (pc_token_is(token, "pc_sim_host_asm")) {
            token->dropped = true;
            pc_put_after(token, "asm");
        } else if (is_triple(token, "<") && !pc_token_is(token - 1, "operator")) {
            rewrite_launch(token);
        } else if (takes_kernel(token)) {
            drop_cast(token + 2);
        } else if (pc_token_is(token, "pc_sim_plain_shifts")) {
            guards_shifts = false;
        } else if (guards_shifts && token < device_code_end && (is_pair(token, "<") || is_pair(token, ">"))) {
            rewrite_shift(token);
        }
    }
    pc_write_tokens(tokens, stream);
    pc_free_tokens(tokens);
}
