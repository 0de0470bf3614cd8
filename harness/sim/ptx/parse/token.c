#include "sim/ptx/parse/token.h"

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_in_name(char letter) {
    return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || is_digit(letter) || letter == '_' ||
           letter == '$';
}

/* Returns `at` if no comment starts there. */
static const char *past_comment(const char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return strchrnul(at, '\n');
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end != NULL ? end + 2 : at + strlen(at);
    }
    return at;
}

static const char *past_space(const char *at) {
    for (const char *before = NULL; at != before;) {
        before = at;
        while (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
            at++;
        }
        at = past_comment(at);
    }
    return at;
}

static const char *past_string(const char *at) {
    for (at++; *at != '"' && *at != '\n' && *at != '\0'; at++) {
        at += at[0] == '\\' && at[1] != '\0';
    }
    return at + (*at == '"');
}

/* A modifier may have parts, as in .shared::cta. */
static const char *past_name(const char *at, bool dotted) {
    for (at++;; at += 2) {
        while (is_in_name(*at)) {
            at++;
        }
        if (!dotted || at[0] != ':' || at[1] != ':') {
            return at;
        }
    }
}

static const char *past_number(const char *start) {
    const char *at = start + strspn(start, "0123456789.");
    if ((*at | 0x20) == 'e' && (at[1] == '-' || at[1] == '+')) {
        at += 2;
    }
    while (is_in_name(*at)) {
        at++;
    }
    return at;
}

static pc_ptx_token token_at(const char *text) {
    const char *start = past_space(text);
    const char *end = start + 1;
    pc_ptx_token_kind kind = PC_PTX_MARK;
    if (*start == '\0') {
        kind = PC_PTX_END;
        end = start;
    } else if (is_digit(*start)) {
        kind = PC_PTX_NUMBER;
        end = past_number(start);
    } else if (*start == '"') {
        kind = PC_PTX_STRING;
        end = past_string(start);
    } else if (is_in_name(*start) || ((*start == '%' || *start == '.') && is_in_name(start[1]))) {
        kind = *start == '.' ? PC_PTX_DOTTED : PC_PTX_NAME;
        end = past_name(start, *start == '.');
    } else if ((*start == '<' || *start == '>') && start[1] == *start) {
        end++;
    }
    return (pc_ptx_token){start, (uint32_t)(end - start), kind};
}

pc_ptx_reader pc_ptx_read_from(const char *text) {
    return (pc_ptx_reader){.token = token_at(text)};
}

pc_ptx_token pc_ptx_advance(pc_ptx_reader *reader) {
    const pc_ptx_token token = reader->token;
    reader->token = token_at(token.text + token.length);
    return token;
}

pc_ptx_token pc_ptx_expect_kind(pc_ptx_reader *reader, pc_ptx_token_kind kind) {
    if (reader->token.kind != kind) {
        reader->failed = true;
        return pc_ptx_name("");
    }
    return pc_ptx_advance(reader);
}

void pc_ptx_expect(pc_ptx_reader *reader, const char *text) {
    if (!pc_ptx_accept(reader, text)) {
        reader->failed = true;
    }
}

void pc_ptx_skip_braces(pc_ptx_reader *reader) {
    const char *at = reader->token.text + 1;
    size_t depth = 1;
    while (depth > 0) {
        at += strcspn(at, "{}/\"");
        if (*at == '\0') {
            reader->failed = true;
            break;
        }
        depth += *at == '{';
        depth -= *at == '}';
        const char *past = *at == '"' ? past_string(at) : past_comment(at);
        at = past == at ? at + 1 : past;
    }
    reader->token = token_at(at);
}

void pc_ptx_skip_statement(pc_ptx_reader *reader) {
    while (reader->token.kind != PC_PTX_END && !pc_ptx_accept(reader, ";")) {
        pc_ptx_advance(reader);
    }
}

pc_sim_text pc_ptx_statement_text(const char *statement) {
    pc_sim_text made = {{0}};
    size_t length = 0;
    for (const char *at = statement; *at != '\0' && *at != ';' && length < sizeof made.text / 2; at++) {
        if (*at > ' ' && *at <= '~') {
            made.text[length++] = *at;
        } else if (length > 0 && made.text[length - 1] != ' ') {
            made.text[length++] = ' ';
        }
    }
    return made;
}

int pc_ptx_compare_tokens(pc_ptx_token a, pc_ptx_token b) {
    if (a.length != b.length) {
        return a.length < b.length ? -1 : 1;
    }
    return memcmp(a.text, b.text, a.length);
}
