#include "engine/core/platform.h"
#include "engine/import/files/file_names.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/preprocess/confounds.h"
#include "engine/io/files.h"

#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

std::optional<FileSet> bidsSet(const std::filesystem::path& file, bool chosen) {
    static const QRegularExpression name(
        "^sub-[^_]+_(?:[a-z]+-[^_]+_)*(?:task|seg|atlas|space|desc|stat|hemi)-[^_]+_[^_]+$|^sub-.*_acq-");
    static const QRegularExpression ofScan("(?:(?:^sub|_ses|_run|_dir)-[^_]+)+_");
    static const QRegularExpression ofAcquisition("(?<=[_*])acq-[^_]+_");
    static const QRegularExpression ofForm(
        R"(\*|(?:stat|measure|den|res)-[^_]+_|(?:relmat|conmat|boldmap|timeseries)\..*)");
    static const QRegularExpression stars(R"(\*+)");
    QString glob = QString::fromStdString(fileName(file));
    if (!glob.contains(name)) {
        return std::nullopt;
    }
    // The runs of one task are one set, also where some subjects have no run or session in their names.
    glob.replace(ofScan, "*");
    if (chosen) {
        glob.replace(ofAcquisition, "*");
    }
    static const QRegularExpression afterTask("((?:task|acq|ce|rec)-[^_*]+)_");
    glob.replace(afterTask, "\\1*").replace(stars, "*");
    const int preference = (glob.contains("timeseries") ? 1 : 0) + (isTextFile(file) ? 0 : 2);
    return FileSet{glob.toStdString(), {}, glob.remove(ofForm).toStdString(), preference};
}

/// Blanks the rows in which a column whose name begins with `key` is 1. A table of another length belongs to the scan
/// as it was before those rows were cut.
void blankRows(RawScan& series, const std::filesystem::path& file, const char* key, const char* note) {
    const std::string bytes = readFile(file);
    const ColumnTable table = readColumnTable(DelimitedText(file, bytes));
    if (std::ssize(table.rows) != series.values.rows()) {
        return;
    }
    series.inputs.push_back({utf8(file), sha256(bytes)});
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const bool marks = nameKey(table.columns[column]).starts_with(key);
        for (int row = 0; marks && row < series.values.rows(); ++row) {
            if (cellNumber(table.rows[row][column]) == 1) {
                series.values.row(row).setConstant(NAN);
                series.notes.emplace_back(note);
            }
        }
    }
}

}  // namespace

Pipeline bidsPipeline() {
    return {R"(^sub-.*confounds|confounds.*\.tsv|regressors|stat-(?:coverage|alff|reho)|)"
            "(?:^|_)(?:motions?|outliers|design|events|physio|qc|coverage|alff|reho|mask|dseg|probseg|boldref|sbref|"
            "T1w|T2w|"
            R"(xfm|sessions|scans|mixing|morph)\.|\.(?:[dp]scalar|dlabel)\.nii$)",
            bidsSet};
}

std::string bidsSubject(const std::string& path) {
    static const QRegularExpression subject(R"(^(?:.*[/_])?(sub-[\p{L}\d]+)(?=[_./]|$))");
    return subject.match(QString::fromStdString(path)).captured(1).toStdString();
}

std::optional<std::filesystem::path> bidsSessionsOf(const std::filesystem::path& participants, const std::string& id) {
    const std::string subject = id.starts_with("sub-") ? id : "sub-" + id;
    const std::filesystem::path file =
        participants.parent_path() / utf8Path(subject) / utf8Path(subject + "_sessions.tsv");
    std::error_code missing;
    const bool found = fileName(participants) == "participants.tsv" && bidsSubject(subject) == subject &&
                       std::filesystem::is_regular_file(file, missing);
    return found ? std::optional(file) : std::nullopt;
}

std::vector<std::filesystem::path> bidsPhenotypesOf(const std::filesystem::path& participants) {
    std::vector<std::filesystem::path> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(participants.parent_path() / "phenotype", missing)) {
        if (fileName(participants) == "participants.tsv" && fileEnding(entry.path()) == ".tsv" &&
            !fileName(entry.path()).starts_with('.')) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

bool haveTablesBeside(const std::vector<std::filesystem::path>& scans) {
    std::set<std::filesystem::path> listed;
    return std::ranges::any_of(scans, [&](const std::filesystem::path& scan) {
        std::error_code unlisted;
        return listed.insert(scan.parent_path()).second &&
               std::ranges::any_of(std::filesystem::directory_iterator(scan.parent_path() / ".", unlisted),
                                   [](const auto& entry) { return fileEnding(entry.path()) == ".tsv"; });
    });
}

void blankMarkedVolumes(RawScan& series) {
    if (const auto confounds = confoundTableBeside(series.file)) {
        blankRows(series, *confounds, "nonsteadystateoutlier", "the volumes before the steady state are left out");
    }
    if (const auto outliers =
            fileName(series.file).starts_with("sub-") ? companionFile(series.file, {"_outliers.tsv"}) : std::nullopt) {
        blankRows(series, *outliers, "framewisedisplacement", "the volumes that XCP-D interpolated are left out");
    }
}

}  // namespace cohortex
