/* Runs every arithmetic form that sim supports on an NVIDIA GPU, and prints the record that the tests compare
 * sim with. It lists the first cases of each form on which sim disagrees, and then exits with 1. */
#include "tests/sim/arithmetic/agreement.h"
#include "tests/sim/arithmetic/kernel.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The driver is loaded by name, so that this builds with no toolkit. Its functions return 0 or an error. */
#define CALL(gpu, name, parameters, ...) check(name, ((int(*) parameters)find(gpu, name))(__VA_ARGS__))

typedef struct device {
    void *driver;
    void *module;
    uint64_t operands;
    uint64_t outcomes;
    int forms;
    int disagreeing;
} device;

static void *need(void *loaded) {
    if (!loaded) {
        fprintf(stderr, "record-arithmetic: %s\n", dlerror());
        exit(2);
    }
    return loaded;
}

static void *find(const device *gpu, const char *name) {
    return need(dlsym(gpu->driver, name));
}

static void check(const char *name, int error) {
    if (error) {
        fprintf(stderr, "record-arithmetic: %s gave CUDA error %d\n", name, error);
        exit(2);
    }
}

static void open_device(device *gpu, const char *cubin) {
    gpu->driver = need(dlopen("libcuda.so.1", RTLD_NOW));
    void *context;
    char name[256];
    CALL(gpu, "cuInit", (unsigned), 0);
    CALL(gpu, "cuDeviceGetName", (char *, int, int), name, sizeof name, 0);
    CALL(gpu, "cuDevicePrimaryCtxRetain", (void **, int), &context, 0);
    CALL(gpu, "cuCtxSetCurrent", (void *), context);
    CALL(gpu, "cuModuleLoad", (void **, const char *), &gpu->module, cubin);
    CALL(gpu, "cuMemAlloc_v2", (uint64_t *, size_t), &gpu->operands, sizeof(operands));
    CALL(gpu, "cuMemAlloc_v2", (uint64_t *, size_t), &gpu->outcomes, sizeof(outcomes));
    printf("# Written by record-arithmetic on an %s.\n", name);
}

static void run_next_kernel(device *gpu, const operands *in, outcomes *out) {
    char name[32];
    snprintf(name, sizeof name, "form%d", gpu->forms++);
    void *kernel;
    void *arguments[] = {&gpu->operands, &gpu->outcomes};
    CALL(gpu, "cuModuleGetFunction", (void **, void *, const char *), &kernel, gpu->module, name);
    CALL(gpu, "cuMemcpyHtoD_v2", (uint64_t, const void *, size_t), gpu->operands, in, sizeof *in);
    CALL(gpu, "cuMemsetD8_v2", (uint64_t, unsigned char, size_t), gpu->outcomes, 0, sizeof *out);
    CALL(gpu, "cuLaunchKernel", (void *, int, int, int, int, int, int, int, void *, void **, void **), kernel,
         CASES / PC_PTX_LANES, 1, 1, PC_PTX_LANES, 1, 1, 0, NULL, arguments, NULL);
    CALL(gpu, "cuMemcpyDtoH_v2", (void *, uint64_t, size_t), out, gpu->outcomes, sizeof *out);
}

static void record_form(const char *opcode, void *context) {
    device *gpu = context;
    const pc_ptx_formula *formula = pc_ptx_find_formula(opcode);
    const operands *in = operands_for(formula);
    outcomes real;
    outcomes simulated;
    run_next_kernel(gpu, in, &real);
    write_line(stdout, opcode, &real);
    simulate(formula, in, false, &simulated);
    int listed = 0;
    for (int i = 0; i < CASES && listed < 8; i++) {
        if (case_agrees(opcode, in, &simulated, &real, i)) {
            continue;
        }
        listed++;
        fputs(opcode, stderr);
        for (int source = 0; source < formula->source_count; source++) {
            fprintf(stderr, " %" PRIx64,
                    in->of[source][i] & UINT64_MAX >> (64 - formula->source_bits[source]));
        }
        fprintf(stderr, ": the GPU gives %" PRIx64 "|%" PRIx64 ", and sim %" PRIx64 "|%" PRIx64 "\n",
                real.of[0][i], real.of[1][i], simulated.of[0][i], simulated.of[1][i]);
    }
    gpu->disagreeing += listed > 0;
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "ptx") == 0) {
        write_kernels(stdout);
        return 0;
    }
    if (count != 3 || strcmp(arguments[1], "run") != 0) {
        fputs("Usage: record-arithmetic ptx\n       record-arithmetic run CUBIN\n", stderr);
        return 2;
    }
    device gpu = {0};
    open_device(&gpu, arguments[2]);
    pc_ptx_list_formulas(record_form, &gpu);
    fprintf(stderr, "sim disagrees on %d of %d forms\n", gpu.disagreeing, gpu.forms);
    return gpu.disagreeing > 0;
}
