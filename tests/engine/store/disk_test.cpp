#include "engine/cohort/demo.h"
#include "engine/core/platform.h"
#include "engine/io/matrix_export.h"
#include "engine/store/output.h"
#include "engine/store/project/project.h"
#include "tests/support/failure.h"
#include "tests/support/folder_contents.h"
#include "tests/support/full_disk.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <thread>

namespace cohortex::test {
namespace {

/// From now on flock() and fcntl(F_SETLK) fail with `cause`, as on a network drive that has no locks.
bool refuseLocksOnThisThread(int cause) {
    std::array<sock_filter, 7> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_flock, 3, 0),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fcntl, 0, 3),
                                      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[1])),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, F_SETLK, 0, 1),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | static_cast<unsigned>(cause)),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog filter{steps.size(), steps.data()};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace

class DiskTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> scratch_;
    std::filesystem::path folder_;

private slots:
    void init() {
        scratch_ = std::make_unique<QTemporaryDir>();
        folder_ = utf8Path(scratch_->path().toStdString());
    }

    void aFullDiskIsNamed() {
        writeFile(folder_ / "table.csv", "old");
        for (const std::size_t size : {2000, 200'000}) {
            QString failure;
            {
                const FullDisk full(1000);
                failure = failureOf([&] { writeFile(folder_ / "table.csv", std::string(size, 'x')); });
            }
            QVERIFY2(failure.contains(qt_error_string(EFBIG)), qPrintable(failure));
            QVERIFY(folderContents(folder_) == NamedFiles({{"table.csv", "old"}}));
        }
    }

    void aFileSystemWithoutLocksIsNamed() {
        const std::filesystem::path path = folder_ / "study.cohortex";
        Project().saveAs(path);
        // As a crash leaves it.
        writeFile(folder_ / ".cohortex-writing", "");
        for (const int cause : {ENOLCK, ENOSYS, EOPNOTSUPP}) {
            QStringList failures;
            std::jthread([&] {
                if (refuseLocksOnThisThread(cause)) {
                    failures = {failureOf([&] { Project(path, Project::Access::Write).load({}); }),
                                failureOf([&] { Project().saveAs(folder_ / "new.cohortex"); }),
                                failureOf([&] { const FolderClaim claim(folder_); })};
                }
            }).join();
            if (failures.isEmpty()) {
                QSKIP("This system has no seccomp");
            }
            for (const QString& failure : failures) {
                QVERIFY2(failure.contains("does not support locks"), qPrintable(failure));
            }
        }
    }

    void replacedFilesKeepTheirPermissions() {
        using std::filesystem::perms;
        const Cohort cohort = demoCohort({.subjects = 8, .regions = 8});
        const auto write = [&] {
            OutputFolder(folder_, {}, true, {}).finish({{"subjects.csv", "id"}});
            exportMatrices(cohort, folder_, true, {});
        };
        write();
        for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
            std::filesystem::permissions(entry, perms::owner_read | perms::owner_write);
        }
        write();
        QCOMPARE(folderContents(folder_).size(), 11);
        for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
            QCOMPARE(entry.status().permissions(), perms::owner_read | perms::owner_write);
        }
    }

    void anExportHidesNothingAndClearsUpAfterAKilledOne() {
        makeFolder(folder_ / "cohortex-unfinished-export");
        writeFile(folder_ / "cohortex-unfinished-export" / "somebody.csv", "1");
        std::atomic<bool> hidden = false;
        const Job job{{}, [&](const Progress&) {
                          if (std::filesystem::directory_iterator(folder_)->path().filename() !=
                              "cohortex-unfinished-export") {
                              hidden = true;
                          }
                      }};
        exportMatrices(demoCohort({.subjects = 8, .regions = 8}), folder_, false, job);
        QVERIFY(!hidden);
        QCOMPARE(folderContents(folder_).size(), 9);
    }
};

COHORTEX_TEST(DiskTest)

}  // namespace cohortex::test

#include "disk_test.moc"
