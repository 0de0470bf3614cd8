/* As much of NVIDIA's management library as tells the driver's release. */
#include <stdbool.h>
#include <stdio.h>

int nvmlInit_v2(void);
int nvmlShutdown(void);
int nvmlSystemGetDriverVersion(char *text, unsigned size);

static bool started;

int nvmlInit_v2(void) {
    started = true;
    return 0;
}

int nvmlShutdown(void) {
    started = false;
    return 0;
}

int nvmlSystemGetDriverVersion(char *text, unsigned size) {
    snprintf(text, size, "581.57");
    return started ? 0 : 1;
}
