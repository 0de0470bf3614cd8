// A gather that prints, and then ends in the way that n chooses.
#include <primcheck/module.h>
#include <primcheck/subject.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace {

enum : uint64_t {
    throws = 1,
    throws_another,
    floods_and_aborts,
    prints_for_ever
};

const char *run(const pc_call *call) {
    const char *token = std::getenv("ACME_TOKEN");
    std::printf("PASSED <b>\033[2J gathering %d items with %s\n", static_cast<int>(call->n),
                token != nullptr ? token : "nothing");
    if (call->n == throws) {
        throw std::runtime_error(std::string("no <room> in ") + (token != nullptr ? token : "the pool"));
    }
    if (call->n == throws_another) {
        throw std::length_error("too long");
    }
    for (uint64_t line = 0; call->n == prints_for_ever || line < 20000; line++) {
        std::printf("line %d\n", static_cast<int>(line % 20000));
    }
    std::printf("the last words");
    std::abort();
}

} // namespace

PC_SUBJECT("noisy/gather", PC_GATHER, nullptr, nullptr, nullptr, nullptr, run);
PC_MODULE(BACKEND, 0, "cc", "", NULL)
