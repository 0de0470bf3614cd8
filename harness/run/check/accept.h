/* Asks a subject whether it accepts a case. For a case that it declines, finds the nearest that it accepts,
 * which is called a stand-in. */
#ifndef PC_RUN_CHECK_ACCEPT_H
#define PC_RUN_CHECK_ACCEPT_H

#include "ops/op.h"
#include "run/device/thread.h"

/* Sets the contract, or returns why the subject or its contract rules the case out. */
const char *pc_ask_to_accept(const pc_subject *subject, const pc_case *from, const pc_shape *shape,
                             pc_contract *contract);

/* Settles the case, and narrows its keys to the subject's range. Whether the subject then takes it. */
bool pc_adapt_case(const pc_subject *subject, pc_case *candidate);

/* The nearest case that the subject takes, with the same patterns and, unless it is a sequence, the same
 * size. False if there is none. */
bool pc_find_stand_in(pc_thread *thread, const pc_subject *subject, const pc_case *declined,
                      pc_name *stand_in);

/* Some small case of the op that pc_adapt_case accepts, as near to the defaults as can be, or NULL. It lasts
 * until the thread next looks for a case. */
const pc_case *pc_plainest_accepted_case(pc_thread *thread, const pc_subject *subject,
                                         const pc_grammar *grammar);

/* Whether the way of running could keep a subject from every case of the op: it has no launcher, its ranks
 * are on several machines, or the driver compiles the kernels. */
bool pc_may_rule_subjects_out(const pc_grammar *grammar);

/* Whether it does so for this subject. Until pc_has_tried says so, that may change the environment for a
 * moment. */
bool pc_is_ruled_out(pc_thread *thread, const pc_subject *subject, const pc_grammar *grammar);
bool pc_has_tried(const pc_thread *thread, const pc_subject *subject, const pc_grammar *grammar);

#endif
