// Gives both run-length algorithms scratch of the size that they ask for at an odd address, as CUB allows,
// and NonTrivialRuns no keys at all. nvcc -arch=native cub-run-length-scratch.cu && ./a.out    It exits with
// 1 while either fault is there.
#include <cub/device/device_run_length_encode.cuh>
#include <cub/version.cuh>

#include <algorithm>
#include <cstdint>
#include <cstdio>

int main() {
    constexpr char untouched = 0x5a;
    char copy[8192];
    char *scratch = nullptr;
    int64_t *words = nullptr;
    if (cudaMalloc(&scratch, sizeof copy) != cudaSuccess || cudaMalloc(&words, 64) != cudaSuccess) {
        return 2;
    }
    long strays[2] = {};
    for (const bool nontrivial : {false, true}) {
        cudaMemset(scratch, untouched, sizeof copy);
        cudaMemset(words, 1, 64);
        size_t bytes = 0;
        for (char *const place : {static_cast<char *>(nullptr), scratch + 1}) {
            nontrivial ? cub::DeviceRunLengthEncode::NonTrivialRuns(place, bytes, words, words + 2, words + 4,
                                                                    words + 6, int64_t{2})
                       : cub::DeviceRunLengthEncode::Encode(place, bytes, words, words + 2, words + 4,
                                                            words + 6, int64_t{2});
        }
        cudaMemcpy(copy, scratch, sizeof copy, cudaMemcpyDeviceToHost);
        strays[nontrivial] =
            std::count_if(copy + 1 + bytes, copy + sizeof copy, [](char byte) { return byte != untouched; });
    }
    size_t bytes = sizeof copy;
    int64_t count = -1;
    cub::DeviceRunLengthEncode::NonTrivialRuns(scratch, bytes, words, words + 2, words + 4, words + 7,
                                               int64_t{0});
    const cudaError_t status = cudaMemcpy(&count, words + 7, sizeof count, cudaMemcpyDeviceToHost);
    printf("CUB %d, %s: past the scratch Encode changed %ld bytes and NonTrivialRuns %ld; no keys have %ld "
           "runs\n",
           CUB_VERSION, cudaGetErrorName(status), strays[0], strays[1], count);
    return strays[0] == 0 && strays[1] == 0 && count == 0 ? 0 : 1;
}
