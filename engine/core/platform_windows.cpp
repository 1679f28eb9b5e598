#ifdef _WIN32

#include "engine/core/platform.h"
#include "engine/core/platform_io.h"
#include "engine/core/shell.h"

#include <cerrno>
#include <cstdlib>
#include <cwchar>
#include <dirent.h>
#include <fcntl.h>
#include <io.h>
#include <memory>
#include <tbb/scalable_allocator.h>
#include <windows.h>

/// MinGW frees a thread's thread_local objects before it runs their destructors, which crashes Qt. This takes the place
/// of the function that registers those destructors, so what such an object owns is leaked when its thread ends.
extern "C" int __cxa_thread_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*library*/) noexcept {
    return 0;
}

// The system's heap gives every large block back at once, and threads wait for its lock. So the linker sends these four
// to TBB's allocator. A block that the system's own libraries made goes back to them.

extern "C" {

void __real_free(void* block);
void* __real_realloc(void* block, std::size_t size);
// What TBB's own replacement of malloc calls. It is built only for Microsoft's compiler.
void __TBB_malloc_safer_free(void* block, void (*systemFree)(void*));
std::size_t __TBB_malloc_safer_msize(void* block, std::size_t (*systemSize)(void*));
void __TBB_mallocThreadShutdownNotification();

void* __wrap_malloc(std::size_t size) {
    return scalable_malloc(size);
}

void* __wrap_calloc(std::size_t count, std::size_t size) {
    return scalable_calloc(count, size);
}

void* __wrap_realloc(void* block, std::size_t size) {
    const bool ours = block == nullptr || __TBB_malloc_safer_msize(block, nullptr) > 0;
    return ours ? scalable_realloc(block, size) : __real_realloc(block, size);
}

void __wrap_free(void* block) {
    __TBB_malloc_safer_free(block, __real_free);
}

/// Only as a DLL does TBB hear that a thread has ended, and take back its blocks. The letters put this callback last.
[[gnu::section(".CRT$XLY"), gnu::used]] const PIMAGE_TLS_CALLBACK kOnThreadEvent = [](void*, DWORD event, void*) {
    if (event == DLL_THREAD_DETACH) {
        __TBB_mallocThreadShutdownNotification();
    }
};
}

// std::filesystem lists folders through these three. MinGW's own find nothing, and report no error, in a folder whose
// path is over 260 letters long.

extern "C" _WDIR* _wopendir(const wchar_t* path) {
    auto folder = std::make_unique<_WDIR>();
    folder->dd_handle = _wfindfirst((std::filesystem::path(path) / "*").c_str(), &folder->dd_dta);
    return folder->dd_handle == -1 ? nullptr : folder.release();
}

extern "C" _wdirent* _wreaddir(_WDIR* folder) {
    // Opening has found the first entry.
    if (folder->dd_stat++ > 0 && _wfindnext(folder->dd_handle, &folder->dd_dta) != 0) {
        errno = GetLastError() == ERROR_NO_MORE_FILES ? 0 : EIO;
        return nullptr;
    }
    std::wcscpy(folder->dd_dir.d_name, folder->dd_dta.name);
    return &folder->dd_dir;
}

extern "C" int _wclosedir(_WDIR* folder) {
    const std::unique_ptr<_WDIR> owner(folder);
    return _findclose(folder->dd_handle);
}

namespace cohortex {

double memoryBytes() {
    // Asked once, since Wine answers 0 to a thread that asks while another does.
    static const double bytes = [] {
        MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
        GlobalMemoryStatusEx(&status);
        return static_cast<double>(status.ullTotalPhys);
    }();
    return bytes;
}

/// _isatty() is true of NUL too. A console heeds the codes that redraw a line only once it is asked to.
bool isTerminal(std::FILE* stream) {
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// TBB's allocator keeps it unasked, and Windows has no call that commits fresh pages to memory.
void keepFreedMemory() {}
void fetchPages(std::span<float> /*block*/) {}

Shell localShell() {
    return Shell::PowerShell;
}

void prepareConsole() {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // The console outlives the program.
    static const UINT formerCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(formerCodePage); });
}

void alertWithoutConsole(std::string_view text) {
    // The manifest makes UTF-8 the encoding of this call.
    if (GetStdHandle(STD_ERROR_HANDLE) == nullptr) {
        MessageBoxA(nullptr, std::string(text).c_str(), "Cohortex", MB_ICONERROR);
    }
}

bool isHeldOpen(const std::filesystem::path& file) {
    const HANDLE handle = CreateFileW(file.c_str(), DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                      nullptr, OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_SHARING_VIOLATION;
    }
    CloseHandle(handle);
    return false;
}

/// Here a lock is a file that is held open, which every file system can do.
bool supportsLocks(const std::filesystem::path& /*file*/) {
    return true;
}

}  // namespace cohortex

#endif
