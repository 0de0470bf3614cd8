/* A worker's setup: the first message that it gets, which tells it what to load and what to do. */
#ifndef PC_RUN_PROCESS_SETUP_H
#define PC_RUN_PROCESS_SETUP_H

/* Where outputs are checked. */
typedef enum pc_verify {
    PC_VERIFY_BY_SIZE,
    PC_VERIFY_ON_HOST,
    PC_VERIFY_ON_DEVICE,
} pc_verify;

#endif
