#include "result/faults.h"

#include <ctype.h>
#include <string.h>

/* Wrong arrays come last, and must find room. No op has more outputs. */
enum {
    KEPT_FOR_ARRAYS = 4
};

/* A source line's number follows a colon, and is kept. The items of an array, and the bytes of a stray write,
 * end a line's wording. */
static void strip_numbers(const char *text, char *kept) {
    for (const char *at = text; *at != '\0';) {
        if (*at == '[' || *at == ';') {
            at += strcspn(at, "\n");
        } else if (*at == ':') {
            const size_t length = 1 + strspn(at + 1, "0123456789");
            kept = mempcpy(kept, at, length);
            at += length;
        } else if (isdigit((unsigned char)*at) || *at == '-') {
            at++;
        } else {
            *kept++ = *at++;
        }
    }
    *kept = '\0';
}

static bool is_wrong_array(const pc_fault *fault) {
    return fault->wrong.array[0] != '\0' && pc_check_named(fault->check) == PC_CHECK_REFERENCE;
}

bool pc_is_same_fault(const pc_fault *a, const pc_fault *b) {
    if (strcmp(a->check, b->check) != 0 || strcmp(a->wrong.array, b->wrong.array) != 0) {
        return false;
    }
    if (is_wrong_array(a)) {
        return true;
    }
    char first[sizeof a->text];
    char second[sizeof b->text];
    strip_numbers(a->text, first);
    strip_numbers(b->text, second);
    return strcmp(first, second) == 0;
}

bool pc_add_fault(pc_faults *faults, const pc_fault *fault) {
    for (uint32_t i = 0; i < faults->count; i++) {
        if (pc_is_same_fault(&faults->items[i], fault)) {
            const bool emerges = faults->items[i].latent && !fault->latent;
            faults->items[i].latent &= fault->latent;
            return pc_widen_wrong_items(&faults->items[i].wrong, &fault->wrong) || emerges;
        }
    }
    if (faults->count + (is_wrong_array(fault) ? 0 : KEPT_FOR_ARRAYS) >= PC_MOST_FAULTS) {
        faults->unlisted_checks |= pc_check_bit(pc_check_named(fault->check));
        return true;
    }
    faults->items[faults->count++] = *fault;
    return true;
}
