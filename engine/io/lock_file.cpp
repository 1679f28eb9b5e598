#include "engine/io/lock_file.h"

#include "engine/core/platform.h"

namespace cohortex {

std::unique_ptr<QLockFile> takeLock(const std::filesystem::path& path) {
    // Long enough for another window's glance at a project, and short enough to refuse promptly.
    constexpr int kWaitMilliseconds = 200;
    auto file = std::make_unique<QLockFile>(QString::fromStdString(utf8(path)));
    file->setStaleLockTime(0);  // Stale only once its process has gone.
    const auto isTaken = [&] {
        return !file->tryLock(kWaitMilliseconds) && file->error() == QLockFile::LockFailedError;
    };
    // A crash between making the lock file and signing it leaves one that names no process.
    const auto removeIfUnsigned = [&] {
        qint64 process = 0;
        QString name;
        return !file->getLockInfo(&process, &name, &name) && file->removeStaleLockFile();
    };
    return isTaken() && (!removeIfUnsigned() || isTaken()) ? nullptr : std::move(file);
}

}  // namespace cohortex
