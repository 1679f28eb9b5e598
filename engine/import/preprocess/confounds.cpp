#include "engine/import/preprocess/confounds.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/io/files.h"

#include <QJsonDocument>
#include <QJsonValue>
#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

std::filesystem::path findConfoundTable(const std::filesystem::path& scan) {
    if (const auto table = confoundTableBeside(scan)) {
        return *table;
    }
    throw Error("{} has no table of confounds beside it. Its name must begin like the scan's and end in "
                "_desc-confounds_timeseries.tsv.",
                utf8(scan));
}

/// Equal for a column's names in all versions: before 1.2, fMRIPrep wrote "X" and "aCompCor00".
std::string confoundKey(const std::string& name) {
    const std::string key = nameKey(name);
    return key == "x" || key == "y" || key == "z" ? "trans" + key : key;
}

std::vector<std::string> withSuffixes(const std::vector<std::string>& stems, const std::vector<std::string>& suffixes) {
    std::vector<std::string> names;
    for (const std::string& stem : stems) {
        for (const std::string& suffix : suffixes) {
            names.push_back(stem + suffix);
        }
    }
    return names;
}

std::vector<std::string> confoundColumns(const std::string& name) {
    std::vector<std::string> motion = withSuffixes({"trans_", "rot_"}, {"x", "y", "z"});
    if (name == "motion") {
        return motion;
    }
    if (name == "motion24") {
        return withSuffixes(motion, {"", "_derivative1", "_power2", "_derivative1_power2"});
    }
    if (name == "wm-csf") {
        return {"white_matter", "csf"};
    }
    return {name == "global" ? "global_signal" : name};
}

}  // namespace

std::optional<std::filesystem::path> confoundTableBeside(const std::filesystem::path& scan) {
    return companionFile(scan, {"_desc-confounds_timeseries.tsv", "_desc-confounds_regressors.tsv", "_confounds.tsv"});
}

std::vector<std::string> suggestedConfounds() {
    return {"motion,wm-csf", "motion24,wm-csf", "motion24,wm-csf,global", "motion,compcor"};
}

ConfoundTable::ConfoundTable(const std::filesystem::path& scan, int timePoints)
    : path_(findConfoundTable(scan)), table_(readColumnTable(DelimitedText(path_, readFile(path_)))) {
    if (std::ssize(table_.rows) != timePoints) {
        throw Error("{} has {} rows, and its scan {} has {} time points.", utf8(path_), table_.rows.size(),
                    fileName(scan), timePoints);
    }
}

Eigen::MatrixXd ConfoundTable::regressors(const std::vector<std::string>& names) const {
    std::set<int> columns;
    for (const std::string& list : names) {
        for (const std::string& name : splitText(list, ',')) {
            const std::vector<std::string> patterns =
                trimmed(name) == "compcor" ? compCorColumns() : confoundColumns(std::string(trimmed(name)));
            for (const std::string& pattern : patterns) {
                const std::vector<int> found = columnsMatching(pattern);
                // A short scan has no cosines, and a still one no outliers.
                const bool optional =
                    pattern.ends_with('*') &&
                    (patterns.size() > 1 || mentions(pattern, "^(cosine|motion_?outlier|non_?steady)"));
                if (found.empty() && !optional) {
                    throw missingColumn(pattern);
                }
                columns.insert(found.begin(), found.end());
            }
        }
    }
    Eigen::MatrixXd values(std::ssize(table_.rows), std::ssize(columns));
    for (int index = 0; const int column : columns) {
        values.col(index++) = numbers(column);
    }
    return values;
}

std::vector<int> ConfoundTable::stillTimePoints(double millimetres) const {
    const std::string displacementName = "framewise_displacement";
    const std::optional<int> displacementColumn = findColumn(table_.columns, displacementName);
    if (!displacementColumn) {
        throw missingColumn(displacementName);
    }
    Eigen::VectorXd displacement = numbers(*displacementColumn);
    displacement[0] = 0;
    const Eigen::Array<bool, Eigen::Dynamic, 1> still = displacement.array() <= millimetres;
    std::vector<int> kept;
    for (int row = 0; row < still.size(); ++row) {
        if (still[row]) {
            kept.push_back(row);
        }
    }
    return kept;
}

std::vector<std::string> ConfoundTable::compCorColumns() const {
    constexpr std::size_t kComponents = 5;
    const std::vector<int> all = columnsMatching("a_comp_cor*");
    const auto sidecar = std::filesystem::path(path_).replace_extension(".json");
    const bool described = std::filesystem::exists(sidecar);
    // From 1.4 to 20.2, the components of all three masks are named alike. Before, there were six of the combined one.
    if (!described && all.size() > kComponents + 1 && columnsMatching("c_comp_cor*").empty()) {
        throw Error("{} is missing, and only it tells which of the {} CompCor components are of the combined mask. "
                    "Copy it beside the table, or name the columns in place of compcor.",
                    utf8(sidecar), all.size());
    }
    const auto masks = QJsonDocument::fromJson(QByteArray::fromStdString(described ? readFile(sidecar) : ""));
    std::vector<std::string> names;
    for (const int column : all) {
        const std::string& name = table_.columns[column];
        if (!described || masks[QString::fromStdString(name)]["Mask"].toString() == "combined") {
            names.push_back(name);
        }
    }
    if (names.size() < kComponents) {
        throw Error("{} has {} CompCor components of the combined mask, and compcor takes {}.", utf8(path_),
                    names.size(), kComponents);
    }
    std::ranges::sort(names, naturalLess);
    names.resize(kComponents);
    // fMRIPrep removes the cosines before it computes the components, so they must be regressed out together.
    names.emplace_back("cosine*");
    return names;
}

std::vector<int> ConfoundTable::columnsMatching(const std::string& pattern) const {
    std::vector<int> columns;
    for (int column = 0; column < std::ssize(table_.columns); ++column) {
        const std::string& name = table_.columns[column];
        if (pattern.ends_with('*') ? confoundKey(name).starts_with(nameKey(pattern))
                                   : confoundKey(name) == confoundKey(pattern)) {
            columns.push_back(column);
        }
    }
    return columns;
}

Error ConfoundTable::missingColumn(const std::string& name) const {
    return Error("{} has no column '{}'. The nearest is '{}'.", utf8(path_), name, nearestWord(name, table_.columns));
}

Eigen::VectorXd ConfoundTable::numbers(int column) const {
    Eigen::VectorXd values(std::ssize(table_.rows));
    for (Eigen::Index row = values.size() - 1; row >= 0; --row) {
        const std::string& cell = table_.rows[row][column];
        const std::optional<double> number = cellNumber(cell);
        if (number && std::isfinite(*number)) {
            values[row] = *number;
        } else if (number && row == 0 && values.size() > 1) {
            values[row] = values[1];
        } else {
            throw Error("{}, line {}: column '{}' holds '{}' where a number is needed.", utf8(path_), table_.lines[row],
                        table_.columns[column], cell);
        }
    }
    return values;
}

}  // namespace cohortex
