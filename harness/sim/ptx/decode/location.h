/* Turns the .loc directives of a function into sites. */
#ifndef PRIMCHECK_SIM_PTX_DECODE_LOCATION_H
#define PRIMCHECK_SIM_PTX_DECODE_LOCATION_H

#include "sim/ptx/decode/decoder.h"

/* Gives the decoder the site of the instructions that come before any .loc. */
void pc_ptx_begin_locations(pc_ptx_decoder *decoder);

/* Reads what follows a .loc, and makes that the decoder's site. */
void pc_ptx_read_location(pc_ptx_decoder *decoder);

void pc_ptx_end_locations(pc_ptx_decoder *decoder);

#endif
