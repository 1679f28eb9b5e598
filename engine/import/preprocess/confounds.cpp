#include "engine/import/preprocess/confounds.h"

#include "engine/cohort/columns.h"
#include "engine/core/error.h"
#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/io/files.h"

#include <array>
#include <cmath>
#include <set>

namespace cohortex {
namespace {

std::filesystem::path findConfoundTable(const std::filesystem::path& scan) {
    constexpr std::array endings{"_desc-confounds_timeseries.tsv", "_desc-confounds_regressors.tsv", "_confounds.tsv"};
    const std::string name = fileName(scan);
    for (std::size_t end = name.rfind('.'); end != std::string::npos && end > 0;
         end = name.find_last_of("_.", end - 1)) {
        for (const char* ending : endings) {
            if (auto table = scan.parent_path() / (name.substr(0, end) + ending); std::filesystem::exists(table)) {
                return table;
            }
        }
    }
    throw Error("{} has no table of confounds beside it. Its name must begin like the scan's and end in {}.",
                utf8(scan), endings.front());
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
    // fMRIPrep removes the cosines before it computes the components, so they must be regressed out together.
    if (name == "compcor") {
        return {"a_comp_cor_00", "a_comp_cor_01", "a_comp_cor_02", "a_comp_cor_03", "a_comp_cor_04", "cosine*"};
    }
    return {name == "global" ? "global_signal" : name};
}

}  // namespace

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
            const std::vector<std::string> patterns = confoundColumns(std::string(trimmed(name)));
            for (const std::string& pattern : patterns) {
                const std::vector<int> found = columnsMatching(pattern);
                // A short scan has no cosines, so only the user's own patterns must match.
                if (found.empty() && (patterns.size() == 1 || !pattern.ends_with('*'))) {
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
    Eigen::Array<bool, Eigen::Dynamic, 1> still = displacement.array() <= millimetres;
    for (const int column : columnsMatching("non_steady_state_outlier*")) {
        still = still && numbers(column).array() == 0;
    }
    std::vector<int> kept;
    for (int row = 0; row < still.size(); ++row) {
        if (still[row]) {
            kept.push_back(row);
        }
    }
    return kept;
}

std::vector<int> ConfoundTable::columnsMatching(const std::string& pattern) const {
    std::vector<int> columns;
    for (int column = 0; column < std::ssize(table_.columns); ++column) {
        const std::string& name = table_.columns[column];
        if (pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                   : nameKey(name) == nameKey(pattern)) {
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
