/* Catches the host as it touches pinned or managed memory that a command may still be using. The host's code
 * need not be instrumented: such pages are protected while it runs, and a fault on one is checked. */
#ifndef PRIMCHECK_SIM_DETECT_HOST_PAGES_H
#define PRIMCHECK_SIM_DETECT_HOST_PAGES_H

/* For when the subject's host code is about to run, and what it has waited for may have changed. */
void pc_sim_protect_pages(void);

/* For when a command or the harness is about to run, or memory is to be freed. */
void pc_sim_open_pages(void);

#endif
