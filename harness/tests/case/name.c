#include "ops/op.h"
#include "tests/support.h"

Test(name, has_one_printed_form) {
    static const char *const pairs[][2] = {
        {"sort:seed=3,order=desc,input=sign-alternating,n=4097,val=u32,key=i16",
         "sort:key=i16,val=u32,n=4097,input=sign-alternating,order=desc,seed=3"},
        {"sort:key=u32,val=none,n=0,input=random,order=asc,bits=0-32,seed=0,count=i64,shift=0,launch=plain",
         "sort:n=0"},
        {" Sort : N = 2^31-1 , KEY=U8, ", "sort:key=u8,n=2147483647"},
        {"sort:n=2^32+1000,seed=0xffffffffffffffff", "sort:n=4294968296,seed=18446744073709551615"},
        {"sort:n=10,bits=0-0", "sort:n=10,bits=0-0"},
        {"segsort:segments=rows-2^13,n=2^28,val=index32",
         "segsort:val=index32,n=268435456,segments=rows-8192"},
        {"segsort:n=9,segments=3+0+0x5", "segsort:n=9,segments=3+0+5"},
        {"scan:n=1,type=i8,out=i8,init=-128", "scan:type=i8,n=1,init=-128"},
        {"scan:n=1,init=0,kind=exclusive", "scan:n=1,kind=exclusive,init=0"},
        {"partition:n=1,ways=3,keep=every-4,scratch-shift=1",
         "partition:n=1,keep=every-4,ways=3,scratch-shift=1"},
        {"sort:n=4,keybits=11,input=nas-is", "sort:n=4,input=nas-is,keybits=11"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        for (size_t side = 0; side < 2; side++) {
            const pc_case parsed = parse_case(pairs[i][side]);
            pc_name name;
            pc_case_print(&parsed, &name);
            EXPECT_TEXT(name.text, pairs[i][1]);
        }
    }
}

Test(name, a_bad_one_is_refused_with_the_cause) {
    static const char *const pairs[][2] = {
        {"srot:n=1", "unknown op 'srot'; did you mean 'sort'?"},
        {"sort:n=1,ordr=asc", "did you mean 'order'?"},
        {"sort:n=1,input=sign", "input: unknown value 'sign'; did you mean 'sign-alternating'?"},
        {"sort:n=1,key=f33", "did you mean 'f32'?"},
        {"scan:n=1,type=u128", "type: unknown value 'u128'"},
        {"sort", "n is required"},
        {"sort:n", "expected name=value"},
        {"sort:n=1,n=2", "n is given twice"},
        {"sort:n=", "not a whole number"},
        {"sort:n=010", "not a whole number"},
        {"sort:n=100-4", "a range in a suite is 1..4"},
        {"sort:n=1e6", "not a whole number"},
        {"sort:n=4,097", "expected name=value"},
        {"sort:n=-1", "the nearest valid value is 0"},
        {"sort:n=2^64+5", "outside the range"},
        {"sort:n=2^200-2^200", "outside the range"},
        {"sort:n=1,seed=18446744073709551616", "outside the range"},
        {"sort:n=2^31,count=i32", "at most 2147483647"},
        {"sort:n=1,key=u8,bits=0-9", "within 0-8"},
        {"sort:n=1,bits=9-3", "did you mean 3-9?"},
        {"sort:n=1,bits=9", "not a window"},
        {"sort:n=1,keybits=3", "only with input=nas-is"},
        {"unique:n=1,val=index16", "unknown value 'index16'"},
        {"sort:n=65537,val=index16", "an n of at most 65536 keys"},
        {"segsort:n=1,segments=0+0", "above 0"},
        {"segsort:n=1,segments=rows-0", "outside the range"},
        {"segsort:n=65537,segments=one,val=index16", "at most 65536 keys"},
        {"scan:n=1,type=u8,init=256", "from 0 to 255"},
        {"scan:n=1,type=f32,init=65", "from -64 to 64"},
        {"scan:n=1,out=i64", "out must be wider"},
        {"scan:n=1,type=i32,with=affine", "needs an unsigned type"},
        {"scan:n=1,out=u64,inplace=yes", "cannot work in place"},
        {"gather:n=1,inplace=yes", "cannot work in place"},
        {"segreduce:type=bf16,n=257,segments=one", "up to 256 items"},
    };
    for (size_t i = 0; i < PC_COUNT(pairs); i++) {
        pc_case parsed;
        pc_error error = {""};
        cr_expect(!pc_case_parse(pc_grammars, pairs[i][0], &parsed, &error), "%s", pairs[i][0]);
        EXPECT_CONTAINS(error.text, pairs[i][0]);
        EXPECT_CONTAINS(error.text, pairs[i][1]);
    }
}

Test(name, too_many_lengths_and_too_long_a_name_are_refused) {
    char name[2000] = "segsort:n=1,segments=1";
    pc_case parsed;
    pc_error error;
    for (size_t used = strlen(name); used < 1500; used += 2) {
        memcpy(name + used, "+1", 3);
        if (used == 200) {
            cr_expect(!pc_case_parse(pc_grammars, name, &parsed, &error));
            EXPECT_CONTAINS(error.text, "at most 64 lengths");
        }
    }
    cr_expect(!pc_case_parse(pc_grammars, name, &parsed, &error));
    EXPECT_CONTAINS(error.text, "longer than 1023 bytes");
}
