#include "engine/core/platform.h"

#include <unistd.h>

#ifdef COHORTEX_MIMALLOC
#include <mimalloc.h>
#endif

namespace cohortex {

double memoryBytes() {
    return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void useHugePages() {
#ifdef COHORTEX_MIMALLOC
    mi_option_enable(mi_option_large_os_pages);
#endif
}

}  // namespace cohortex
