/* From a number in a file to an item of a column. */
#include "base/text.h"
#include "input/column.h"
#include "input/column_cell.h"
#include "input/real.h"
#include "input/type.h"

#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

bool pc_column_has_room(const pc_column *column, uint64_t length, pc_error *error) {
    if ((pc_bits)length * pc_type_bytes(column->type) > column->most_mib << 20) {
        return PC_FAIL(error, "its items may take at most %zu MiB", column->most_mib);
    }
    return true;
}

bool pc_fit_integer(pc_type type, bool negative, pc_bits size, pc_bits *item) {
    const pc_encoding encoding = pc_encoding_of(type);
    const pc_bits highest = pc_ones(encoding.width - encoding.is_signed);
    *item = (negative ? -size : size) & pc_ones(encoding.width);
    return size <= (!negative ? highest : encoding.is_signed ? highest + 1 : 0);
}

static bool is_hexadecimal(const char *word) {
    return strncasecmp(word, "0x", 2) == 0 && word[2] != '\0' &&
           word[2 + strspn(word + 2, HEX_DIGITS)] == '\0';
}

static bool is_decimal(const char *word) {
    return word[0] != '\0' && word[strspn(word, "0123456789")] == '\0';
}

/* For a word that is all digits. False if it passes 128 bits. */
static bool read_digits(const char *word, pc_bits *size) {
    const bool hexadecimal = is_hexadecimal(word);
    bool fits = true;
    *size = 0;
    for (const char *at = word + (hexadecimal ? 2 : 0); fits && *at != '\0'; at++) {
        const int32_t digit = *at <= '9' ? *at - '0' : tolower(*at) - 'a' + 10;
        fits = !__builtin_mul_overflow(*size, hexadecimal ? 16 : 10, size) &&
               !__builtin_add_overflow(*size, digit, size);
    }
    return fits;
}

/* NumPy saves integers as 1.000000e+00. A number is read exactly if both roundings agree. */
static bool read_whole_float(const char *word, pc_bits *size) {
    fesetround(FE_DOWNWARD);
    const long double below = strtold(word, NULL);
    fesetround(FE_UPWARD);
    const long double above = strtold(word, NULL);
    fesetround(FE_TONEAREST);
    const bool whole = below == above && below == floorl(below) && below < 0x1p128L;
    *size = whole ? (pc_bits)below : 0;
    /* A long double has 64 bits of significand on x86-64, and more on aarch64. Both must take the same files.
     */
    return whole && (*size == 0 || *size / (*size & -*size) <= UINT64_MAX);
}

/* False if the nearest item is an infinity or a zero, and the number is not. */
static bool round_to(pc_encoding encoding, double size, pc_bits *item) {
    *item = pc_from_double(encoding, size);
    return size == 0 || isinf(size) || (*item != 0 && *item != pc_infinity(encoding));
}

/* nan, or nan(0x7fc00001) with all its bits, as reports print it. */
static bool read_nan(const char *word, pc_encoding encoding, pc_bits *item) {
    *item = pc_infinity(encoding) | (pc_bits)1 << (pc_fraction_width(encoding) - 1);
    if (strncasecmp(word, "nan(0x", 6) == 0) {
        char *end = NULL;
        errno = 0;
        const uint64_t bits = strtoull(word + 4, &end, 16);
        *item = errno == 0 && *end == ')' ? bits : 0;
    }
    return *item <= pc_ones(encoding.width) && pc_is_nan(encoding, *item);
}

static bool read_float(const char *word, pc_type type, bool negative, pc_bits *item) {
    const pc_encoding encoding = pc_encoding_of(type);
    errno = 0;
    const double size = type == PC_F32 ? strtof(word, NULL) : strtod(word, NULL);
    const bool lost = errno == ERANGE && (size == 0 || isinf(size));
    const bool fits = isnan(size) ? read_nan(word, encoding, item) : !lost && round_to(encoding, size, item);
    *item |= negative ? pc_top_bit(encoding) : 0;
    return fits;
}

static bool is_number(const char *word) {
    char *end = NULL;
    (void)strtod(word, &end);
    return isalnum((unsigned char)word[word[0] == '.']) && *end == '\0';
}

static bool refuse_word(const char *word, const pc_column *column, pc_error *error) {
    if (word[0] == '\0') {
        return PC_FAIL(error, "a cell is empty; fill it or remove it, and save a table without its index");
    }
    const char *lookalike = pc_lookalike_in(word, strlen(word));
    if (lookalike != NULL) {
        return PC_FAIL(error, "'%.60s' is not a number; it has %s. Write plain numbers such as -1234.5", word,
                       lookalike);
    }
    if (pc_is_local_number(word) && strpbrk(word, PC_BRACKETS) == NULL) {
        return PC_FAIL(
            error,
            "'%.60s' seems to have a decimal comma or grouped digits; write plain numbers such as 1234.5",
            word);
    }
    if (strpbrk(word, ", \t") != NULL && isdigit((unsigned char)word[word[0] == '-'])) {
        return PC_FAIL(
            error,
            "'%.60s' is not one number; keep to one separator, with no decimal commas or grouped digits",
            word);
    }
    return PC_FAIL(error, "'%.60s' is not a number%s", word,
                   column->length == 0
                       ? "; a heading with numbers in it needs '# ' in front, and raw binary a name in .bin"
                       : "; correct it or remove it");
}

bool pc_parse_item(const char *word, const pc_column *column, pc_bits *item, pc_error *error) {
    const bool negative = word[0] == '-';
    const char *unsigned_word = word + (negative || word[0] == '+');
    const bool digits = is_decimal(unsigned_word) || is_hexadecimal(unsigned_word);
    if (!digits && !is_number(unsigned_word)) {
        return refuse_word(word, column, error);
    }
    const bool is_float = pc_type_is_float(column->type);
    if (is_float && is_hexadecimal(word) && strlen(word + 2) == 2 * (size_t)pc_type_bytes(column->type)) {
        return PC_FAIL(
            error,
            "'%s' could be a number or the bits of one; write %sp0 for the number, or save bits as .bin",
            word, word);
    }
    pc_bits size = 0;
    const bool fits =
        is_float ? read_float(unsigned_word, column->type, negative, item)
                 : (digits ? read_digits(unsigned_word, &size) : read_whole_float(unsigned_word, &size)) &&
                       pc_fit_integer(column->type, negative, size, item);
    const bool chosen = column->parameter != NULL;
    if (!fits) {
        return PC_FAIL(error, "%.60s does not fit %s%s%s", word, chosen ? column->parameter : "",
                       chosen ? "=" : "", column->type_name);
    }
    return true;
}
