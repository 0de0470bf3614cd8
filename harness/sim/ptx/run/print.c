/* printf and failed assertions in a kernel. */
#include "sim/detect/describe.h"
#include "sim/detect/finding.h"
#include "sim/detect/symbols.h"
#include "sim/ptx/run/library.h"
#include "sim/ptx/run/memory.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct string {
    char text[1024];
} string;

static string read_string(const pc_ptx_library_call *call, uintptr_t address) {
    string read = {{0}};
    /* The runtime's texts of errors lie in the simulator itself. */
    if (address == 0 || pc_sim_is_constant((uintptr_t)read_string, address)) {
        (void)snprintf(read.text, sizeof read.text, "%s",
                       address == 0 ? "(null)" : (char *)pc_sim_pointer(address));
        return read;
    }
    for (size_t at = 0; at + 1 < sizeof read.text && (at == 0 || read.text[at - 1] != '\0'); at++) {
        pc_ptx_read(call->run, &call->instruction, address + at, 1, &read.text[at]);
    }
    return read;
}

/* Each argument lies at the next multiple of its size. */
static uint64_t next_argument(const pc_ptx_library_call *call, uintptr_t *next, uint32_t bytes) {
    uint64_t value = 0;
    *next = (*next + bytes - 1) / bytes * bytes + bytes;
    pc_ptx_read(call->run, &call->instruction, *next - bytes, bytes, &value);
    return value;
}

/* Prints the conversion that starts at `percent`, and returns its end. */
static const char *print_conversion(const pc_ptx_library_call *call, const char *percent, uintptr_t *next) {
    const size_t options = strspn(percent + 1, "#0- +.123456789");
    const size_t sizes = strspn(percent + 1 + options, "hlzjt");
    const char *letter = percent + 1 + options + sizes;
    const bool wide = *letter == 'p' || (sizes > 0 && letter[-1] != 'h');
    const bool whole = *letter != '\0' && strchr("diuoxXp", *letter) != NULL;
    const pc_sim_text form = pc_sim_format("%%%.*s%s%c", (int)(options + (wide ? 0 : sizes)), percent + 1,
                                           whole && wide ? "ll" : "", *letter == 'p' ? 'x' : *letter);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    if (whole && wide) {
        (void)printf(form.text, (unsigned long long)next_argument(call, next, 8));
    } else if (whole || *letter == 'c') {
        (void)printf(form.text, (uint32_t)next_argument(call, next, 4));
    } else if (*letter == 's') {
        (void)printf(form.text, read_string(call, next_argument(call, next, 8)).text);
    } else if (*letter != '\0' && strchr("eEfFgGaA", *letter) != NULL) {
        const uint64_t bits = next_argument(call, next, 8);
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        (void)printf(form.text, value);
    } else {
        (void)putchar('%');
        return percent + 1 + (percent[1] == '%');
    }
#pragma GCC diagnostic pop
    return letter + 1;
}

uint64_t pc_ptx_print(const pc_ptx_library_call *call) {
    const string format = read_string(call, pc_ptx_argument(call, 0));
    uintptr_t next = pc_ptx_argument(call, 1);
    for (const char *at = format.text; *at != '\0';) {
        if (*at == '%') {
            at = print_conversion(call, at, &next);
        } else {
            (void)putchar(*at++);
        }
    }
    return 0;
}

uint64_t pc_ptx_fail_assertion(const pc_ptx_library_call *call) {
    const string file = read_string(call, pc_ptx_argument(call, 1));
    pc_sim_fail("assertion failed: %s\nin %s at %s", read_string(call, pc_ptx_argument(call, 0)).text,
                pc_sim_thread_text(pc_sim.thread->id).text,
                pc_sim_line_text((pc_sim_line){file.text, (uint32_t)pc_ptx_argument(call, 2), NULL}).text);
    return 0;
}
