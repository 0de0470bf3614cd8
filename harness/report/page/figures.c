/* A group's results against n, and where in their outputs the wrong items lie. Both are SVG. */
#include "base/memory.h"
#include "report/page/parts.h"
#include "triage/analysis/figure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In the figures' own units. */
enum {
    WIDTH = 520,
    HEIGHT = 170,
    LEFT = 40,
    BINS = 58,
    BIN_WIDTH = 8,
    AXIS = 76,
    BAR_HEIGHT = 68,
    MAP_LEFT = 96,
    MAP_WIDTH = 416,
    MAP_HEIGHT = 15,
    MAPS_SHOWN = 10,
    MAPS_SAMPLED = 256,
    MOST_STRETCHES = 64
};

typedef struct bin {
    size_t counts[2]; /* of the group's results, and of passes */
    uint64_t lowest;
    uint64_t highest;
} bin;

typedef struct plot {
    bin bins[BINS];
    double left; /* the ends of the axis, as logarithms */
    double right;
    size_t tallest;
} plot;

/* n = 0 stands one step to the left of n = 1. */
static double logarithm(uint64_t n) {
    return n == 0 ? -1 : log2((double)n);
}

static size_t bin_of(const plot *self, uint64_t n) {
    return (size_t)lround((logarithm(n) - self->left) / (self->right - self->left) * (BINS - 1));
}

/* The passes are the subject's, of the group's ops, and on the devices that its description counts. */
static void count_results(plot *self, const pc_table *table, const pc_group *group) {
    bool ops[PC_MOST_CODES] = {false};
    bool *affected = pc_allocate(table->device_count, sizeof *affected);
    for (size_t i = 0; i < group->rows.count; i++) {
        ops[pc_traits_of(table, group->rows.items[i])->codes[PC_TRAIT_OP]] = true;
        affected[group->rows.items[i]->device] = true;
    }
    const pc_rows all = table->by_subject[group->example->subject];
    uint64_t lowest = UINT64_MAX;
    uint64_t highest = 0;
    for (size_t i = 0; i < all.count; i++) {
        const pc_traits *traits = pc_traits_of(table, all.items[i]);
        if (ops[traits->codes[PC_TRAIT_OP]] && all.items[i]->status != PC_SKIP) {
            lowest = traits->n < lowest ? traits->n : lowest;
            highest = traits->n > highest ? traits->n : highest;
        }
    }
    self->left = floor(logarithm(lowest));
    self->right = fmax(ceil(logarithm(highest)), self->left + 1);
    for (size_t i = 0; i < group->rows.count + all.count; i++) {
        const bool passes = i >= group->rows.count;
        const pc_row *row = passes ? all.items[i - group->rows.count] : group->rows.items[i];
        const pc_traits *traits = pc_traits_of(table, row);
        const bool counted = affected[row->device] || !group->description.by_device;
        if (!passes || (row->status == PC_PASS && counted && ops[traits->codes[PC_TRAIT_OP]])) {
            bin *into = &self->bins[bin_of(self, traits->n)];
            const bool first = into->counts[0] + into->counts[1] == 0;
            into->lowest = first || traits->n < into->lowest ? traits->n : into->lowest;
            into->highest = traits->n > into->highest ? traits->n : into->highest;
            self->tallest = ++into->counts[passes] > self->tallest ? into->counts[passes] : self->tallest;
        }
    }
    free(affected);
}

static void put_bin(FILE *stream, const plot *self, size_t index, const char *word) {
    const bin *at = &self->bins[index];
    fprintf(stream, "<g><title>n = %s%s%s: ", pc_figure_of(at->lowest).text,
            at->highest > at->lowest ? " to " : "",
            at->highest > at->lowest ? pc_figure_of(at->highest).text : "");
    fprintf(stream, "%s %s, %s pass</title>", pc_figure_of(at->counts[0]).text, word,
            pc_figure_of(at->counts[1]).text);
    for (size_t passes = 0; passes < 2; passes++) {
        const long height =
            lround(BAR_HEIGHT * log1p((double)at->counts[passes]) / log1p((double)self->tallest));
        if (at->counts[passes] > 0) {
            fprintf(stream, "<path class=\"%s\" d=\"M%zu %dh%dv%ldh-%dz\"/>", passes ? "good" : "bad",
                    LEFT + index * BIN_WIDTH, passes ? AXIS + 1 : AXIS - 1, BIN_WIDTH - 1,
                    passes ? height : -height, BIN_WIDTH - 1);
        }
    }
    fputs("</g>", stream);
}

static void put_axis(FILE *stream, const plot *self) {
    const int step = (int)ceil((self->right - self->left) / 8);
    for (int power = (int)self->left; power <= (int)self->right; power++) {
        if (power >= 0 ? power % step != 0 : step > 3) {
            continue;
        }
        const uint64_t n = power < 0 ? 0 : UINT64_C(1) << power;
        const size_t x = LEFT + bin_of(self, n) * BIN_WIDTH + BIN_WIDTH / 2;
        fprintf(stream, "<path class=\"rule\" d=\"M%zu 4V%d\"/><text x=\"%zu\" y=\"%d\" class=\"middle\">", x,
                2 * AXIS - 2, x, HEIGHT - 5);
        if (power <= 16) {
            fprintf(stream, "%s</text>", pc_figure_of(n).text);
        } else {
            fprintf(stream, "2^%d</text>", power);
        }
    }
    fprintf(stream, "<path class=\"axis\" d=\"M%d %dh%d\"/>", LEFT - 2, AXIS, BINS * BIN_WIDTH + 3);
}

void pc_put_size_plot(const pc_page *page, const pc_group *group) {
    FILE *stream = page->stream;
    const char *word = group->kind == PC_FOUND_NOTE ? "note" : "fail";
    plot self = {0};
    count_results(&self, page->table, group);
    fprintf(
        stream,
        "<figure><figcaption>Results against n <small>log scales; the tallest bar is %s</small></figcaption>"
        "<svg class=\"sizes\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Results against n\">"
        "<text x=\"0\" y=\"%d\">%s</text><text x=\"0\" y=\"%d\">pass</text>",
        pc_figure_of(self.tallest).text, WIDTH, HEIGHT, AXIS - 10, word, AXIS + 17);
    put_axis(stream, &self);
    for (size_t i = 0; i < BINS; i++) {
        if (self.bins[i].counts[0] + self.bins[i].counts[1] > 0) {
            put_bin(stream, &self, i, word);
        }
    }
    fputs("</svg></figure>\n", stream);
}

/* A run of stretches with one digit is one rectangle. */
static void put_map(FILE *stream, const pc_result *result, size_t y) {
    const char *map = result->map != NULL ? result->map : "";
    const size_t stretches = strnlen(map, MOST_STRETCHES);
    pc_put_between(stream, "<g><title>", result->case_name, PC_SHORT_TEXT, "</title>");
    fprintf(
        stream,
        "<text x=\"%d\" y=\"%zu\" class=\"end\">%s</text><path class=\"track\" d=\"M%d %zuh%dv%dh-%dz\"/>",
        MAP_LEFT - 6, y + MAP_HEIGHT - 5, pc_figure_of(result->map_items).text, MAP_LEFT, y, MAP_WIDTH,
        MAP_HEIGHT - 3, MAP_WIDTH);
    for (size_t first = 0, end = 0; first < stretches; first = end) {
        while (end < stretches && map[end] == map[first]) {
            end++;
        }
        const double share = (double)strtol((char[]){map[first], '\0'}, NULL, 16) / 15;
        const double width = (double)MAP_WIDTH / (double)stretches;
        if (share > 0) {
            fprintf(stream, "<path class=\"bad\" opacity=\"%.1f\" d=\"M%.1f %zuH%.1fv%dH%.1fz\"/>",
                    0.4 + 0.6 * share, MAP_LEFT + width * (double)first, y, MAP_LEFT + width * (double)end,
                    MAP_HEIGHT - 3, MAP_LEFT + width * (double)first);
        }
    }
    fputs("</g>", stream);
}

static int by_size(const void *left, const void *right, void *table) {
    const uint64_t a = pc_traits_of(table, *(const pc_row *const *)left)->n;
    const uint64_t b = pc_traits_of(table, *(const pc_row *const *)right)->n;
    return (a > b) - (a < b);
}

void pc_put_maps(const pc_page *page, const pc_group *group) {
    FILE *stream = page->stream;
    size_t mapped = 0;
    for (size_t i = 0; i < group->rows.count; i++) {
        mapped += group->rows.items[i]->has_map;
    }
    if (mapped == 0) {
        return;
    }
    const pc_row *sample[MAPS_SAMPLED];
    size_t count = 0;
    for (size_t i = 0, seen = 0; i < group->rows.count; i++) {
        if (group->rows.items[i]->has_map && seen++ % (mapped / MAPS_SAMPLED + 1) == 0) {
            sample[count++] = group->rows.items[i];
        }
    }
    qsort_r(sample, count, sizeof(const pc_row *), by_size, page->table);
    const size_t shown = count < MAPS_SHOWN ? count : MAPS_SHOWN;
    const size_t bottom = shown * MAP_HEIGHT + 15;
    fprintf(stream,
            "<figure><figcaption>Where the wrong items lie <small>%zu of %s outputs; stronger where more are "
            "wrong</small></figcaption><svg class=\"maps\" viewBox=\"0 0 %d %zu\" role=\"img\" "
            "aria-label=\"Where the wrong items lie\">",
            shown, pc_figure_of(mapped).text, WIDTH, bottom + 5);
    for (size_t i = 0; i < shown; i++) {
        const pc_result result =
            pc_result_of(page->table, sample[shown == 1 ? 0 : i * (count - 1) / (shown - 1)]);
        put_map(stream, &result, i * MAP_HEIGHT + 2);
    }
    fprintf(stream,
            "<text x=\"%d\" y=\"%zu\" class=\"end\">items</text><text x=\"%d\" y=\"%zu\">first</text>"
            "<text x=\"%d\" y=\"%zu\" class=\"end\">last</text></svg></figure>\n",
            MAP_LEFT - 6, bottom, MAP_LEFT, bottom, MAP_LEFT + MAP_WIDTH, bottom);
}
