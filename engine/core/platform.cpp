#include "engine/core/platform.h"

#include <malloc.h>
#include <unistd.h>

namespace cohortex {

double memoryBytes() {
    return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void keepFreedMemory() {
    constexpr int kLargestKeptBlock = 32 << 20;  // The most that glibc allows.
    mallopt(M_MMAP_THRESHOLD, kLargestKeptBlock);
    mallopt(M_TRIM_THRESHOLD, 2 * kLargestKeptBlock);
}

}  // namespace cohortex
