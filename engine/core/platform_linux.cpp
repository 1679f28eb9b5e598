#ifndef _WIN32

#include "engine/core/cgroup.h"
#include "engine/core/platform.h"
#include "engine/core/platform_io.h"
#include "engine/core/shell.h"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <malloc.h>
#include <memory>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

namespace cohortex {

double memoryBytes() {
    static const double bytes = std::min(cgroupMemoryLimit(), static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                                                                  static_cast<double>(sysconf(_SC_PAGESIZE)));
    return bytes;
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void keepFreedMemory() {
    constexpr int kLargestKeptBlock = 32 << 20;  // The most that glibc allows.
    mallopt(M_MMAP_THRESHOLD, kLargestKeptBlock);
    mallopt(M_TRIM_THRESHOLD, 2 * kLargestKeptBlock);
    mallopt(M_TOP_PAD, kLargestKeptBlock / 2);
}

void fetchPages(std::span<float> block) {
    static const auto kPage = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block.data()) % kPage;
    // A kernel that refuses leaves the pages to be faulted in.
    madvise(reinterpret_cast<char*>(block.data()) - offset, block.size_bytes() + offset, MADV_POPULATE_WRITE);
}

Shell localShell() {
    return Shell::Posix;
}

void prepareConsole() {}

void alertWithoutConsole(std::string_view /*text*/) {}

bool isHeldOpen(const std::filesystem::path& /*file*/) {
    return false;
}

bool supportsLocks(const std::filesystem::path& file) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "re"), std::fclose);
    return !stream || flock(fileno(stream.get()), LOCK_SH | LOCK_NB) == 0 || errno == EWOULDBLOCK;
}

}  // namespace cohortex

#endif
