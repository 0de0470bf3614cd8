/* rocThrust compiles some functions one way for the host and another for the device. sim has one pass, so the
 * headers of thrust/ here wrap the library's own, and have such a function choose its side as it runs. */
#ifndef PRIMCHECK_SIM_SIDE_H
#define PRIMCHECK_SIM_SIDE_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

__attribute__((visibility("default"))) bool pc_sim_in_kernel(void);

#ifdef __cplusplus
}
#endif

#endif
