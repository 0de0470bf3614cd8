#include "sim/ptx/parse/unit.h"

#include "sim/common/host_memory.h"
#include "sim/detect/symbols.h"
#include "sim/ptx/parse/constant.h"

#include <stdlib.h>

enum {
    MOST_FILES = 1 << 16
};

static pc_ptx_unit *units;

pc_ptx_unit *pc_ptx_add_unit(const void *module, const char *text) {
    pc_ptx_unit *unit = pc_sim_need(malloc(sizeof *unit));
    *unit = (pc_ptx_unit){.module = module, .text = text, .next = units};
    units = unit;
    return unit;
}

void pc_ptx_free_unit(pc_ptx_unit *unit) {
    pc_ptx_unit **link = &units;
    while (*link != unit) {
        link = &(*link)->next;
    }
    *link = unit->next;
    for (size_t index = 0; index < unit->symbol_count; index++) {
        free(unit->symbols[index].string);
    }
    for (size_t index = 0; index < unit->file_count; index++) {
        free(unit->files[index]);
    }
    free(unit->symbols);
    free(unit->files);
    free(unit);
}

static void add_symbol(pc_ptx_unit *unit, pc_ptx_symbol symbol) {
    symbol.unit = unit;
    unit->symbols = pc_sim_grow(unit->symbols, sizeof symbol, unit->symbol_count, &unit->symbol_capacity);
    unit->symbols[unit->symbol_count++] = symbol;
}

/* nvcc writes a backslash before a quote or a backslash, and three octal digits for other special bytes. */
static char *unquoted(pc_ptx_token string) {
    char *text = pc_sim_need(calloc(string.length + 1, 1));
    char *to = text;
    for (uint32_t at = 1; at + 1 < string.length; at++) {
        const char *letter = &string.text[at];
        at += *letter == '\\';
        if (*letter == '\\' && strspn(letter + 1, "01234567") >= 3) {
            *to++ = (char)((letter[1] - '0') << 6 | (letter[2] - '0') << 3 | (letter[3] - '0'));
            at += 2;
        } else {
            *to++ = string.text[at];
        }
    }
    return text;
}

static void read_file(pc_ptx_unit *unit, pc_ptx_reader *reader) {
    const size_t number = pc_ptx_read_count(reader, MOST_FILES);
    if (number >= unit->file_count) {
        unit->files = pc_sim_need(reallocarray(unit->files, number + 1, sizeof *unit->files));
        memset(&unit->files[unit->file_count], 0, (number + 1 - unit->file_count) * sizeof *unit->files);
        unit->file_count = number + 1;
    }
    free(unit->files[number]);
    unit->files[number] = unquoted(pc_ptx_expect_kind(reader, PC_PTX_STRING));
    while (pc_ptx_accept(reader, ",")) {
        pc_ptx_read_count(reader, UINT64_MAX);
    }
}

/* The strings are the names of inlined functions. Each label starts a line, and lists of bytes follow it. */
static void read_section(pc_ptx_unit *unit, pc_ptx_reader *reader) {
    const bool has_strings = pc_ptx_is(pc_ptx_expect_kind(reader, PC_PTX_DOTTED), ".debug_str");
    const char *at = reader->token.text;
    if (!pc_ptx_is(reader->token, "{")) {
        reader->failed = true;
        return;
    }
    pc_ptx_skip_braces(reader);
    while (has_strings) {
        const char *colon = memchr(at, ':', (size_t)(reader->token.text - at));
        if (colon == NULL) {
            return;
        }
        const char *line = memrchr(at, '\n', (size_t)(colon - at));
        const pc_ptx_token label = pc_ptx_read_from(line != NULL ? line : at).token;
        at = colon + 1;
        add_symbol(unit, (pc_ptx_symbol){label, PC_PTX_DEBUG_STRING, .defined = true, .text = at});
    }
}

static void read_function(pc_ptx_unit *unit, pc_ptx_reader *reader, pc_ptx_symbol symbol) {
    symbol.kind = pc_ptx_is(pc_ptx_advance(reader), ".entry") ? PC_PTX_KERNEL : PC_PTX_FUNCTION;
    symbol.text = reader->token.text;
    if (pc_ptx_is(reader->token, "(")) {
        while (reader->token.kind != PC_PTX_END && !pc_ptx_accept(reader, ")")) {
            pc_ptx_advance(reader);
        }
    }
    symbol.name = pc_ptx_expect_kind(reader, PC_PTX_NAME);
    while (reader->token.kind != PC_PTX_END && !pc_ptx_is(reader->token, ";") &&
           !pc_ptx_is(reader->token, "{")) {
        if (pc_ptx_is(pc_ptx_advance(reader), ".pragma")) {
            pc_ptx_skip_statement(reader);
        }
    }
    symbol.defined = pc_ptx_is(reader->token, "{");
    if (symbol.defined) {
        pc_ptx_skip_braces(reader);
    } else {
        pc_ptx_expect(reader, ";");
    }
    add_symbol(unit, symbol);
}

/* A variable that cannot be read, such as a texture, is left out. So only its use is an error. */
static void read_variables(pc_ptx_unit *unit, pc_ptx_reader *reader, pc_ptx_symbol symbol) {
    symbol.declaration = pc_ptx_read_declaration(reader);
    while (!reader->failed) {
        symbol.name = symbol.declaration.name;
        add_symbol(unit, symbol);
        if (!pc_ptx_accept(reader, ",")) {
            break;
        }
        pc_ptx_read_declarator(reader, &symbol.declaration);
    }
    pc_ptx_skip_statement(reader);
    reader->failed = false;
}

static void read_definition(pc_ptx_unit *unit, pc_ptx_reader *reader) {
    pc_ptx_symbol symbol = {.defined = !pc_ptx_accept(reader, ".extern")};
    symbol.weak = pc_ptx_accept(reader, ".weak") || pc_ptx_accept(reader, ".common");
    symbol.visible = !symbol.defined || symbol.weak || pc_ptx_accept(reader, ".visible");
    if (pc_ptx_is(reader->token, ".entry") || pc_ptx_is(reader->token, ".func")) {
        read_function(unit, reader, symbol);
    } else if (pc_ptx_space_of(reader->token) != PC_PTX_GENERIC) {
        read_variables(unit, reader, symbol);
    } else {
        reader->failed = true;
    }
}

static void read_statement(pc_ptx_unit *unit, pc_ptx_reader *reader) {
    if (pc_ptx_accept(reader, ".version")) {
        pc_ptx_expect_kind(reader, PC_PTX_NUMBER);
    } else if (pc_ptx_accept(reader, ".target")) {
        do {
            const pc_ptx_token name = pc_ptx_expect_kind(reader, PC_PTX_NAME);
            if (strncmp(name.text, "sm_", 3) == 0) {
                unit->target = (uint32_t)strtoul(name.text + 3, NULL, 10);
            }
        } while (pc_ptx_accept(reader, ","));
    } else if (pc_ptx_accept(reader, ".address_size")) {
        pc_ptx_expect(reader, "64");
    } else if (pc_ptx_accept(reader, ".file")) {
        read_file(unit, reader);
    } else if (pc_ptx_accept(reader, ".section")) {
        read_section(unit, reader);
    } else if (pc_ptx_accept(reader, ".pragma") || pc_ptx_accept(reader, ".alias")) {
        pc_ptx_skip_statement(reader);
    } else {
        read_definition(unit, reader);
    }
}

static int compare_names(const void *left, const void *right) {
    return pc_ptx_compare_tokens(((const pc_ptx_symbol *)left)->name, ((const pc_ptx_symbol *)right)->name);
}

/* Sorts the symbols, and drops the declarations of those that are defined. */
static void sort_symbols(pc_ptx_unit *unit) {
    qsort(unit->symbols, unit->symbol_count, sizeof *unit->symbols, compare_names);
    size_t kept = 1;
    for (size_t index = 1; index < unit->symbol_count; index++) {
        const pc_ptx_symbol *symbol = &unit->symbols[index];
        if (compare_names(&unit->symbols[kept - 1], symbol) != 0) {
            unit->symbols[kept++] = *symbol;
        } else if (symbol->defined) {
            unit->symbols[kept - 1] = *symbol;
        }
    }
    unit->symbol_count = kept;
}

static void outline(pc_ptx_unit *unit) {
    unit->outlined = true;
    pc_ptx_reader reader = pc_ptx_read_from(unit->text);
    while (reader.token.kind != PC_PTX_END) {
        const char *start = reader.token.text;
        read_statement(unit, &reader);
        if (reader.failed) {
            unit->unreadable = start;
            unit->symbol_count = 0;
            return;
        }
    }
    if (unit->symbol_count > 0) {
        sort_symbols(unit);
    }
}

static pc_ptx_symbol *own_symbol(pc_ptx_unit *unit, pc_ptx_token name) {
    if (!unit->outlined) {
        outline(unit);
    }
    const pc_ptx_symbol key = {.name = name};
    return unit->symbol_count == 0
               ? NULL
               : bsearch(&key, unit->symbols, unit->symbol_count, sizeof key, compare_names);
}

pc_ptx_symbol *pc_ptx_find_symbol(pc_ptx_unit *unit, pc_ptx_token name) {
    pc_ptx_symbol *symbol = own_symbol(unit, name);
    /* All units share the first definition of a weak variable. */
    const bool linked =
        symbol != NULL && (!symbol->defined || (symbol->weak && symbol->kind == PC_PTX_VARIABLE));
    for (pc_ptx_unit *other = units; linked && other != NULL; other = other->next) {
        pc_ptx_symbol *found = other->module == unit->module ? own_symbol(other, name) : NULL;
        if (found != NULL && found->defined && found->visible) {
            return found;
        }
    }
    return symbol;
}

pc_ptx_symbol *pc_ptx_function_at(const pc_ptx_unit *unit, uint64_t address) {
    for (const pc_ptx_unit *other = units; other != NULL; other = other->next) {
        const uint64_t offset = address - (uintptr_t)other->symbols;
        if (other->module == unit->module && offset % sizeof(pc_ptx_symbol) == 0 &&
            offset / sizeof(pc_ptx_symbol) < other->symbol_count) {
            pc_ptx_symbol *symbol = &other->symbols[offset / sizeof(pc_ptx_symbol)];
            return symbol->kind == PC_PTX_FUNCTION || symbol->kind == PC_PTX_KERNEL ? symbol : NULL;
        }
    }
    return NULL;
}

const char *pc_ptx_debug_string(pc_ptx_unit *unit, pc_ptx_token label) {
    pc_ptx_symbol *symbol = own_symbol(unit, label);
    if (symbol == NULL || symbol->kind != PC_PTX_DEBUG_STRING) {
        return NULL;
    }
    if (symbol->string != NULL) {
        return symbol->string;
    }
    pc_ptx_reader reader = pc_ptx_read_from(symbol->text);
    size_t capacity = 0;
    for (size_t length = 0; length == 0 || symbol->string[length - 1] != '\0'; length++) {
        const bool more = pc_ptx_accept(&reader, ",") || pc_ptx_accept(&reader, ".b8");
        symbol->string = pc_sim_grow(symbol->string, 1, length, &capacity);
        symbol->string[length] = (char)(more ? pc_ptx_read_count(&reader, UINT8_MAX) : 0);
    }
    return symbol->string;
}

const char *pc_ptx_source_name(pc_ptx_symbol *symbol) {
    if (symbol->string == NULL) {
        char *name = pc_sim_need(strndup(symbol->name.text, symbol->name.length));
        symbol->string = name;
        if (symbol->kind == PC_PTX_VARIABLE) {
            symbol->string = pc_sim_source_name(name);
            free(name);
        }
    }
    return symbol->string;
}
