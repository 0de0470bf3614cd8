/* The translator's text. kernels/ordinary_launch.cu runs what it writes. */
#include "sim/source/rewrite.h"

#include <criterion/criterion.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LAUNCH "(::pc_sim::launch("
#define SHIFT " ::pc_sim::shift() "

static void expect(const char *source, const char *expected) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    pc_rewrite(source, stream);
    cr_assert_eq(fclose(stream), 0);
    cr_expect_str_eq(text, expected);
    free(text);
}

Test(rewrite, finds_where_a_kernels_name_starts) {
    expect("f(); k<<<1,2>>>(a);", "f(); " LAUNCH "1,2), k(a));");
    expect("return ::n::k<A<B>,1<<2,(x>y),p<=q><<<g,b>>>();",
           "return " LAUNCH "g,b), ::n::k<A<B>,1<<2,(x>y),p<=q>());");
    expect("if(x)(*p)<<<g,b>>>();", "if(x)" LAUNCH "g,b), (*p)());");
    expect("if(x)::k<<<g,b>>>();", "if(x)" LAUNCH "g,b), ::k());");
    expect("if(x)s->get(1).table[i]<<<g,b>>>();", "if(x)" LAUNCH "g,b), s->get(1).table[i]());");
    expect("T::template k<U><<<g,b>>>();", " " LAUNCH "g,b), T::template k<U>());");
}

Test(rewrite, finds_where_a_configuration_ends) {
    expect("k<< <n>>1,v<w<x>>>>>(a)", LAUNCH " n>>1,v<w<x>>), k(a))");
    expect("k<<<f(a<b<c<d>>>(e)),b>> >(a)", LAUNCH "f(a<b<c<d>>>(e)),b), k (a))");
}

Test(rewrite, keeps_every_line_in_its_place) {
    expect("k<\n1>\n<<<g,\n# 7 \"a.cu\"\nb>>>(\nx)", "\n\n" LAUNCH "g,\n# 7 \"a.cu\"\nb), k< 1> (\nx))");
    expect("asm volatile(\"bar.sync 0;\"\n::: \"memory\");", "::pc_sim::inline_assembly() \n ;");
}

Test(rewrite, starts_only_kernels_that_have_a_body) {
    expect("__global__ void k(S s = {});", " void k(S s = {});");
    expect("__global__ void k(){}", " void k(){ ::pc_sim::start([=]() mutable -> void {}); }");
}

Test(rewrite, guards_only_the_shifts_of_device_code) {
    expect("__device__ f(){a>>b;c<<32-d;} g(){a>>b;}",
           " f(){a>>" SHIFT ">>b;c<<" SHIFT "<<32-d;} g(){a>>b;}");
    expect("__device__ f(){a>>=b;s.c[i]<<=d;}", " f(){a>>=" SHIFT "= b;s.c[i]<<=" SHIFT "= d;}");
    expect("__device__ f(){A<B<C(x)>>y;s.a>>=b;(p->a)<<=b;a>>=1;a<<3;(o<<...<<p);operator<<(a);}",
           " f(){A<B<C(x)>>y;s.a>>=b;(p->a)<<=b;a>>=1;a<<3;(o<<...<<p);operator<<(a);}");
}

Test(rewrite, keeps_the_type_of_a_kernel_that_the_runtime_is_given) {
    expect("cudaLaunchKernel((void*)k,(void*)a);", "cudaLaunchKernel(k,(void*)a);");
    expect("hipFuncSetAttribute(reinterpret_cast<void*>(k),a);", "hipFuncSetAttribute((k),a);");
    expect("cudaLaunchKernel((void(*)(int))k);other((void*)k);",
           "cudaLaunchKernel((void(*)(int))k);other((void*)k);");
}

Test(rewrite, leaves_the_shifts_of_hip_alone) {
    expect("pc_sim_plain_shifts __device__ f(){a>>b;}", "pc_sim_plain_shifts  f(){a>>b;}");
}

Test(rewrite, renames_a_host_function_that_has_a_twin) {
    expect("__host__ int f(int a); __device__ int f(int a);", " int pc_sim_host_f(int a);  int f(int a);");
    expect("__device__ int f(); __host__ int f();", " int f();  int pc_sim_host_f();");
    expect("__host__ int f(int a); __device__ int f(long a);", " int f(int a);  int f(long a);");
    expect("__host__ __device__ int f(); __device__ int f();", "  int f();  int f();");
}

Test(rewrite, takes_only_the_plain_accesses_and_waits_of_amds_assembly) {
    expect("asm(\"flat_load_sbyte %0, %1 \"\"glc\\ns_waitcnt vmcnt(0)\":\"=v\"(x):\"v\"(p):\"memory\");",
           "::pc_sim::assembly_load<signed char>((x),(p));");
    expect("asm(\"global_store_b64 %0, %1, off\"::\"v\"(p),\"v\"(x));",
           "::pc_sim::assembly_store<unsigned long long>((p),(x));");
    expect("asm(\"s_waitcnt lgkmcnt(0)\");", "__builtin_amdgcn_s_waitcnt(0);");
    expect("asm(\"flat_load_dword %0, %1 offset:4\":\"=v\"(x):\"v\"(p));", "::pc_sim::inline_assembly();");
    expect("asm(\"s_waitcnt 0; s_barrier\");", "::pc_sim::inline_assembly();");
}

Test(rewrite, leaves_all_else_alone) {
    static const char *const sources[] = {
        "",
        "\"k<<<1,1>>>(\\\"\" '\"' 1'000 u8R\"x()\"k<<<1,1>>>())x\"",
        "friend S operator<< <T>(S, T); a<b<c<d>>>(e);",
        "int f() __asm__(\"\" \"name\"); asm volatile(\"\" ::: \"memory\"); asm(\"pause\");",
        "k<<<1,1; k<<<(",
        "R\"x( \"",
    };
    for (size_t index = 0; index < sizeof sources / sizeof *sources; index++) {
        expect(sources[index], sources[index]);
    }
}

static int run_translator(const char *step, const char *path) {
    const char *const arguments[] = {TRANSLATOR, step, "-fpreprocessed", path, NULL};
    pid_t process = 0;
    int status = 0;
    cr_assert_eq(posix_spawn(&process, TRANSLATOR, NULL, NULL, (char *const *)arguments, environ), 0);
    cr_assert_eq(waitpid(process, &status, 0), process);
    return WEXITSTATUS(status);
}

Test(rewrite, rewrites_the_compilers_input_and_passes_on_its_failure) {
    char path[] = "/tmp/primcheck-rewrite-XXXXXX";
    char text[32] = "";
    const int file = mkstemp(path);
    cr_assert_gt(dprintf(file, "__device__ int x;"), 0);
    cr_expect_eq(run_translator("true", path), 0);
    cr_assert_gt(pread(file, text, sizeof text - 1, 0), 0);
    cr_expect_str_eq(text, " int x;");
    cr_expect_eq(run_translator("false", path), 1);
    close(file);
    unlink(path);
    cr_expect_eq(run_translator("true", path), 1);
}
