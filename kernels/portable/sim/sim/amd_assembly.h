// What the translator makes of the loads and stores in AMD's assembly. Kernels write them by hand to get past
// a cache, so they count as volatile. `Word` is what the instruction moves.
#pragma once

#include "language.h"

namespace pc_sim {

template <class Word, class Register>
PC_SIM_INLINE void assembly_load(Register &result, const volatile void *address) {
    // A load of less than a register extends its value.
    using extended = std::conditional_t<(sizeof(Word) < 4), decltype(+Word()), Word>;
    const extended word = *static_cast<const volatile Word *>(address);
    __builtin_memcpy(static_cast<void *>(&result), &word,
                     sizeof word < sizeof result ? sizeof word : sizeof result);
}

template <class Word, class Register>
PC_SIM_INLINE void assembly_store(const volatile void *address, Register value) {
    static_assert(sizeof(Word) <= sizeof(Register), "the store is wider than its operand");
    Word word;
    __builtin_memcpy(&word, &value, sizeof word);
    *static_cast<volatile Word *>(const_cast<volatile void *>(address)) = word;
}

} // namespace pc_sim
