/* When a worker dies with several cases on the device, each runs again alone, to find the one to blame. */
#ifndef PC_RUN_INQUIRY_H
#define PC_RUN_INQUIRY_H

#include "run/queue.h"

typedef struct pc_suspect {
    pc_ticket ticket;
    uint32_t subject;
    pc_verdict verdict; /* of its run alone */
} pc_suspect;

/* All zeros is none. */
typedef struct pc_inquiry {
    pc_suspect suspects[PC_MOST_STATIONS];
    uint32_t count;
    uint32_t heard;
    pc_verdict death; /* what the worker died of */
} pc_inquiry;

void pc_inquiry_add(pc_inquiry *inquiry, const pc_ticket *ticket, uint32_t subject);

/* Once it has its suspects, notes the death in the ledger, since the run may be stopped before it ends. */
void pc_inquiry_begin(const pc_inquiry *inquiry, const pc_ledger *ledger, const json_t *device);

/* The job of the suspect to hear next, or NULL if there is no inquiry. */
pc_ticket *pc_inquiry_next(pc_inquiry *inquiry);

/* Takes that suspect's verdict. After the last, it records them all. */
void pc_inquiry_hear(pc_inquiry *inquiry, const pc_verdict *verdict, pc_ledger *ledger, const json_t *device);

#endif
