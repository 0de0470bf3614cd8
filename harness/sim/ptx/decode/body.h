/* Decodes the statements of a function's body. One that sim does not understand becomes an instruction that
 * fails, so that only a kernel that reaches it is refused. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_BODY_H
#define PRIMCHECK_SIM_PTX_DECODE_BODY_H

#include "sim/ptx/decode/decoder.h"

/* The reader is at the opening brace. */
void pc_ptx_decode_body(pc_ptx_decoder *decoder);

#endif
