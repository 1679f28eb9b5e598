#ifdef _WIN32

#include "engine/core/platform.h"
#include "engine/core/platform_io.h"
#include "engine/core/shell.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cwchar>
#include <dirent.h>
#include <fcntl.h>
#include <io.h>
#include <memory>
#include <new>
#include <windows.h>
// It needs the types of windows.h.
#include <bcrypt.h>

/// MinGW frees a thread's thread_local objects before it runs their destructors, which crashes Qt. This takes the place
/// of the function that registers those destructors, so what such an object owns is leaked when its thread ends.
extern "C" int __cxa_thread_atexit(void (* /*destructor*/)(void*), void* /*object*/, void* /*library*/) noexcept {
    return 0;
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

// Windows' heap has no such settings, and Windows no call that commits fresh pages to memory.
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

std::array<unsigned char, 32> sha256OfBlocks(const std::function<std::string_view()>& next) {
    static const BCRYPT_ALG_HANDLE algorithm = [] {
        BCRYPT_ALG_HANDLE opened = nullptr;
        BCryptOpenAlgorithmProvider(&opened, BCRYPT_SHA256_ALGORITHM, nullptr, 0);
        return opened;
    }();
    BCRYPT_HASH_HANDLE hash = nullptr;
    if (!BCRYPT_SUCCESS(BCryptCreateHash(algorithm, &hash, nullptr, 0, nullptr, 0, 0))) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<void, decltype(&BCryptDestroyHash)> owner(hash, BCryptDestroyHash);
    for (std::string_view block = next(); !block.empty(); block = block.empty() ? next() : block) {
        const auto size = static_cast<ULONG>(std::min<std::size_t>(block.size(), MAXLONG));
        BCryptHashData(hash, reinterpret_cast<PUCHAR>(const_cast<char*>(block.data())), size, 0);
        block.remove_prefix(size);
    }
    std::array<unsigned char, 32> digest{};
    BCryptFinishHash(hash, digest.data(), digest.size(), 0);
    return digest;
}

}  // namespace cohortex

#endif
