#include "sim/ptx/decode/registers.h"

#include "sim/common/host_memory.h"

#include <stdlib.h>

/* The instructions from the first to the last at which a register is live. */
typedef struct life {
    uint32_t first;
    uint32_t last;
    uint32_t stretch; /* of its first use */
    uint32_t bit;     /* 0 if each stretch sets it before it reads it, so that it is in no set */
    pc_ptx_slot slot; /* what it is given */
    bool used;
} life;

/* A stretch is a run of instructions that is entered only at its start, and left only at its end. */
typedef struct allocation {
    pc_ptx_instruction *code;
    uint32_t count;
    uint32_t origin; /* of `code` in the program */
    uint32_t *stretch_of;
    uint32_t *starts; /* and then `count` */
    uint32_t stretches;
    life *lives;
    pc_ptx_slot *by_bit;
    size_t words;
    uint64_t *live; /* the set at the start of each stretch, and then a spare one */
} allocation;

static bool is_register(pc_ptx_slot slot) {
    return slot >= PC_PTX_FIRST_FREE_SLOT && slot < PC_PTX_CONSTANT;
}

static bool may_leave(const pc_ptx_instruction *instruction) {
    return instruction->action == PC_PTX_BRANCH || instruction->action >= PC_PTX_RETURN;
}

enum {
    READ_OPERANDS = 1 + PC_PTX_MOST_SOURCES,
    OPERANDS = READ_OPERANDS + PC_PTX_MOST_RESULTS,
};

static pc_ptx_slot *operand(pc_ptx_instruction *instruction, uint32_t index) {
    if (index >= READ_OPERANDS) {
        return &instruction->results[index - READ_OPERANDS];
    }
    return index == 0 ? &instruction->guard : &instruction->sources[index - 1];
}

/* An instruction with a guard may leave its results as they were, which is like reading them. */
static bool reads(const pc_ptx_instruction *instruction, uint32_t index) {
    return index < READ_OPERANDS || instruction->guard != 0;
}

static void find_stretches(allocation *work) {
    work->stretch_of = pc_sim_need(calloc(work->count + 1, sizeof(uint32_t)));
    work->starts = pc_sim_need(calloc(work->count + 1, sizeof(uint32_t)));
    for (uint32_t at = 0; at < work->count; at++) {
        work->stretch_of[at + 1] |= may_leave(&work->code[at]);
        if (work->code[at].action == PC_PTX_BRANCH) {
            work->stretch_of[work->code[at].number - work->origin] = 1;
        }
    }
    for (uint32_t at = 0; at < work->count; at++) {
        if (at == 0 || work->stretch_of[at] != 0) {
            work->starts[work->stretches++] = at;
        }
        work->stretch_of[at] = work->stretches - 1;
    }
    work->starts[work->stretches] = work->count;
}

static void find_uses(allocation *work, uint32_t slots) {
    work->lives = pc_sim_need(calloc(slots, sizeof(life)));
    work->by_bit = pc_sim_need(calloc(slots, sizeof(pc_ptx_slot)));
    uint32_t bits = 1;
    for (uint32_t at = 0; at < work->count; at++) {
        for (uint32_t index = 0; index < OPERANDS; index++) {
            const pc_ptx_slot slot = *operand(&work->code[at], index);
            if (!is_register(slot)) {
                continue;
            }
            life *its = &work->lives[slot];
            const bool crosses =
                its->used ? its->stretch != work->stretch_of[at] : reads(&work->code[at], index);
            if (!its->used) {
                *its = (life){.first = at, .stretch = work->stretch_of[at], .used = true};
            }
            if (crosses && its->bit == 0) {
                work->by_bit[bits] = slot;
                its->bit = bits++;
            }
            its->last = at;
        }
    }
    work->words = bits / 64 + 1;
    work->live = pc_sim_need(calloc((work->stretches + 1) * work->words, sizeof(uint64_t)));
}

/* Returns the set at the end of the stretch, in the spare one. */
static uint64_t *live_after(const allocation *work, uint32_t stretch) {
    uint64_t *set = &work->live[work->stretches * work->words];
    const pc_ptx_instruction *last = &work->code[work->starts[stretch + 1] - 1];
    const bool goes_on = stretch + 1 < work->stretches && (!may_leave(last) || last->guard != 0);
    const bool branches = last->action == PC_PTX_BRANCH;
    const uint32_t target = branches ? work->stretch_of[last->number - work->origin] : 0;
    for (size_t word = 0; word < work->words; word++) {
        set[word] = (goes_on ? work->live[(stretch + 1) * work->words + word] : 0) |
                    (branches ? work->live[target * work->words + word] : 0);
    }
    return set;
}

/* Returns whether the set at its start has grown. */
static bool update_stretch(const allocation *work, uint32_t stretch) {
    uint64_t *set = live_after(work, stretch);
    for (uint32_t at = work->starts[stretch + 1]; at-- > work->starts[stretch];) {
        for (uint32_t index = OPERANDS; index-- > 0;) {
            const pc_ptx_slot slot = *operand(&work->code[at], index);
            const uint32_t bit = is_register(slot) ? work->lives[slot].bit : 0;
            if (bit != 0) {
                const uint64_t mask = UINT64_C(1) << bit % 64;
                set[bit / 64] = reads(&work->code[at], index) ? set[bit / 64] | mask : set[bit / 64] & ~mask;
            }
        }
    }
    uint64_t *before = &work->live[stretch * work->words];
    const bool grown = memcmp(before, set, work->words * sizeof *set) != 0;
    memcpy(before, set, work->words * sizeof *set);
    return grown;
}

static void extend_lives(const allocation *work, const uint64_t *set, uint32_t at) {
    for (size_t word = 0; word < work->words; word++) {
        for (uint64_t bits = set[word]; bits != 0; bits &= bits - 1) {
            life *its = &work->lives[work->by_bit[64 * word + (size_t)__builtin_ctzll(bits)]];
            its->first = at < its->first ? at : its->first;
            its->last = at > its->last ? at : its->last;
        }
    }
}

static void find_lives(const allocation *work) {
    for (bool grown = true; grown;) {
        grown = false;
        for (uint32_t stretch = work->stretches; stretch-- > 0;) {
            grown |= update_stretch(work, stretch);
        }
    }
    for (uint32_t stretch = 0; stretch < work->stretches; stretch++) {
        extend_lives(work, &work->live[stretch * work->words], work->starts[stretch]);
        extend_lives(work, live_after(work, stretch), work->starts[stretch + 1] - 1);
    }
}

/* Goes through the instructions with lists of the lives that start and end at each. A slot is free only after
 * the last instruction of its life, so a result never shares one with another register that is a source. */
static uint32_t give_slots(const allocation *work, uint32_t slots) {
    pc_ptx_slot(*heads)[2] = pc_sim_need(calloc(work->count, sizeof *heads));
    pc_ptx_slot(*links)[2] = pc_sim_need(calloc(slots, sizeof *links));
    pc_ptx_slot *spare = pc_sim_need(calloc(slots, sizeof *spare));
    for (pc_ptx_slot slot = PC_PTX_FIRST_FREE_SLOT; slot < slots; slot++) {
        for (size_t end = 0; work->lives[slot].used && end < 2; end++) {
            pc_ptx_slot *head = &heads[end == 0 ? work->lives[slot].first : work->lives[slot].last][end];
            links[slot][end] = *head;
            *head = slot;
        }
    }
    uint32_t given = PC_PTX_FIRST_FREE_SLOT;
    uint32_t spare_count = 0;
    for (uint32_t at = 0; at < work->count; at++) {
        for (pc_ptx_slot slot = heads[at][0]; slot != 0; slot = links[slot][0]) {
            work->lives[slot].slot = spare_count > 0 ? spare[--spare_count] : given++;
        }
        for (pc_ptx_slot slot = heads[at][1]; slot != 0; slot = links[slot][1]) {
            spare[spare_count++] = work->lives[slot].slot;
        }
    }
    free(heads);
    free(links);
    free(spare);
    return given;
}

void pc_ptx_allocate_registers(pc_ptx_program *program, pc_ptx_function *function) {
    allocation work = {.code = &program->code[function->first],
                       .count = (uint32_t)program->code_count - function->first,
                       .origin = function->first};
    find_stretches(&work);
    find_uses(&work, function->slots);
    find_lives(&work);
    function->slots = give_slots(&work, function->slots);
    for (uint32_t at = 0; at < work.count; at++) {
        for (uint32_t index = 0; index < OPERANDS; index++) {
            pc_ptx_slot *slot = operand(&work.code[at], index);
            *slot = is_register(*slot) ? work.lives[*slot].slot : *slot;
        }
    }
    free(work.stretch_of);
    free(work.starts);
    free(work.lives);
    free(work.by_bit);
    free(work.live);
}
