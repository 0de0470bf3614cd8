#include "sim/source/assembly.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

/* The ends of the instructions' names, before RDNA 3 and from then on, and the types that they move. */
static const struct {
    const char *names;
    const char *type;
} widths[] = {
    {"byte|ubyte|b8|u8", "unsigned char"},
    {"sbyte|i8", "signed char"},
    {"short|ushort|b16|u16", "unsigned short"},
    {"sshort|i16", "short"},
    {"dword|b32", "unsigned"},
    {"dwordx2|b64", "unsigned long long"},
    {"dwordx4|b128", "unsigned __int128"},
};

/* Parts of patterns. A modifier says how caches are used; any other, such as an offset, is not understood. */
#define BREAK "( |;|\\\\n|\\\\t)*"
#define MODIFIERS "([ ,]+(off|glc|slc|dlc|sc0|sc1|nt|th:[A-Z_]+|scope:[A-Z_]+))*"
#define WAIT "s_wait[a-z_]*( |[a-z]*\\([%0-9x]+\\)|[%0-9x&])*" BREAK

static bool matches(const char *text, const char *pattern) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0) {
        return false;
    }
    const bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

/* Joins the string literals that start at the token, without their quotes. The caller frees the result. */
static char *instructions_at(const pc_token *string) {
    char *text = pc_new_text("%s", "");
    for (; string->length >= 2 && *string->text == '"'; string++) {
        char *longer = pc_new_text("%s%.*s", text, (int)string->length - 2, string->text + 1);
        free(text);
        text = longer;
    }
    return text;
}

/* Returns the type that the instructions move, if they are one access in that direction and then waits. */
static const char *type_moved(const char *instructions, const char *direction) {
    for (size_t index = 0; index < sizeof widths / sizeof *widths; index++) {
        char *pattern = pc_new_text("^%s(flat|global)_%s_(%s) +%%0, *%%1%s$", BREAK, direction,
                                    widths[index].names, MODIFIERS BREAK "(" WAIT ")*");
        const bool found = matches(instructions, pattern);
        free(pattern);
        if (found) {
            return widths[index].type;
        }
    }
    return NULL;
}

/* Returns the `(` of the first operand that starts at the token or later. */
static pc_token *operand_from(pc_token *token, const pc_token *closing) {
    while (token < closing && !pc_token_is(token, "(")) {
        token++;
    }
    return token < closing ? token : NULL;
}

/* Leaves only the first two operands, as the arguments of a call. */
static bool rewrite_access(pc_token *keyword, pc_token *opening, const char *instructions,
                           const char *direction) {
    const char *type = type_moved(instructions, direction);
    pc_token *closing = pc_token_partner(opening);
    pc_token *first = type == NULL ? NULL : operand_from(opening + 1, closing);
    pc_token *second = first == NULL ? NULL : operand_from(pc_token_partner(first), closing);
    if (second == NULL) {
        return false;
    }
    pc_drop_tokens(keyword, first - 1);
    pc_drop_tokens(pc_token_partner(first) + 1, second - 1);
    pc_drop_tokens(pc_token_partner(second) + 1, closing - 1);
    char *call = pc_new_text("::pc_sim::assembly_%s<%s>(", direction, type);
    pc_put_after(keyword, call);
    free(call);
    pc_put_after(pc_token_partner(first), ",");
    return true;
}

/* The host's headers hold assembly too, but only a symbol's name, a compiler barrier or one word of x86. */
static bool is_gpu_assembly(const pc_token *string) {
    bool found = false;
    for (; !pc_token_is_one_of(string, ":)") && string->length > 0; string++) {
        const size_t word = strcspn(string->text + 1, " ;.%\"");
        found |= word + 2 < string->length || strncmp(string->text, "\"s_", 3) == 0;
    }
    return found;
}

void pc_rewrite_assembly(pc_token *keyword) {
    pc_token *opening = keyword + 1;
    while (pc_token_is_word(opening)) {
        opening++;
    }
    if (!pc_token_is(opening, "(") || !is_gpu_assembly(opening + 1)) {
        return;
    }
    char *instructions = instructions_at(opening + 1);
    if (!rewrite_access(keyword, opening, instructions, "load") &&
        !rewrite_access(keyword, opening, instructions, "store")) {
        const bool only_waits = matches(instructions, "^" BREAK "(" WAIT ")+$");
        pc_drop_tokens(keyword, pc_token_partner(opening));
        pc_put_after(keyword, only_waits ? "__builtin_amdgcn_s_waitcnt(0)" : "::pc_sim::inline_assembly()");
    }
    free(instructions);
}
