/* A benchmark's speeds against n: a figure for each series of cases, with a line for each subject. */
#include "report/page/parts.h"
#include "triage/analysis/figure.h"

#include <math.h>
#include <string.h>

/* In the figures' own units. */
enum {
    WIDTH = 520,
    LEFT = 44,
    RIGHT = 500,
    TOP = 12,
    BOTTOM = 190,
    LEGEND_LINE = 15,
    MOST_LINES = 16,
    COLOURS = 8,
    SPEED_BYTES = 1000000
};

typedef struct figure {
    const pc_speed *begin;
    const pc_speed *end;
    const pc_speed *lines[MOST_LINES]; /* the first point of each */
    size_t line_count;
    double left; /* the ends of the axis, as logarithms */
    double right;
    double step; /* between the rules, of which there are four */
} figure;

static bool on_one_line(const pc_speed *a, const pc_speed *b) {
    return strcmp(a->subject, b->subject) == 0;
}

static double logarithm(uint64_t n) {
    return log2(n > 0 ? (double)n : 1);
}

static figure lay_out(const pc_speed *begin, const pc_speed *limit) {
    figure self = {.begin = begin, .end = begin};
    double fastest = 1e-9;
    for (; self.end < limit && strcmp(self.end->series, begin->series) == 0 &&
           strcmp(self.end->model, begin->model) == 0;
         self.end++) {
        size_t line = 0;
        while (line < self.line_count && !on_one_line(self.lines[line], self.end)) {
            line++;
        }
        if (line == self.line_count && line < MOST_LINES) {
            self.lines[self.line_count++] = self.end;
        }
        fastest = fmax(fastest, pc_item_rate(self.end));
    }
    self.left = floor(logarithm(begin->n));
    self.right = fmax(ceil(logarithm(self.end[-1].n)), self.left + 1);
    const double unit = pow(10, floor(log10(fastest / 4)));
    self.step = ceil(fastest / 4 / unit) * unit;
    return self;
}

static double x_of(const figure *self, double power) {
    return LEFT + (RIGHT - LEFT) * (power - self->left) / (self->right - self->left);
}

static double y_of(const figure *self, double rate) {
    return BOTTOM - (BOTTOM - TOP) * rate / (4 * self->step);
}

static void put_axes(FILE *stream, const figure *self) {
    for (int rule = 0; rule <= 4; rule++) {
        const double y = y_of(self, rule * self->step);
        fprintf(
            stream,
            "<path class=\"grid-line\" d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" class=\"end\">%g</text>",
            LEFT, y, RIGHT, LEFT - 6, y + 4, rule * self->step);
    }
    const int step = (int)ceil((self->right - self->left) / 8);
    for (int power = (int)self->left; power <= (int)self->right; power += step) {
        fprintf(stream, "<text x=\"%.1f\" y=\"%d\" class=\"middle\">2^%d</text>", x_of(self, power),
                BOTTOM + 16, power);
    }
}

static void put_point(FILE *stream, const figure *self, const pc_speed *speed) {
    fprintf(stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\">", x_of(self, logarithm(speed->n)),
            y_of(self, pc_item_rate(speed)));
    pc_put_between(stream, "<title>", speed->subject, PC_SHORT_TEXT, ", n = ");
    fprintf(stream, "%s: %.4f ms, %.3g Gitem/s, %.0f GB/s, %.0f%% of a copy</title></circle>",
            pc_figure_of(speed->n).text, speed->milliseconds.median, pc_item_rate(speed), pc_byte_rate(speed),
            100 * pc_byte_rate(speed) / speed->copy_rate);
}

static void put_line(FILE *stream, const figure *self, size_t line, long limit) {
    fprintf(stream, "<g class=\"line colour%zu%s\"><polyline points=\"", line % COLOURS,
            line >= COLOURS ? " dashed" : "");
    for (const pc_speed *speed = self->begin; speed < self->end && ftell(stream) < limit; speed++) {
        if (on_one_line(speed, self->lines[line])) {
            fprintf(stream, "%.1f,%.1f ", x_of(self, logarithm(speed->n)), y_of(self, pc_item_rate(speed)));
        }
    }
    fputs("\"/>", stream);
    for (const pc_speed *speed = self->begin; speed < self->end && ftell(stream) < limit; speed++) {
        if (on_one_line(speed, self->lines[line])) {
            put_point(stream, self, speed);
        }
    }
    const size_t x = LEFT + line % 2 * (RIGHT - LEFT) / 2;
    const size_t y = BOTTOM + 34 + line / 2 * LEGEND_LINE;
    fprintf(stream, "<polyline points=\"%zu,%zu %zu,%zu\"/><text x=\"%zu\" y=\"%zu\">", x, y - 4, x + 20,
            y - 4, x + 26, y);
    pc_put_between(stream, "", self->lines[line]->subject, 36, "</text></g>");
}

void pc_put_speeds(const pc_page *page) {
    FILE *stream = page->stream;
    const pc_speeds *speeds = &page->findings->speeds;
    if (speeds->count == 0) {
        return;
    }
    const long limit = ftell(stream) + SPEED_BYTES;
    const pc_speed *next = speeds->items;
    const pc_speed *end = speeds->items + speeds->count;
    fputs("<section id=\"speed\"><h2>Speed <small>10^9 items a second against n; a point's tip has its "
          "figures</small></h2>\n"
          "<div class=\"figures scroll speeds\">",
          stream);
    while (next < end && ftell(stream) < limit) {
        const figure self = lay_out(next, end);
        pc_put_between(stream, "<figure><figcaption>", next->series, PC_SHORT_TEXT, "");
        pc_put_between(stream, " <small>", next->model, PC_SHORT_TEXT, "</small></figcaption>");
        fprintf(stream, "<svg viewBox=\"0 0 %d %zu\" role=\"img\" aria-label=\"Speed against n\">", WIDTH,
                BOTTOM + 28 + (self.line_count + 1) / 2 * LEGEND_LINE);
        put_axes(stream, &self);
        for (size_t line = 0; line < self.line_count; line++) {
            put_line(stream, &self, line, limit);
        }
        fputs("</svg></figure>\n", stream);
        next = self.end;
    }
    fputs("</div>", stream);
    pc_put_omitted(stream, (size_t)(end - next), "times", "results.jsonl");
    fputs("</section>\n", stream);
}
