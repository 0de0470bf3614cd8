/* The arithmetic of the references, on items of any type. The certificates have their own, in verify/. */
#ifndef PC_OPS_COMMON_ARITHMETIC_H
#define PC_OPS_COMMON_ARITHMETIC_H

#include "input/type.h"
#include "primcheck/subject.h"

/* Exact for float types. A wide integer may round. */
double pc_to_double(pc_type type, pc_bits item);

/* For integer types of up to 64 bits. */
__int128 pc_to_integer(pc_type type, pc_bits item);

/* As a C cast between two integer types, or between two float types. */
pc_bits pc_convert(pc_type from, pc_type to, pc_bits item);

/* C's == and <. */
bool pc_equal(pc_type type, pc_bits a, pc_bits b);
bool pc_less(pc_type type, pc_bits a, pc_bits b);

/* Whether an item takes the place of the best so far, in a minimum or a maximum. The first NaN beats all. */
bool pc_beats(pc_operator with, pc_type type, pc_bits item, pc_bits best);

/* For argmin and argmax it gives the value alone. */
pc_bits pc_combine(pc_operator with, pc_type type, pc_bits left, pc_bits right);

/* The item that changes no other. With `finite`, floats have their largest finite values for infinity. */
pc_bits pc_identity(pc_operator with, pc_type type, bool finite);

/* Whether keys_in[i] is the first of a run. */
bool pc_starts_run(const pc_call *call, uint64_t i);

/* The `outside_contract` of an op that takes minima or maxima of items_in. */
const char *pc_nans_outside_contract(const pc_call *call, const pc_contract *contract);

#endif
