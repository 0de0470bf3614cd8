#include "result/fault_record.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/redact.h"
#include "base/text.h"
#include "input/type.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const damage_names[] = {
    [PC_TIES_REORDERED] = "ties", [PC_REORDERED] = "order", [PC_CHANGED] = "values"};

static json_t *print_bits(pc_bits bits) {
    const uint64_t high = (uint64_t)(bits >> 64);
    return high != 0 ? json_sprintf("%" PRIx64 "%016" PRIx64, high, (uint64_t)bits)
                     : json_sprintf("%" PRIx64, (uint64_t)bits);
}

static json_t *print_wrong(const pc_wrong_items *wrong) {
    json_t *pairs = json_array();
    for (const pc_item_pair *pair = wrong->pairs; pair < wrong->pairs + wrong->pair_count; pair++) {
        json_array_append_new(pairs, json_pack("[o, o]", print_bits(pair->expected), print_bits(pair->got)));
    }
    return json_pack("{s:s, s:s, s:I, s:I, s:I, s:I, s:b, s:b, s:o}", "type", pc_type_name(wrong->type),
                     "damage", damage_names[wrong->damage], "length", (json_int_t)wrong->length, "count",
                     (json_int_t)wrong->count, "first", (json_int_t)wrong->first, "last",
                     (json_int_t)wrong->last, "shown", wrong->in_first_text, "more_pairs", wrong->more_pairs,
                     "pairs", pairs);
}

static json_t *print_fault(const char *check, const char *text, const pc_wrong_items *wrong, bool latent) {
    char *shared = pc_redact_detail(check, text, NULL);
    json_t *string = pc_json_printable(shared);
    free(shared);
    const bool redacted = strcmp(json_string_value(string), text) != 0;
    const bool of_array = wrong->array[0] != '\0';
    return json_pack("{s:s, s:o, s:o*, s:o*, s:s*, s:o*}", "kind", check, "text", string, "redacted",
                     redacted ? json_true() : NULL, "latent", latent ? json_true() : NULL, "array",
                     of_array ? wrong->array : NULL, "wrong",
                     of_array && pc_check_named(check) == PC_CHECK_REFERENCE ? print_wrong(wrong) : NULL);
}

char *pc_print_fault_record(const pc_fault_record *record) {
    const pc_faults *others = &record->others;
    json_t *list = json_pack("[o]", print_fault(record->check, record->detail.text, &record->wrong, false));
    for (const pc_fault *fault = others->items; fault < others->items + others->count; fault++) {
        json_array_append_new(list, print_fault(fault->check, fault->text, &fault->wrong, fault->latent));
    }
    json_t *unlisted = others->unlisted_checks != 0 ? json_array() : NULL;
    for (uint32_t checks = others->unlisted_checks; checks != 0; checks &= checks - 1) {
        json_array_append_new(unlisted, json_string(pc_checks[pc_first_check(checks)].name));
    }
    json_t *object = json_pack("{s:s, s:o*, s:o, s:o*}", "found", pc_status_names[record->status], "partial",
                               record->partial ? json_true() : NULL, "list", list, "unlisted", unlisted);
    char *text = json_dumps(object, JSON_COMPACT);
    json_decref(object);
    return text;
}

static bool read_bits(const char *text, pc_bits *bits) {
    static const char digits[] = "0123456789abcdef";
    const size_t length = strspn(text, digits);
    *bits = 0;
    for (size_t i = 0; i < length; i++) {
        *bits = *bits << 4 | (uint32_t)(strchr(digits, text[i]) - digits);
    }
    return length > 0 && length <= 2 * sizeof *bits && text[length] == '\0';
}

static bool read_wrong(json_t *object, pc_wrong_items *wrong) {
    const char *type = "";
    const char *damage = "";
    json_int_t numbers[4] = {0};
    int shown = 0;
    int more_pairs = 0;
    json_t *pairs = NULL;
    if (json_unpack(object, "{s:s, s:s, s:I, s:I, s:I, s:I, s:b, s:b, s:o}", "type", &type, "damage", &damage,
                    "length", &numbers[0], "count", &numbers[1], "first", &numbers[2], "last", &numbers[3],
                    "shown", &shown, "more_pairs", &more_pairs, "pairs", &pairs) != 0 ||
        !json_is_array(pairs) || json_array_size(pairs) > PC_MOST_ITEM_PAIRS) {
        return false;
    }
    const pc_choice *choice = pc_key_choices;
    while (choice->name != NULL && strcmp(choice->name, type) != 0) {
        choice++;
    }
    size_t harm = 0;
    while (harm < PC_COUNT(damage_names) && strcmp(damage_names[harm], damage) != 0) {
        harm++;
    }
    *wrong = (pc_wrong_items){.type = (pc_type)choice->code,
                              .damage = (pc_damage)harm,
                              .length = (uint64_t)numbers[0],
                              .count = (uint64_t)numbers[1],
                              .first = (uint64_t)numbers[2],
                              .last = (uint64_t)numbers[3],
                              .in_first_text = shown != 0,
                              .more_pairs = more_pairs != 0,
                              .pair_count = (uint32_t)json_array_size(pairs)};
    bool ok = choice->name != NULL && harm < PC_COUNT(damage_names);
    for (uint32_t i = 0; ok && i < wrong->pair_count; i++) {
        const char *expected = "";
        const char *got = "";
        ok = json_unpack(json_array_get(pairs, i), "[s, s]", &expected, &got) == 0 &&
             read_bits(expected, &wrong->pairs[i].expected) && read_bits(got, &wrong->pairs[i].got);
    }
    return ok;
}

/* Sets all but the text, which it returns. NULL if the fault cannot be read. */
static const char *read_fault(json_t *object, pc_fault *fault) {
    const char *check = "";
    const char *text = "";
    const char *array = "";
    json_t *wrong = NULL;
    *fault = (pc_fault){.latent = json_is_true(json_object_get(object, "latent"))};
    if (json_unpack(object, "{s:s, s:s, s?s, s?o}", "kind", &check, "text", &text, "array", &array, "wrong",
                    &wrong) != 0 ||
        (check[0] != '\0' && pc_check_named(check) == PC_CHECK_NONE) ||
        (wrong != NULL ? !read_wrong(wrong, &fault->wrong)
                       : array[0] != '\0' && pc_check_named(check) == PC_CHECK_REFERENCE)) {
        return NULL;
    }
    snprintf(fault->check, sizeof fault->check, "%s", check);
    snprintf(fault->wrong.array, sizeof fault->wrong.array, "%s", array);
    pc_make_printable(fault->wrong.array);
    return text;
}

static bool read_list(const json_t *list, pc_fault_record *record) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        pc_fault fault;
        const char *text = read_fault(json_array_get(list, i), &fault);
        if (text == NULL || i > PC_MOST_FAULTS) {
            return false;
        }
        record->redacted |= json_is_true(json_object_get(json_array_get(list, i), "redacted"));
        if (i == 0) {
            memcpy(record->check, fault.check, sizeof record->check);
            record->wrong = fault.wrong;
            pc_set_error(&record->detail, "%s", text);
            pc_make_printable(record->detail.text);
        } else {
            snprintf(fault.text, sizeof fault.text, "%s", text);
            pc_make_printable(fault.text);
            record->others.items[record->others.count++] = fault;
        }
    }
    return json_array_size(list) > 0;
}

bool pc_read_fault_record(const pc_result *result, pc_fault_record *record) {
    json_t *object = result->faults != NULL ? json_loads(result->faults, 0, NULL) : NULL;
    *record = (pc_fault_record){.partial = json_is_true(json_object_get(object, "partial"))};
    bool ok = pc_parse_status(pc_json_text(object, "found"), &record->status, NULL) &&
              record->status != PC_KNOWN && record->status != PC_FIXED &&
              read_list(json_object_get(object, "list"), record);
    const json_t *unlisted = json_object_get(object, "unlisted");
    for (size_t i = 0; ok && i < json_array_size(unlisted); i++) {
        const char *name = json_string_value(json_array_get(unlisted, i));
        const uint32_t bit = name != NULL ? pc_check_bit(pc_check_named(name)) : 0;
        record->others.unlisted_checks |= bit;
        ok = bit != 0;
    }
    json_decref(object);
    return ok;
}
