#include "engine/cohort/demo.h"
#include "engine/core/platform.h"
#include "engine/io/matrix_export.h"
#include "engine/store/output.h"
#include "tests/support/failure.h"
#include "tests/support/folder_contents.h"
#include "tests/support/test_registry.h"

#include <QFile>
#include <QTemporaryDir>

namespace cohortex::test {

class OutputTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> scratch_;
    std::filesystem::path folder_;

    void finishRun(const NamedFiles& files) const { OutputFolder(folder_, {}, true, {}).finish(files); }

private slots:
    void init() {
        scratch_ = std::make_unique<QTemporaryDir>();
        folder_ = utf8Path(scratch_->path().toStdString()) / utf8Path("Zürich 脳");
        makeFolder(folder_);
    }

    void checksumsAreSha256() {
        const std::string million(1'000'000, 'a');
        QCOMPARE(sha256(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
        QCOMPARE(sha256(million), "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
        writeFile(folder_ / "blocks", million + million + million);
        QCOMPARE(fileSha256(folder_ / "blocks"), sha256(million + million + million));
        VERIFY_REFUSED(fileSha256(folder_ / "absent"), "Cannot read");
    }

    void everyIdMakesItsOwnLegalName() {
        const NamedFiles nameOfId{{"sub-01", "sub-01.csv"}, {"a:*?\"<>|/\\b", "a_________b.csv"},
                                  {"CON", "_CON.csv"},      {"nul.1", "_nul.1.csv"},
                                  {"Com3 ", "_Com3 .csv"},  {"control", "control.csv"},
                                  {"Émile", "Émile.csv"},   {"émile", "émile_.csv"}};
        Cohort cohort = demoCohort({.subjects = 8, .regions = 8});
        for (auto subject = cohort.subjects.begin(); const auto& [id, name] : nameOfId) {
            (subject++)->id = id;
        }
        exportMatrices(cohort, folder_, false, {});
        const Texts names = exportNames(cohort);
        for (int index = 0; index < cohort.size(); ++index) {
            QCOMPARE(names[index], nameOfId.at(cohort.subjects[index].id));
            QVERIFY(folderContents(folder_).contains(names[index]));
        }
    }

    void aLongPathHoldsARun() {
        for (int depth = 0; depth < 6; ++depth) {
            folder_ /= utf8Path(std::string(60, 'd'));
        }
        finishRun({{"a.csv", "old"}});
        finishRun({{"b.csv", "new"}});
        QCOMPARE(folderContents(folder_).size(), 2);
        QCOMPARE(folderContents(folder_).at("b.csv"), "new");
    }

    void anInputIsKnownUnderAnotherName() {
        writeFile(folder_ / "table.csv", "id");
        writeFile(folder_ / "twin.csv", "id");
        std::filesystem::last_write_time(folder_ / "twin.csv", std::filesystem::last_write_time(folder_ / "table.csv"));
        std::filesystem::create_hard_link(folder_ / "table.csv", folder_ / "alias.csv");
        Inputs inputs;
        inputs.add(folder_ / "table.csv").guardFiles({folder_ / "twin.csv"});
        VERIFY_REFUSED(inputs.guardFiles({folder_ / "twin.csv", folder_ / "alias.csv"}), "would replace");
    }

    void anInputIsKnownInAnotherCase() {
        makeFolder(folder_ / "cg" / "scans");
        writeFile(folder_ / "cg" / "scans" / "a.csv", "1");
        Inputs inputs;
        inputs.add(folder_ / "cg").add(folder_ / "cg" / "scans" / "a.csv");
        const auto replace = [&] { inputs.guardFiles({folder_ / "CG" / "scans" / "A.CSV"}); };
        const auto addTo = [&] { inputs.guardFiles({folder_ / "CG" / "new" / "b.csv"}); };
        const auto hide = [&] { inputs.guardRunFolder(folder_ / "CG" / "Scans", {}); };
        // Only on a disk that ignores case are these the cohort's.
        const bool same = std::filesystem::exists(folder_ / "CG");
        QCOMPARE(failureOf(replace).contains("would replace"), same);
        QCOMPARE(failureOf(addTo).contains("would lie inside"), same);
        QCOMPARE(failureOf(hide).contains("would hide"), same);
    }

    void aResultThatCannotBeReplacedKeepsTheEarlierRunWhole() {
        finishRun({{"a.csv", "old"}, {"b.csv", "old"}});
        makeFolder(folder_ / "z.csv");
        const NamedFiles next{{"a.csv", "new"}, {"z.csv", "new"}};
        VERIFY_REFUSED(finishRun(next), "z.csv: a folder has that name");
        QCOMPARE(readFile(folder_ / "a.csv") + readFile(folder_ / "b.csv"), "oldold");

        std::filesystem::remove(folder_ / "z.csv");
        finishRun(next);
        NamedFiles found = folderContents(folder_);
        found.erase("run.json");
        QVERIFY(found == next);
    }

    void anExportThatCannotBeFinishedReplacesNothing() {
        const Cohort cohort = demoCohort({.subjects = 8, .regions = 8});
        writeFile(folder_ / utf8Path(exportNames(cohort).front()), "old");
        makeFolder(folder_ / utf8Path(exportNames(cohort).back()));
        const NamedFiles before = folderContents(folder_);
        VERIFY_REFUSED(exportMatrices(cohort, folder_, true, {}), "a folder has that name");
        QVERIFY(folderContents(folder_) == before);
    }

    void aResultThatIsOpenElsewhereIsNamed() {
#ifndef _WIN32
        QSKIP("Only Windows keeps an open file from being replaced");
#endif
        finishRun({{"a.csv", "old"}, {"b.csv", "old"}});
        QFile held(folder_ / "b.csv");
        {
            const OutputFolder begun(folder_, {}, true, {});
            QVERIFY(held.open(QIODevice::ReadOnly));
            VERIFY_REFUSED(begun.finish({{"a.csv", "new"}, {"b.csv", "new"}}), "b.csv: it is open in another program");
        }
        VERIFY_REFUSED(OutputFolder(folder_, {}, true, {}), "b.csv: it is open in another program");
        VERIFY_REFUSED(writeFile(folder_ / "b.csv", "new"), "b.csv: it is open in another program");
        QCOMPARE(readFile(folder_ / "a.csv") + readFile(folder_ / "b.csv"), "oldold");
    }
};

COHORTEX_TEST(OutputTest)

}  // namespace cohortex::test

#include "output_test.moc"
