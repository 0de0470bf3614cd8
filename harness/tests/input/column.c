#include "input/column.h"

#include "base/text.h"
#include "tests/support.h"

#include <stdio.h>
#include <stdlib.h>

TestSuite(column, .init = enter_scratch, .fini = leave_scratch);

static void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "w");
    cr_assert(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void write_npy(const char *header, const void *bytes, size_t size) {
    FILE *file = fopen("a.npy", "w");
    cr_assert(file != NULL);
    fprintf(file, "\x93NUMPY%c%c%c%c%s", 1, 0, (int)strlen(header), 0, header);
    cr_assert(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

/* The items as a report prints them, or the error. */
static pc_error read_as(const char *path, pc_type type, pc_leeway leeway) {
    pc_column column = {.type = type, .type_name = "T", .parameter = "key", .leeway = leeway, .most_mib = 1};
    pc_error text = {""};
    const bool ok = pc_read_column(path, &column, &text);
    for (uint64_t i = 0; ok && i < column.length; i++) {
        const pc_error so_far = text;
        pc_set_error(&text, "%s%s%s", so_far.text, i > 0 ? " " : "",
                     pc_print_item(type, pc_get(column.items, type, i)).text);
    }
    free(column.items);
    return text;
}

typedef struct sample {
    pc_type type;
    const char *text;
    const char *expected;
} sample;

Test(column, text_is_read_as_people_save_it) {
    static const sample samples[] = {
        {PC_I32, "3\n-1\n2", "3 -1 2"},
        {PC_I32,
         "\xef\xbb\xbf"
         "3\r\n\r\n-1\r\n 2 \r\n",
         "3 -1 2"},
        {PC_I32, "3\r-1\r2\r", "3 -1 2"},
        {PC_I32, "3,\n-1,\n+2,\n", "3 -1 2"},
        {PC_I32, "# keys\n[3\t-1 2] # all\n", "3 -1 2"},
        {PC_I32, "\"3\";\"-1\";2\n", "3 -1 2"},
        {PC_I32, "3.000000000000000000e+00 -1.0 0x1p1 010 -0", "3 -1 2 10 0"},
        {PC_I8, "-128 127 -0x80 0X7f", "-128 127 -128 127"},
        {PC_U64, "18446744073709551615 1e19", "18446744073709551615 10000000000000000000"},
        {PC_I64, "-9223372036854775808", "-9223372036854775808"},
        {PC_U128, "18446744073709551617", "0x00000000000000010000000000000001"},
        {PC_U128, "1e27", "0x00000000033b2e3c9fd0803ce8000000"},
        {PC_F32, "0.1 -0 .5 1e-45 0x10 0x1.8p1", "0.100000001 -0 0.5 1.40129846e-45 16 3"},
        {PC_F32, "inf -Infinity NaN -nan nan(0x7f800001)",
         "inf -inf nan(0x7fc00000) nan(0xffc00000) nan(0x7f800001)"},
        {PC_F64, "0.1 5e-324 1.7976931348623157e308",
         "0.10000000000000001 4.9406564584124654e-324 1.7976931348623157e+308"},
        {PC_F16, "65519 2049 2051 6e-8 2047.9", "65504 2048 2052 5.9605e-08 2048"},
        {PC_F32, "3,0,5\n0.5,07,05", "3 0 5 0.5 7 5"},
        {PC_F32, "10,02,33,04", "10 2 33 4"},
        {PC_BF16, "257 259 -1", "256 260 -1"},
    };
    for (const sample *self = samples; self < samples + PC_COUNT(samples); self++) {
        write_file("a.txt", self->text);
        EXPECT_TEXT(read_as("a.txt", self->type, PC_SAME_TYPE).text, self->expected);
    }
    write_bytes("a.txt",
                "\xff\xfe"
                "7\0\r\0\n\0"
                "8\0",
                10);
    EXPECT_TEXT(read_as("a.txt", PC_U8, PC_SAME_TYPE).text, "7 8");
}

Test(column, a_bad_number_is_refused_with_its_line) {
    static const sample samples[] = {
        {PC_U8, "1\r\n\r\n256\r\n", "a.txt, line 3: 256 does not fit key=T"},
        {PC_U8, "-1", "line 1: -1 does not fit"},
        {PC_I8, "0xff", "0xff does not fit"},
        {PC_I8, "-129", "-129 does not fit"},
        {PC_I32, "1\n1.5", "line 2: 1.5 does not fit"},
        {PC_I64, "1.00000000000000000000001", "does not fit"},
        {PC_I32, "nan", "nan does not fit"},
        {PC_U64, "inf", "inf does not fit"},
        {PC_U128, "340282366920938463463374607431768211456", "does not fit"},
        {PC_U128, "1e28", "1e28 does not fit"},
        {PC_F16, "65520", "65520 does not fit"},
        {PC_F16, "1e-9", "1e-9 does not fit"},
        {PC_F32, "1e39", "1e39 does not fit"},
        {PC_F64, "1e-400", "1e-400 does not fit"},
        {PC_F32, "nan(0x1)", "does not fit"},
        {PC_F32, "nan(0x7fc00001zz)", "does not fit"},
        {PC_F64, "nan(0xfffffffffffffffff)", "does not fit"},
        {PC_F32, "7\n3,05", "line 2: in '3,05', a comma could be a decimal mark"},
        {PC_F64, "-0,0625\t1,5", "line 1: '-0,0625' seems to have a decimal comma"},
        {PC_I32, "\u22127", "is not a number; it has a typographic dash"},
        {PC_F32, "0x3f800000", "could be a number or the bits"},
        {PC_I32, "key,7\n1,2", "line 1: 'key' is not a number; a heading with numbers in it needs"},
        {PC_I32, "1\n--2", "line 2: '--2' is not a number"},
        {PC_I32, "1 2x", "'2x' is not a number"},
        {PC_I32, "1\n#N/A,2", "line 2: '#N/A' is not a number"},
        {PC_I32, "1,2\n,4", "line 2: a cell is empty"},
        {PC_F32, "7,\"1,234.5\"", "'1,234.5' seems to have a decimal comma or grouped digits"},
        {PC_I32, "1,,2", "line 1: a cell is empty"},
        {PC_I32, "7\n12,050", "line 2: in '12,050', a comma could"},
        {PC_F32, "1,5;2,5", "line 1: '1,5' seems to have a decimal comma"},
        {PC_I32, "\n# none\n", "a.txt: it holds no numbers"},
        {PC_I32, "", "a.txt: it is empty"},
    };
    for (const sample *self = samples; self < samples + PC_COUNT(samples); self++) {
        write_file("a.txt", self->text);
        EXPECT_CONTAINS(read_as("a.txt", self->type, PC_SAME_TYPE).text, self->expected);
    }
}

static void expect_csv_refused(const char *const (*pairs)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_file("a.csv", pairs[i][0]);
        EXPECT_CONTAINS(read_as("a.csv", PC_F32, PC_SAME_TYPE).text, pairs[i][1]);
    }
}

Test(column, headings_tables_and_lists_give_their_numbers) {
    static const char *const pairs[][2] = {
        {"energy\n1.5\n0.25\n", "1.5 0.25"},
        {"Run 3 of Monday\n\nenergy [eV]\n1.5\n0.25\n\n", "1.5 0.25"},
        {"\ufeffsep=;\r\nTitle;\r\n;\r\n\"a; b\";\u6e29\u5ea6\r\n1;500\r\n2;250\r\n", "1 500 2 250"},
        {"Sensor 1,Sensor 2\n1,500\n2,25\n", "1 500 2 25"},
        {"info\tnanoseconds\n1\t500\n", "1 500"},
        {"x y\n1.0e+00 2.0e+00\n3.0e+00 4.0e+00\n", "1 2 3 4"},
        {"Sensor 1\n2\n", "2"},
        {"nan\n1\n", "nan(0x7fc00000) 1"},
        {"1,5\n2,-3\n", "1 5 2 -3"},
        {"1 234\n5 6\n", "1 234 5 6"},
        {"\"1\",\"500\"\n", "1 500"},
        {"1, 500,\n2, 250,\n", "1 500 2 250"},
        {"1,\t2\n", "1 2"},
        {"1\r\r\n2\r\r\n", "1 2"},
        {"[100 200 300\n 400]\n", "100 200 300 400"},
        {"[[1. 2.]\n\n [3. 4.]]\n", "1 2 3 4"},
        {"[1, 2, 3,\n 4, 5]\n", "1 2 3 4 5"},
        {"[\n\t[\n\t\t1,\n\t\t2\n\t],\n\t[3]\n]\n", "1 2 3"},
        {"[1,500]", "1 500"},
        {"[[1,5],[2,25]]", "1 5 2 25"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        write_file("a.csv", pairs[i][0]);
        EXPECT_TEXT(read_as("a.csv", PC_F32, PC_SAME_TYPE).text, pairs[i][1]);
    }
}

Test(column, a_missing_cell_is_refused_with_its_line) {
    static const char *const pairs[][2] = {
        {"1.5\n\"\"\n2.0\n", "line 2: a cell is empty"},
        {"1.5\r\n\r\n2.0\r\n", "line 2: a blank line in a single column is an empty cell"},
        {"1\t\t3\n", "line 1: a cell is empty"},
        {"1;2;3\n4;5;\n", "line 2: this row has 2 cells, and the first has 3"},
        {"1 2 3\n4 5\n6 7 8\n", "line 2: this row has 2 cells"},
        {"1,2\n3,\n", "see line 2: this row has 1 cell,"},
        {"1.5,2\n,\n", "line 2: the cells of this row are empty"},
        {"a,b\n1,\n2,\n", "line 1: the heading has 2 cells, and the first row 1"},
        {"x\n\"\"\n1\n", "line 2: the first cell is empty"},
        {",energy\n0,1.5\n1,0.25\n",
         "line 1: the first cell is empty; fill it, or if that column is an index"},
        {",0\n0,5\n1,1\n", "line 1: a cell is empty"},
        {"x\nNA\n1\n", "line 2: 'NA' is not a number"},
        {"#DIV/0!\n1\n", "line 1: '#DIV/0!' is not a number"},
        {"energy\nabout 1.5\n2\n", "line 2: 'about 1.5' has both words and numbers"},
        {"energy\n\uff11\n2\n", "line 2: '\uff11' is not a number"},
        {"$5\n6\n", "line 1: '$5' is not a number"},
        {"oops 3\n4 5\n", "line 1: 'oops 3' has both words and numbers"},
        {"1\n2\ntotal\n", "line 3: 'total' is not a number"},
        {"[1 2 ... 8 9]\n", "line 1: '...' is not a number"},
        {"keys = [1,\n2]\n", "line 2: '2]' is not a number"},
    };
    expect_csv_refused(pairs, PC_COUNT(pairs));
}

Test(column, marks_that_could_be_within_a_number_are_refused) {
    static const char *const pairs[][2] = {
        {"1,5\n2,25\n-3,75\n", "line 1: in '1,5', a comma could be a decimal mark or group digits"},
        {"1,500\n70,123\n1,234,567\n", "line 1: in '1,500', a comma could"},
        {"price\n1,234.5\n", "line 2: in '1,234.5', a comma could"},
        {"Keys, Monday\n1,5\n", "line 2: in '1,5', a comma could"},
        {"1.234,5\n", "a comma could"},
        {"1,23,456\n", "a comma could"},
        {"1,5E-03,\n", "a comma could"},
        {"1,000,2,500\n", "a comma could"},
        {"7, 1,500, 2,250\n", "a comma could"},
        {"[1,500, 2,250]\n", "a comma could"},
        {"1 234 567\n2 345 678\n", "line 1: in '1 234 567', a space could group digits"},
        {"  1 234   5 678\n", "a space could group digits"},
        {"1 234\t5\n", "'1 234' seems to have a decimal comma or grouped digits"},
        {"1.234.567\n", "'1.234.567' seems to have a decimal comma or grouped digits"},
        {"1\u00a0234\n", "it has a no-break space"},
        {"1,5 2,5\n", "'5 2' is not one number"},
        {"1.5,2\n3;4\n", "line 2: this row has another separator"},
    };
    expect_csv_refused(pairs, PC_COUNT(pairs));
}

Test(column, the_name_says_the_format_and_else_the_bytes_do) {
    write_file("a.bin", "12");
    EXPECT_TEXT(read_as("a.bin", PC_U8, PC_SAME_TYPE).text, "49 50");
    EXPECT_CONTAINS(read_as("a.bin", PC_U32, PC_SAME_TYPE).text,
                    "its 2 bytes are not a whole number of T items");
    write_file("keys", "12");
    EXPECT_TEXT(read_as("keys", PC_U8, PC_SAME_TYPE).text, "12");
    write_bytes("keys", "\1\0\xff\xff", 4);
    EXPECT_TEXT(read_as("keys", PC_I16, PC_SAME_TYPE).text, "1 -1");
    write_bytes("a.txt",
                "1\0"
                "2",
                3);
    EXPECT_CONTAINS(read_as("a.txt", PC_U8, PC_SAME_TYPE).text, "it is not text");
    write_file("a.npz", "PK\3\4");
    EXPECT_CONTAINS(read_as("a.npz", PC_U8, PC_SAME_TYPE).text, "save the array as .npy");
    write_file("a.npy", "1 2");
    EXPECT_CONTAINS(read_as("a.npy", PC_U8, PC_SAME_TYPE).text, "does not begin as a .npy file does");
    EXPECT_TEXT(read_as("gone", PC_U8, PC_SAME_TYPE).text, "cannot read gone: No such file or directory");
}

#define HEADER(dtype, order, shape)                                                                          \
    "{'descr': '" dtype "', 'fortran_order': " order ", 'shape': (" shape "), }\n"

Test(column, a_npy_file_must_have_the_type) {
    static const struct {
        const char *header;
        pc_type type;
        pc_leeway leeway;
        const char *expected;
    } samples[] = {
        {HEADER("<i2", "False", "2,"), PC_I16, PC_SAME_TYPE, "1 -257"},
        {HEADER(">i2", "True", "2, 1"), PC_I16, PC_SAME_TYPE, "256 -2"},
        {HEADER("|u1", "False", "2, 2"), PC_U8, PC_SAME_TYPE, "1 0 255 254"},
        {HEADER("<u4", "False", ""), PC_U32, PC_SAME_TYPE, "4278124545"},
        {HEADER("<f4", "False", "1,"), PC_U32, PC_SAME_WIDTH, "4278124545"},
        {HEADER("<i2", "False", "2,"), PC_I64, PC_ANY_INTEGER, "1 -257"},
        {HEADER("<i2", "False", "2,"), PC_U8, PC_ANY_INTEGER, "a.npy: item 1, -257, does not fit T"},
        {HEADER("<f4", "False", "1,"), PC_U32, PC_SAME_TYPE,
         "a.npy: it holds f32 items, and the case has key=T; give key=f32"},
        {HEADER("<f2", "False", "2,"), PC_BF16, PC_SAME_TYPE,
         "a.npy: it holds f16 items, and the case has key=T; give key=f16"},
        {HEADER("<c8", "False", "1,"), PC_U64, PC_SAME_TYPE,
         "a.npy: its dtype, '<c8', is not an integer or a float of up to 64 bits"},
        {HEADER("<V1", "False", "4,"), PC_U8, PC_SAME_TYPE,
         "a.npy: its items are bytes of no known type; save a view of them as integers"},
        {HEADER("<b4", "False", "1,"), PC_U32, PC_SAME_TYPE,
         "a.npy: its dtype, '<b4', is not an integer or a float of up to 64 bits"},
        {"{'shape': (4,)}", PC_U8, PC_SAME_TYPE, "a.npy: its header has no dtype"},
        {HEADER("<i2", "False", "99999999999999999999,"), PC_I16, PC_SAME_TYPE,
         "a.npy: its header has no valid shape"},
        {HEADER("<i2", "False", "3,"), PC_I16, PC_SAME_TYPE,
         "a.npy: its header says 3 items of 2 bytes, but 4 bytes follow"},
        {HEADER("<i2", "False", "4294967296, 4294967296"), PC_I16, PC_SAME_TYPE,
         "a.npy: its header has no valid shape"},
        {HEADER("|u1", "True", "2, 2"), PC_U8, PC_SAME_TYPE,
         "a.npy: it is in Fortran order; save array.ravel() to say in which order its items lie"},
    };
    for (size_t i = 0; i < PC_COUNT(samples); i++) {
        write_npy(samples[i].header, "\1\0\xff\xfe", 4);
        EXPECT_TEXT(read_as("a.npy", samples[i].type, samples[i].leeway).text, samples[i].expected);
    }
    write_bytes("a.npy", "\x93NUMPY\2\0\xff\xff\xff\xff{", 13);
    EXPECT_CONTAINS(read_as("a.npy", PC_U8, PC_SAME_TYPE).text, "it ends within its header");
}

/* Of one u8 item, with a header of this size. */
static pc_error read_npy_with(char version, uint32_t header_bytes, uint32_t dimensions) {
    char header[256] = "{'descr': '|u1', 'shape': (";
    for (uint32_t d = 0; d < dimensions; d++) {
        pc_append(header, sizeof header, "1,");
    }
    FILE *file = fopen("a.npy", "w");
    cr_assert(file != NULL);
    fprintf(file, "\x93NUMPY%c%c", version, 0);
    fwrite(&header_bytes, sizeof header_bytes, 1, file);
    fprintf(file, "%s%-*s\7", header, (int)(header_bytes - strlen(header)), ")}");
    cr_assert(fclose(file) == 0);
    return read_as("a.npy", PC_U8, PC_SAME_TYPE);
}

Test(column, a_npy_header_has_limits) {
    EXPECT_TEXT(read_npy_with(3, 65535, 64).text, "7");
    EXPECT_TEXT(read_npy_with(2, 65536, 1).text, "a.npy: its header is longer than 65535 bytes");
    EXPECT_TEXT(read_npy_with(2, 256, 65).text, "a.npy: its shape has more than 64 dimensions");
    EXPECT_CONTAINS(read_npy_with(4, 256, 1).text, "its format version is 4");
    char nested[120] = "{'descr': ";
    memset(nested + strlen(nested), '[', 100);
    write_npy(nested, "", 0);
    EXPECT_CONTAINS(read_as("a.npy", PC_U8, PC_SAME_TYPE).text, "[[, is not an integer or a float");
}

Test(column, neither_a_file_nor_its_items_may_pass_the_limit) {
    static const char refusal[] = "at most 1 MiB";
    pc_column column = {.type = PC_U8, .most_mib = 1};
    EXPECT_EXIT(0, "truncate -s 1M a.bin && truncate -s 1048577 b.bin && yes 1 | head -n 65537 >a.txt");
    cr_expect(pc_read_column("a.bin", &column, NULL) && column.length == 1 << 20);
    free(column.items);
    EXPECT_CONTAINS(read_as("b.bin", PC_U8, PC_SAME_TYPE).text, refusal);
    EXPECT_CONTAINS(read_as("a.txt", PC_U128, PC_SAME_TYPE).text,
                    "line 65537: its items may take at most 1 MiB");
    static const uint8_t flags[131073];
    write_npy(HEADER("|u1", "False", "131073,"), flags, sizeof flags);
    EXPECT_CONTAINS(read_as("a.npy", PC_I64, PC_ANY_INTEGER).text, refusal);
    EXPECT_EXIT(0, "mkfifo endless && (timeout 60 sh -c 'yes 1 >endless' &)");
    EXPECT_CONTAINS(read_as("endless", PC_U8, PC_SAME_TYPE).text, refusal);
}

Test(column, structs_come_as_numbers_or_whole_and_never_damaged) {
    write_file("a.txt", "7 18446744073709551615");
    EXPECT_TEXT(read_as("a.txt", PC_STRUCT776, PC_SAME_TYPE).text, "7 18446744073709551615");
    write_npy(HEADER("<u8", "False", "2,"), (uint64_t[]){5, 3}, 16);
    EXPECT_TEXT(read_as("a.npy", PC_STRUCT24, PC_SAME_TYPE).text, "5 3");

    static const char whole[] = "{'descr': [('number', '<u8'), ('rest', '<u4', (1,))], 'shape': (2,)}";
    uint32_t pieces[] = {0, 0, 0, 2, 0, 0xfe94f82e};
    write_bytes("a.bin", pieces, sizeof pieces);
    write_npy(whole, pieces, sizeof pieces);
    EXPECT_TEXT(read_as("a.bin", PC_STRUCT12, PC_SAME_TYPE).text, "0 2");
    EXPECT_TEXT(read_as("a.npy", PC_STRUCT12, PC_SAME_TYPE).text, "0 2");
    EXPECT_CONTAINS(read_as("a.npy", PC_U64, PC_SAME_WIDTH).text, "it holds struct12 items");
    EXPECT_CONTAINS(read_as("a.npy", PC_I64, PC_ANY_INTEGER).text, "it holds struct12 items");

    pieces[5] ^= 0x100;
    write_bytes("a.bin", pieces, sizeof pieces);
    write_npy(whole, pieces, sizeof pieces);
    EXPECT_CONTAINS(read_as("a.bin", PC_STRUCT12, PC_SAME_TYPE).text, "item 1 is no T: its byte 9 ");
    EXPECT_CONTAINS(read_as("a.npy", PC_STRUCT12, PC_SAME_TYPE).text, "item 1 is no T: its byte 9 ");
}
