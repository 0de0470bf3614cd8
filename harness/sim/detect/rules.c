#include "sim/detect/rules.h"

#include "run/device/simulator.h"
#include "sim/detect/describe.h"
#include "sim/detect/lines.h"
#include "sim/detect/shadow.h"
#include "sim/detect/undefined.h"

#include <stdio.h>
#include <string.h>

enum {
    LIBERTY_SITES = 2 /* of one kind: an older flag is mostly harmless, and comes before the older data */
};

typedef struct unwritten_read {
    pc_sim_line line;
    char text[2 * sizeof(pc_sim_text) + 64];
} unwritten_read;

typedef struct liberty_taken {
    pc_sim_liberty liberty;
    uintptr_t site;
    pc_sim_text words;
} liberty_taken;

static struct {
    pc_rules rules;
    uint32_t read_count;
    unwritten_read reads[PC_MOST_UNWRITTEN_READS];
    uint32_t liberty_count;
    liberty_taken liberties[PC_SIM_LIBERTIES * LIBERTY_SITES];
    pc_sim_text guess;
} trial;

void primcheck_set_rules(pc_rules rules) {
    pc_sim.spec_rules = rules.spec;
    pc_sim.tame = rules.tame;
    trial.rules = rules;
    trial.liberty_count = 0;
    trial.guess.text[0] = '\0';
    trial.read_count = rules.fill > PC_FILL_ZEROS || rules.tame ? trial.read_count : 0;
}

const char *primcheck_unwritten_read(uint32_t place) {
    return place < trial.read_count ? trial.reads[place].text : NULL;
}

const char *primcheck_liberty(uint32_t place) {
    return place < trial.liberty_count ? trial.liberties[place].words.text : NULL;
}

const char *primcheck_guess(void) {
    return trial.guess.text[0] != '\0' ? trial.guess.text : NULL;
}

pc_sim_text *pc_sim_take_guess(void) {
    return primcheck_guess() == NULL ? &trial.guess : NULL;
}

pc_sim_text *pc_sim_take_liberty(pc_sim_liberty liberty, uintptr_t site) {
    uint32_t alike = 0;
    for (const liberty_taken *taken = trial.liberties; taken < trial.liberties + trial.liberty_count;
         taken++) {
        if (taken->liberty == liberty && (taken->site == site || ++alike == LIBERTY_SITES)) {
            return NULL;
        }
    }
    trial.liberties[trial.liberty_count] = (liberty_taken){.liberty = liberty, .site = site};
    return &trial.liberties[trial.liberty_count++].words;
}

/* Returns the read's place in the list. Once that is full, the last place stands for all further lines. */
static uint32_t list_read(const pc_sim_region *region, uintptr_t address, uintptr_t site) {
    pc_sim_line line;
    pc_sim_site_lines(site, &line, 1);
    for (uint32_t place = 0; place < trial.read_count; place++) {
        const pc_sim_line *listed = &trial.reads[place].line;
        if ((listed->number == line.number && listed->file == line.file) ||
            place + 1 == PC_MOST_UNWRITTEN_READS) {
            return place;
        }
    }
    unwritten_read *read = &trial.reads[trial.read_count];
    read->line = line;
    (void)snprintf(read->text, sizeof read->text, "read of %s, which nothing has written\nby %s",
                   pc_sim_place_text(region, address).text, pc_sim_actor_text(site).text);
    return trial.read_count++;
}

/* It depends on the offset alone, so that a place holds the same at each read. */
static uint8_t mixed_byte(size_t offset) {
    uint64_t random = (offset / 8 + 1) * 0x9e3779b97f4a7c15;
    random = (random ^ random >> 32) * 0xbf58476d1ce4e5b9;
    const uint64_t choices[] = {
        1, 0x0000000100000001, 0x0000000200000002, 0x8080808080808080, 0xfefefefefefefefe, random};
    return (uint8_t)(choices[(random >> 32) % (sizeof choices / sizeof *choices)] >> 8 * (offset % 8));
}

bool pc_sim_give_fill(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site,
                      void *value) {
    static const uint8_t plain_bytes[PC_FILLS] = {[PC_FILL_ONES] = 0xff, [PC_FILL_LARGE] = 0x7f};
    if (trial.rules.fill == PC_FILL_NONE || pc_sim_is_output(region) ||
        pc_sim_site_suppressed("uninit", site)) {
        return false;
    }
    const uint32_t place = list_read(region, address, site);
    const bool chosen = trial.rules.filled_reads == 0 || (trial.rules.filled_reads >> place & 1) != 0;
    const pc_fill fill = chosen ? trial.rules.fill : PC_FILL_ZEROS;
    uint8_t *filled = value;
    for (size_t byte = 0; byte < bytes; byte++) {
        filled[byte] = fill == PC_FILL_MIXED ? mixed_byte(address + byte - region->start) : plain_bytes[fill];
    }
    return true;
}

bool pc_sim_fill_unwritten(const pc_sim_region *region, uintptr_t address, size_t bytes, uintptr_t site) {
    for (size_t byte = 0; byte < bytes; byte++) {
        if (region->initialised || pc_sim_cell_at(region, address + byte)->write.stamp != 0) {
            return false;
        }
    }
    return pc_sim_give_fill(region, address, bytes, site, pc_sim_pointer(address));
}
