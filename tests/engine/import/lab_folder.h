#pragma once

#include "engine/core/ambiguity.h"
#include "engine/import/import_cohort.h"
#include "engine/io/array_file.h"

#include <QTemporaryDir>
#include <QTest>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace cohortex::test {

using Words = std::vector<std::string>;

/// How a block of numbers is written as text.
struct TextStyle {
    std::string separator = ",";
    Words header;
    Words rowNames;
    std::string lineEnd = "\n";
};

std::string gridText(const Eigen::MatrixXd& values, const TextStyle& style = {});
NamedArray arrayOf(const std::string& name, const Eigen::MatrixXd& values);
std::string replacedText(const std::string& text, const std::string& from, const std::string& to);

/// Each sheet has a name, and its cells as comma-separated text.
void writeWorkbook(const std::filesystem::path& path, const std::vector<std::pair<std::string, std::string>>& sheets);

/// The question that `action` raises. Throws if it raises none.
Ambiguity questionOf(const std::function<void()>& action);
Words answersTo(const Ambiguity& question);

/// A temporary folder, and a small made-up cohort to write into it in any form.
class LabFolder {
public:
    static constexpr int kSubjects = 8;
    static constexpr int kRegions = 7;

    /// "s01", and so on. Even subjects are in the group "ASD", odd ones in "TD".
    static std::string id(int subject);
    static std::string group(int subject);
    static Words regionNames();

    /// Each subject has another length, unless one is given.
    static Eigen::MatrixXd series(int subject, int timePoints = 0, int regions = kRegions);
    static Eigen::MatrixXd correlations(int subject);
    static Eigen::MatrixXd fisherZ(int subject);
    static NamedArray stack(const std::string& name, bool subjectsFirst,
                            const std::function<Eigen::MatrixXd(int)>& matrix = correlations);

    /// With the columns id, group, age and site.
    static std::string tableText();

    /// Makes the folders on the way.
    std::filesystem::path at(const std::string& name) const;
    void write(const std::string& name, const std::string& contents) const;
    void writeTable() const { write("participants.csv", tableText()); }

    /// A file for each subject, with its ID in place of "{}" in the name.
    void writeEach(const std::string& name, const std::function<std::string(int)>& contents) const;

    /// A file for each subject with their correlations, or with those of somebody else.
    void writeOwn(const std::string& name) const;
    void writeOthers(const std::string& name) const;

    /// The table, and each subject's correlations as scans/ID.csv.
    void writeMatrices(const TextStyle& style = {}) const;

    /// Imports the folder with these words of the command line. One that begins with "./" names a file in it.
    Cohort open(const Words& words = {}) const;
    Recipe options(const Words& words = {}) const;

private:
    QTemporaryDir folder_;
};

/// The largest difference of the cohort's matrices from the made-up correlations; infinite if the shapes or groups
/// differ.
double errorOf(const Cohort& cohort);

/// How many sets of scans no split may part.
int unitCount(const Cohort& cohort);

/// The notes and the exclusions, a line each.
QString accountOf(const Cohort& cohort);

}  // namespace cohortex::test

#define VERIFY_IS_LAB_COHORT(cohort) QCOMPARE_LT(cohortex::test::errorOf(cohort), 1e-5)

#define VERIFY_STATED(cohort, words)                                                                                   \
    do {                                                                                                               \
        const QString account = cohortex::test::accountOf(cohort);                                                     \
        QVERIFY2(account.contains(words), qPrintable(account));                                                        \
    } while (false)
