/* Starts a program that was linked against glibc 2.34 or later on an older one, which expects the program to
 * run its own constructors. */
#include <features.h>

typedef void constructor(int count, char **arguments, char **environment);
typedef int start(int (*main)(int count, char **arguments, char **environment), int count, char **arguments,
                  constructor *construct, void (*destroy)(void), void (*destroy_libraries)(void),
                  void *stack);

#if __GLIBC_PREREQ(2, 34)
extern constructor *const constructors_begin[] __asm__("__init_array_start");
extern constructor *const constructors_end[] __asm__("__init_array_end");

__attribute__((visibility("default"))) start pc_older_start;
#if defined(__aarch64__)
__asm__(".symver pc_older_start, __libc_start_main@GLIBC_2.17");
#else
__asm__(".symver pc_older_start, __libc_start_main@GLIBC_2.2.5");
#endif

static void run_constructors(int count, char **arguments, char **environment) {
    for (constructor *const *next = constructors_begin; next != constructors_end; next++) {
        (*next)(count, arguments, environment);
    }
}

__attribute__((visibility("hidden"))) start pc_start __asm__("__libc_start_main");

int pc_start(int (*main)(int count, char **arguments, char **environment), int count, char **arguments,
             constructor *construct, void (*destroy)(void), void (*destroy_libraries)(void), void *stack) {
    (void)construct;
    return pc_older_start(main, count, arguments, run_constructors, destroy, destroy_libraries, stack);
}
#endif
