#include "sim/native/arithmetic.h"

#include "sim/native/hook.h"
#include "sim/ptx/arithmetic/formula.h"

#include <math.h>
#include <signal.h>
#include <string.h>

static uint64_t on_gpu(const char *opcode, uint64_t a, uint64_t b) {
    pc_ptx_lanes left = {{a}};
    pc_ptx_lanes right = {{b}};
    const pc_ptx_formula *formula = pc_ptx_find_formula(opcode);
    formula->compute(formula, (pc_ptx_lanes *[]){&left, &right},
                     (const pc_ptx_lanes *[]){&left, &right, &right, &right, &right});
    return left.of[0];
}

/* C lets these give either of two zeros, and any NaN. */
#define EXTREME(type, name, opcode)                                                                          \
    PC_SIM_WRAP(type, name, type a, type b) {                                                                \
        if (!pc_sim_is_device_code() || islessgreater(a, b)) {                                               \
            return name(a, b);                                                                               \
        }                                                                                                    \
        const union {                                                                                        \
            type values[2];                                                                                  \
            uint64_t bits;                                                                                   \
        } left = {{a}}, right = {{b}};                                                                       \
        const uint64_t bits = on_gpu(opcode, left.bits, right.bits);                                         \
        memcpy(&a, &bits, sizeof a);                                                                         \
        return a;                                                                                            \
    }

EXTREME(float, fminf, "min.f32")
EXTREME(float, fmaxf, "max.f32")
EXTREME(double, fmin, "min.f64")
EXTREME(double, fmax, "max.f64")

/* Divisions */

enum {
    REX_B = 1,
    REX_X = 2,
    REX_W = 8
};

typedef struct division {
    size_t bytes;
    bool is_signed;
    const void *divisor;
    const uint8_t *end;
} division;

static struct sigaction host_action;

static const greg_t *numbered(const greg_t *registers, unsigned number, bool extended) {
    static const int places[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                 REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    return &registers[places[(number & 7) + (extended ? 8 : 0)]];
}

/* Reads the ModRM byte at `end`, and what follows it. */
static void find_divisor(division *found, const greg_t *registers, unsigned rex) {
    const unsigned mode = *found->end >> 6;
    const unsigned operand = *found->end++ & 7;
    if (mode == 3) {
        const bool second_byte = found->bytes == 1 && !rex && operand >= 4;
        found->divisor =
            (const char *)numbered(registers, second_byte ? operand - 4 : operand, rex & REX_B) + second_byte;
        return;
    }
    uint64_t address = 0;
    unsigned base = operand;
    if (operand == 4) {
        const unsigned scaled = *found->end++;
        const greg_t *index = numbered(registers, scaled >> 3, rex & REX_X);
        address = index == &registers[REG_RSP] ? 0 : (uint64_t)*index << (scaled >> 6);
        base = scaled & 7;
    }
    const bool has_base = mode != 0 || base != 5;
    int32_t displacement = 0;
    if (mode == 1) {
        displacement = (*found->end++ ^ 0x80) - 0x80;
    } else if (mode == 2 || !has_base) {
        memcpy(&displacement, found->end, sizeof displacement);
        found->end += sizeof displacement;
    }
    address += has_base       ? (uint64_t)*numbered(registers, base, rex & REX_B)
               : operand == 5 ? (uintptr_t)found->end
                              : 0;
    address += (uint64_t)displacement;
    memcpy(&found->divisor, &address, sizeof address);
}

/* Returns false if the instruction is not a `div` or an `idiv`. */
static bool decode(const greg_t *registers, division *found) {
    const uint8_t *code;
    memcpy(&code, &registers[REG_RIP], sizeof code);
    const bool narrow = *code == 0x66;
    code += narrow;
    const unsigned rex = *code >> 4 == 4 ? *code++ : 0;
    if (*code != 0xf6 && *code != 0xf7) {
        return false;
    }
    *found = (division){.bytes = *code == 0xf6 ? 1
                                 : rex & REX_W ? 8
                                 : narrow      ? 2
                                               : 4,
                        .is_signed = code[1] & 8,
                        .end = code + 1};
    find_divisor(found, registers, rex);
    return true;
}

static void finish_division(int signal, siginfo_t *information, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    division found;
    if (!pc_sim_is_device_code() || information->si_code != FPE_INTDIV || !decode(registers, &found)) {
        pc_sim_release_divisions();
        raise(signal);
        return;
    }
    /* A compiler's dividend is no wider than its divisor. The GPU widens bytes. */
    static const char *const quotients[][2] = {
        {"div.u16", "div.s16"}, {"div.u32", "div.s32"}, {"div.u64", "div.s64"}};
    static const char *const remainders[][2] = {
        {"rem.u16", "rem.s16"}, {"rem.u32", "rem.s32"}, {"rem.u64", "rem.s64"}};
    uint64_t divisor = 0;
    memcpy(&divisor, found.divisor, found.bytes);
    divisor = divisor ? UINT64_MAX : 0;
    const uint64_t dividend = (uint64_t)registers[REG_RAX];
    const uint64_t quotient = on_gpu(quotients[found.bytes / 4][found.is_signed], dividend, divisor);
    const uint64_t remainder = on_gpu(remainders[found.bytes / 4][found.is_signed], dividend, divisor);
    if (found.bytes == 4) {
        registers[REG_RAX] = registers[REG_RDX] = 0;
    }
    memcpy(&registers[REG_RAX], &quotient, found.bytes);
    memcpy(found.bytes == 1 ? (char *)&registers[REG_RAX] + 1 : (char *)&registers[REG_RDX], &remainder,
           found.bytes);
    registers[REG_RIP] = (greg_t)found.end;
}

void pc_sim_catch_divisions(void) {
    sigaction(SIGFPE, &(struct sigaction){.sa_sigaction = finish_division, .sa_flags = SA_SIGINFO},
              &host_action);
}

void pc_sim_release_divisions(void) {
    sigaction(SIGFPE, &host_action, NULL);
}
