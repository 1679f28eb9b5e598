#pragma once

#include "engine/cohort/demo.h"
#include "engine/core/platform.h"
#include "engine/io/files.h"
#include "tests/support/program.h"

#include <QTemporaryDir>
#include <fmt/ranges.h>
#include <map>

namespace cohortex::test {

/// A folder in which to run the program, with a simulated cohort in "study": scans/ID.csv and subjects.csv.
class LabStudy {
public:
    LabStudy() {
        std::string table = "id,name,group,age,sex,site,memory\n";
        for (const Subject& subject : cohort.subjects) {
            const auto& cells = subject.attributes;
            table += fmt::format("{0},Name-of-{0},{1},{2},{3},{4},{5}\n", subject.id, cells[0], cells[2], cells[3],
                                 cells[1], cells[7]);
            writeMatrix("study/scans/" + subject.id + ".csv", subject.connectivity());
        }
        write("study/subjects.csv", table);
    }

    const Cohort cohort = demoCohort({.subjects = 24, .regions = 8});

    std::filesystem::path at(const std::string& name) const {
        return utf8Path(folder_.path().toStdString()) / utf8Path(name);
    }
    QString read(const std::string& name) const { return QString::fromStdString(readFile(at(name))); }

    void write(const std::string& name, const std::string& contents) const {
        makeFolder(at(name).parent_path());
        writeFile(at(name), contents);
    }

    void writeMatrix(const std::string& name, const Matrix& matrix) const {
        std::string text;
        for (const auto row : matrix.rowwise()) {
            text += fmt::format("{}\n", fmt::join(RowVector(row), ","));
        }
        write(name, text);
    }

    /// The words are parted at spaces.
    Finished run(const QString& line) const { return runCohortex(line.split(' '), folder_.path()); }
    std::unique_ptr<QProcess> start(const QString& line) const {
        return startCohortex(line.split(' '), folder_.path());
    }

    /// Every file, at any depth.
    std::map<std::filesystem::path, std::string> files() const {
        std::map<std::filesystem::path, std::string> contents;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(at(""))) {
            contents[entry.path()] = entry.is_regular_file() ? readFile(entry.path()) : "";
        }
        return contents;
    }

private:
    QTemporaryDir folder_;
};

}  // namespace cohortex::test
