#include "engine/core/cgroup.h"
#include "engine/core/platform.h"
#include "tests/support/test_registry.h"

#include <QTemporaryDir>
#include <cmath>
#include <fstream>
#include <map>

namespace cohortex::test {

class CgroupTest : public QObject {
    Q_OBJECT

    static double limitWith(const std::map<std::string, std::string>& files) {
        const QTemporaryDir folder;
        const std::filesystem::path root = utf8Path(folder.path().toStdString());
        for (const auto& [name, text] : files) {
            std::filesystem::create_directories((root / utf8Path(name)).parent_path());
            std::ofstream(root / utf8Path(name)) << text << '\n';
        }
        return cgroupMemoryLimit(root);
    }

private slots:
    void theLeastOfTheParentsHoldsInVersion2() {
        QCOMPARE(limitWith({{"proc/self/cgroup", "0::/slurm/job_7/step_0"},
                            {"sys/fs/cgroup/slurm/memory.max", "9000"},
                            {"sys/fs/cgroup/slurm/job_7/memory.max", "4000"},
                            {"sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max"},
                            {"sys/fs/cgroup/slurm/job_8/memory.max", "1000"}}),
                 4000.0);
    }

    void version1HasItsOwnTree() {
        QCOMPARE(limitWith({{"proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/job_7/step_0\n0::/"},
                            {"sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1000"},
                            {"sys/fs/cgroup/memory/job_7/memory.limit_in_bytes", "4000"},
                            {"sys/fs/cgroup/memory/job_7/step_0/memory.limit_in_bytes", "9223372036854771712"}}),
                 4000.0);
    }

    void aContainerSeesItsGroupAsTheTop() {
        QCOMPARE(limitWith({{"proc/self/cgroup", "4:memory:/docker/abc"},
                            {"sys/fs/cgroup/memory/memory.limit_in_bytes", "4000"}}),
                 4000.0);
    }

    void withoutGroupsThereIsNoLimit() { QVERIFY(std::isinf(limitWith({}))); }

    void theUsableMemoryHeedsIt() { QVERIFY(memoryBytes() > 0 && memoryBytes() <= cgroupMemoryLimit()); }
};

COHORTEX_TEST(CgroupTest)

}  // namespace cohortex::test

#include "cgroup_test.moc"
