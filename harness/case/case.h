/* Cases and their names. A case is an op with a value for each of its parameters, and its name, such as
 * sort:key=i16,n=4097, fixes its input to the bit. This folder knows the form of a name. Each op supplies its
 * words, as a grammar. */
#ifndef PC_CASE_CASE_H
#define PC_CASE_CASE_H

#include "base/error.h"
#include "case/choice.h"

#include <stddef.h>

enum {
    PC_MOST_OWN_PARAMETERS = 8,
    PC_MOST_LENGTHS = 64,
    PC_PATH_BYTES = 640, /* as printed */
    PC_NAME_BYTES = 1024
};

typedef struct pc_value {
    const pc_choice *choice;
    uint32_t code;    /* the choice's */
    uint32_t upper;   /* a window's upper end */
    pc_number number; /* a number, a name's suffix, a window's lower end, or how many lengths there are */
} pc_value;

typedef struct pc_grammar pc_grammar;

/* A parameter that the op does not have is all zeros. */
typedef struct pc_case {
    const pc_grammar *grammar;
    pc_value key, val, type;                               /* the types of its arrays */
    pc_value n, input, keybits, segments, flags, seed;     /* how its inputs are made */
    pc_value count, shift, scratch_shift, inplace, launch; /* how a subject is called */
    pc_value values, lowest, below;       /* what its values are, and the range of its keys */
    pc_value calls, refuse;               /* the length of a sequence, and the allocation that fails */
    pc_value through;                     /* whether a library gets pointers to the inputs, or iterators */
    pc_value own[PC_MOST_OWN_PARAMETERS]; /* the op numbers these itself */
    uint32_t lengths[PC_MOST_LENGTHS];
    char path[PC_PATH_BYTES]; /* of input=@FILE, as the system takes it */
} pc_case;

static inline bool pc_has_file(const pc_case *self) {
    return self->input.choice != NULL && self->input.choice->form == PC_PATH;
}

typedef struct pc_parameter {
    const char *name;
    size_t offset;            /* of its value in pc_case */
    const pc_choice *choices; /* the first is the default */
    bool required;
    bool adaptable;  /* it says how the subject is called, so a stand-in may differ in it */
    bool takes_file; /* besides its choices, it may be @FILE */

    /* The values that `shrink` tries, from the simplest on, up to a NULL. Without them it tries the default.
     */
    const char *const *simplest;

    /* Sets a required parameter from the case's file, where it was left out. NULL if it cannot be. */
    bool (*take_from_file)(pc_case *self, pc_error *error);
} pc_parameter;

struct pc_grammar {
    const char *op;
    const pc_parameter *const *parameters; /* in printed order; ends with NULL */

    /* Refuses values that do not go together, and gives each meaning one spelling. `error` may be NULL. */
    bool (*settle)(pc_case *self, pc_error *error);
};

typedef struct pc_name {
    char text[PC_NAME_BYTES];
} pc_name;

/* `grammars` ends with NULL, here and wherever else it is passed. */
bool pc_find_grammar(const pc_grammar *const *grammars, const char *op, const pc_grammar **found,
                     pc_error *error);
bool pc_find_parameter(const pc_grammar *grammar, const char *name, const pc_parameter **found,
                       pc_error *error);

/* Every parameter at its default. */
void pc_case_init(pc_case *self, const pc_grammar *grammar);

pc_value pc_case_get(const pc_case *self, const pc_parameter *parameter);
void pc_case_put(pc_case *self, const pc_parameter *parameter, pc_value value);

static inline pc_value pc_value_of(const pc_choice *choice) {
    return (pc_value){.choice = choice, .code = choice->code, .number = choice->preset};
}

/* How many of the parameter's first choices `every` stands for in a suite. Stand-ins are drawn from the same
 * ones. See `by_name_only` in choice.h. */
size_t pc_every_count(const pc_parameter *parameter);

/* Sets one parameter from its text. The case is not settled. */
bool pc_case_set(pc_case *self, const pc_parameter *parameter, const char *text, pc_error *error);

/* Makes the input a file. */
bool pc_case_set_file(pc_case *self, const char *path, pc_error *error);

/* Takes the case's file, if it has one with a relative path, to be named from the folder of `neighbour`. */
bool pc_case_anchor(pc_case *self, const char *neighbour, pc_error *error);

/* A file is opened only to find an n that the name leaves out, which a printed name never does. The second is
 * for a name that stands in the file `neighbour`; with NULL for that, it opens no file at all. */
bool pc_case_parse(const pc_grammar *const *grammars, const char *name, pc_case *self, pc_error *error);
bool pc_case_parse_in(const pc_grammar *const *grammars, const char *name, const char *neighbour,
                      pc_case *self, pc_error *error);

/* The printed form of a settled case. */
void pc_case_print(const pc_case *self, pc_name *name);

/* Appends one parameter's value, even if it is the default. */
void pc_append_value(const pc_case *self, const pc_parameter *parameter, pc_name *name);

#endif
