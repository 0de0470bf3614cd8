#include "sim/ptx/decode/location.h"

#include "sim/common/host_memory.h"
#include "sim/detect/lines.h"
#include "sim/ptx/parse/constant.h"

#include <search.h>
#include <stdlib.h>

/* An inlined line names its caller only by its position. That stands for the latest .loc there. */
typedef struct location {
    uint32_t position[3]; /* file, line and column */
    uint32_t site;
    uint32_t caller;
    const char *function;
} location;

static int compare_positions(const void *left, const void *right) {
    return memcmp(left, right, sizeof((const location *)left)->position);
}

static location *read_position(pc_ptx_decoder *decoder) {
    location key = {0};
    for (size_t part = 0; part < 3; part++) {
        key.position[part] = (uint32_t)pc_ptx_read_count(&decoder->reader, UINT32_MAX);
    }
    location **node = pc_sim_need(tsearch(&key, &decoder->locations, compare_positions));
    if (*node == &key) {
        *node = memcpy(pc_sim_need(malloc(sizeof key)), &key, sizeof key);
    }
    return *node;
}

static uint32_t site_of(const pc_ptx_decoder *decoder, location *place, const char *function,
                        uint32_t caller) {
    const pc_ptx_unit *unit = decoder->symbol->unit;
    if (place->site == 0 || place->caller != caller || place->function != function) {
        const char *file = place->position[0] < unit->file_count ? unit->files[place->position[0]] : NULL;
        place->site = (uint32_t)pc_sim_add_site((pc_sim_line){file, place->position[1], function}, caller);
        place->caller = caller;
        place->function = function;
    }
    return place->site;
}

void pc_ptx_begin_locations(pc_ptx_decoder *decoder) {
    decoder->site = (uint32_t)pc_sim_add_site((pc_sim_line){NULL, 0, pc_ptx_source_name(decoder->symbol)}, 0);
}

void pc_ptx_read_location(pc_ptx_decoder *decoder) {
    pc_ptx_reader *reader = &decoder->reader;
    const char *own_name = pc_ptx_source_name(decoder->symbol);
    location *place = read_position(decoder);
    if (!pc_ptx_accept(reader, ",")) {
        decoder->site = site_of(decoder, place, own_name, 0);
        return;
    }
    pc_ptx_expect(reader, "function_name");
    const char *function = pc_ptx_debug_string(decoder->symbol->unit, pc_ptx_advance(reader));
    if (pc_ptx_accept(reader, "+")) {
        const uint64_t offset = pc_ptx_read_count(reader, UINT32_MAX);
        function = function != NULL && offset < strlen(function) ? function + offset : NULL;
    }
    pc_ptx_expect(reader, ",");
    pc_ptx_expect(reader, "inlined_at");
    location *call = read_position(decoder);
    const uint32_t caller = call->site != 0 ? call->site : site_of(decoder, call, own_name, 0);
    decoder->site = site_of(decoder, place, function, caller);
}

void pc_ptx_end_locations(pc_ptx_decoder *decoder) {
    tdestroy(decoder->locations, free);
}
