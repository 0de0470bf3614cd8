/* The names by which suppressions know functions. The symbols are g++'s. */
#include "sim/detect/function.h"

#include <criterion/criterion.h>
#include <string.h>

static const struct {
    const char *symbol;
    const char *name;
} functions[] = {
    {"_ZNK3lib4TileIA4_jLin128ELNS_5OrderE1ENS_4ListIJNS_4SizeILi12EEEPFviERKS5_EEEE4loadEPS1_",
     "lib::Tile::load"},
    {"_Z6kernelv", "kernel"},
    {"_ZL5plaini", "plain"},
    {"_ZN3lib4TileIA4_jLin128ELNS_5OrderE1ENS_4ListIJNS_4SizeILi12EEEPFviERKS5_EEEE5storeINS4_ILi3EEEEEvT_",
     "lib::Tile::store"},
    {"_ZN3lib4TileIA4_jLin128ELNS_5OrderE1ENS_4ListIJNS_4SizeILi12EEEPFviERKS5_EEEEclEi",
     "lib::Tile::operator()"},
    {"_ZN3lib4eachIZ6kernelvEUlvE_EEvT_", "lib::each"},
    {"_ZNK3lib4TileIZ6kernelvEUlvE_Li1ELNS_5OrderE0EDnE4loadEPS1_", "lib::Tile::load"},
    {"_ZZ6kernelvENKUlvE_clEv", "kernel"},
    {"load<Tile>", "load"},
};

Test(function, is_known_by_any_end_of_its_name) {
    for (size_t index = 0; index < sizeof functions / sizeof *functions; index++) {
        const char *symbol = functions[index].symbol;
        for (const char *name = functions[index].name;; name = strstr(name, "::") + 2) {
            cr_expect(pc_sim_is_function(symbol, name), "%s in %s", name, symbol);
            cr_expect_not(pc_sim_is_function(symbol, name + 1), "%s in %s", name + 1, symbol);
            if (strstr(name, "::") == NULL) {
                break;
            }
        }
        cr_expect_not(pc_sim_is_function(symbol, "other::load"), "%s", symbol);
        cr_expect_not(pc_sim_is_function(symbol, "Tile"), "%s", symbol);
        cr_expect_not(pc_sim_is_function(symbol, "Order"), "%s", symbol);
    }
}

Test(function, is_not_known_by_a_symbol_that_is_cut_short) {
    const char *symbol = functions[0].symbol;
    for (size_t length = 0; length < (size_t)(strstr(symbol, "4load") - symbol) + strlen("4load"); length++) {
        char start[256] = "";
        cr_expect_not(pc_sim_is_function(memcpy(start, symbol, length), "load"), "%s", start);
    }
}
