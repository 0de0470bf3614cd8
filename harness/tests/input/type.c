#include "input/type.h"
#include "tests/support.h"

Test(type, the_table_agrees_with_the_public_header) {
    pc_type count = 0;
    for (const pc_choice *choice = pc_key_choices; choice->name != NULL; choice++) {
        const pc_encoding encoding = pc_encoding_of(choice->code);
        cr_expect(encoding.width == (pc_is_struct(choice->code) ? 64 : 8 * pc_type_bytes(choice->code)), "%s",
                  choice->name);
        cr_expect(encoding.is_signed == pc_type_is_signed(choice->code), "%s", choice->name);
        cr_expect((encoding.exponent_width != 0) == pc_type_is_float(choice->code), "%s", choice->name);
        count++;
    }
    cr_expect(pc_type_bytes(count + 1) == 0, "a public type has no row");
}
