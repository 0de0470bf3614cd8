/* The device's own clock, for benchmarks. A backend's module may export it as `primcheck_timer`. Like the
 * verifier, it is no public interface. */
#ifndef PC_VERIFY_TIMER_H
#define PC_VERIFY_TIMER_H

/* Each thread has its own timer. Both return NULL or an error. */
typedef struct pc_timer {
    const char *(*start)(void *stream);

    /* Waits for the stream. */
    const char *(*stop)(void *stream, float *milliseconds);
} pc_timer;

#endif
