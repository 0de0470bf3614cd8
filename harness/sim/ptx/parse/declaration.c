#include "sim/ptx/parse/declaration.h"

#include "sim/ptx/parse/constant.h"

enum {
    MOST_BYTES = 1 << 30,
    MOST_ALIGNMENT = 1 << 12,
    MOST_REGISTERS = 1 << 20,
};

typedef struct meaning {
    const char *modifier;
    uint32_t value;
} meaning;

/* A block is its own cluster. */
static const meaning spaces[] = {
    {".global", PC_PTX_GLOBAL},
    {".const", PC_PTX_CONST},
    {".shared", PC_PTX_SHARED},
    {".shared::cta", PC_PTX_SHARED},
    {".shared::cluster", PC_PTX_SHARED},
    {".local", PC_PTX_LOCAL},
    {".param", PC_PTX_PARAM},
    {".param::entry", PC_PTX_PARAM},
    {".param::func", PC_PTX_PARAM},
    {".reg", PC_PTX_REGISTER},
    {NULL, PC_PTX_GENERIC},
};

static const meaning types[] = {
    {".b32", 32}, {".u32", 32},   {".s32", 32},    {".f32", 32},  {".b64", 64}, {".u64", 64},   {".s64", 64},
    {".f64", 64}, {".b16", 16},   {".u16", 16},    {".s16", 16},  {".f16", 16}, {".b8", 8},     {".u8", 8},
    {".s8", 8},   {".f16x2", 32}, {".bf16x2", 32}, {".bf16", 16}, {".pred", 1}, {".b128", 128}, {NULL, 0},
};

static uint32_t look_up(const meaning *table, pc_ptx_token modifier) {
    while (table->modifier != NULL && !pc_ptx_is(modifier, table->modifier)) {
        table++;
    }
    return table->value;
}

pc_ptx_space pc_ptx_space_of(pc_ptx_token modifier) {
    return (pc_ptx_space)look_up(spaces, modifier);
}

uint32_t pc_ptx_bits_of(pc_ptx_token modifier) {
    return look_up(types, modifier);
}

static uint32_t read_alignment(pc_ptx_reader *reader) {
    const uint32_t alignment = (uint32_t)pc_ptx_read_count(reader, MOST_ALIGNMENT);
    if (__builtin_popcount(alignment) != 1) {
        reader->failed = true;
        return 1;
    }
    return alignment;
}

pc_ptx_declaration pc_ptx_read_declaration(pc_ptx_reader *reader) {
    pc_ptx_declaration declaration = {.space = pc_ptx_space_of(pc_ptx_advance(reader))};
    if (pc_ptx_accept(reader, ".attribute")) {
        pc_ptx_expect(reader, "(");
        pc_ptx_expect(reader, ".managed");
        pc_ptx_expect(reader, ")");
    }
    if (pc_ptx_accept(reader, ".align")) {
        declaration.alignment = read_alignment(reader);
    }
    declaration.item_bits = pc_ptx_bits_of(pc_ptx_expect_kind(reader, PC_PTX_DOTTED));
    reader->failed |= declaration.item_bits == 0 || declaration.space == PC_PTX_GENERIC;
    if (declaration.alignment == 0) {
        declaration.alignment = declaration.item_bits < 8 ? 1 : declaration.item_bits / 8;
    }
    /* These describe what a parameter points to. */
    if (pc_ptx_accept(reader, ".ptr")) {
        if (pc_ptx_space_of(reader->token) != PC_PTX_GENERIC) {
            pc_ptx_advance(reader);
        }
        if (pc_ptx_accept(reader, ".align")) {
            read_alignment(reader);
        }
    }
    pc_ptx_read_declarator(reader, &declaration);
    return declaration;
}

void pc_ptx_read_declarator(pc_ptx_reader *reader, pc_ptx_declaration *declaration) {
    declaration->name = pc_ptx_expect_kind(reader, PC_PTX_NAME);
    declaration->bytes = (declaration->item_bits + 7) / 8;
    declaration->count = 0;
    declaration->initialiser = NULL;
    if (pc_ptx_accept(reader, "<")) {
        declaration->count = (uint32_t)pc_ptx_read_count(reader, MOST_REGISTERS);
        pc_ptx_expect(reader, ">");
    }
    while (!reader->failed && pc_ptx_accept(reader, "[")) {
        const bool sized = reader->token.kind == PC_PTX_NUMBER;
        declaration->bytes *= sized ? pc_ptx_read_count(reader, MOST_BYTES) : 0;
        reader->failed |= declaration->bytes > MOST_BYTES;
        pc_ptx_expect(reader, "]");
    }
    if (!pc_ptx_accept(reader, "=")) {
        return;
    }
    declaration->initialiser = reader->token.text;
    if (pc_ptx_is(reader->token, "{")) {
        pc_ptx_skip_braces(reader);
    }
    while (reader->token.kind != PC_PTX_END && !pc_ptx_is(reader->token, ";") &&
           !pc_ptx_is(reader->token, ",")) {
        pc_ptx_advance(reader);
    }
}
