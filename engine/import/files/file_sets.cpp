#include "engine/import/files/file_sets.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"

#include <QRegularExpression>
#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <optional>
#include <set>

namespace cohortex {
namespace {

using Paths = std::vector<std::filesystem::path>;

QString nameOf(const std::filesystem::path& file) {
    return QString::fromStdString(fileName(file));
}

std::optional<FileSet> dpabiSet(const std::filesystem::path& file) {
    static const QRegularExpression name("^(?:(ROISignals)|(ROICorrelation_FisherZ)|ROICorrelation)_");
    const auto match = name.match(nameOf(file));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const int form = match.lastCapturedIndex() == 0 ? 1 : 2 * (match.lastCapturedIndex() - 1);
    return FileSet{fmt::format("{}*{}", match.captured().toStdString(), utf8(file.extension())),
                   {},
                   "DPABI",
                   2 * form + (fileEnding(file) == ".mat" ? 0 : 1)};
}

std::optional<FileSet> connSet(const std::filesystem::path& file) {
    static const QRegularExpression name(R"(^resultsROI_(Subject\d+_)?(Condition\d+\.mat)$)");
    const auto match = name.match(nameOf(file));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const bool perSubject = !match.captured(1).isEmpty();
    const std::string condition = match.captured(2).toStdString();
    return FileSet{
        fmt::format("resultsROI_{}{}", perSubject ? "Subject*_" : "", condition), {}, condition, perSubject ? 0 : 1};
}

std::optional<FileSet> bidsSet(const std::filesystem::path& file, bool chosen) {
    static const QRegularExpression name(
        "^sub-[^_]+_(?:[a-z]+-[^_]+_)*(?:task|seg|atlas|space|desc|stat)-[^_]+_[^_]+$");
    static const QRegularExpression ofScan("(?:(?:^sub|_ses|_run|_dir)-[^_]+)+_");
    static const QRegularExpression ofTask("(?<=[_*])(?:task|acq)-[^_]+_");
    static const QRegularExpression ofForm(
        R"(\*|(?:stat|measure|den|res)-[^_]+_|(?:relmat|conmat|boldmap|timeseries)\..*)");
    static const QRegularExpression stars(R"(\*+)");
    QString glob = nameOf(file);
    if (!glob.contains(name)) {
        return std::nullopt;
    }
    // The runs of one task are one set, also where some subjects have no run or session in their names.
    glob.replace(ofScan, "*");
    if (chosen) {
        glob.replace(ofTask, "*");
    }
    static const QRegularExpression afterTask("((?:task|acq|ce|rec)-[^_*]+)_");
    glob.replace(afterTask, "\\1*").replace(stars, "*");
    const int preference = (glob.contains("timeseries") ? 1 : 0) + (isTextFile(file) ? 0 : 2);
    return FileSet{glob.toStdString(), {}, glob.remove(ofForm).toStdString(), preference};
}

std::optional<FileSet> pipelineSet(const std::filesystem::path& file, bool chosen) {
    if (auto set = dpabiSet(file)) {
        return set;
    }
    auto set = connSet(file);
    return set ? set : bidsSet(file, chosen);
}

/// The name up to the end of its first word with a digit, and the rest without the numbers of runs.
std::pair<std::string, std::string> headAndTail(const std::filesystem::path& file) {
    static const QRegularExpression run(R"([_.-](?:(?:ses|session|run|scan|visit|rest)[_-]?)?\d+(?=[_.]))",
                                        QRegularExpression::CaseInsensitiveOption);
    const std::string stem = fileStem(file);
    const std::size_t digit = stem.find_first_of("0123456789");
    const std::size_t end = digit == std::string::npos
                                ? 0
                                : std::find_if_not(stem.begin() + digit, stem.end(), isWordLetter) - stem.begin();
    const QString tail = QString::fromStdString(fileName(file).substr(end));
    return {utf8(file.parent_path() / stem.substr(0, end)), tail.split(run).last().toStdString()};
}

FileSet plainSet(const Paths& files) {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const auto& file : files) {
        names.push_back(fileName(file));
    }
    const std::string& first = names.front();
    const bool alike = std::ranges::count(names, first) == std::ssize(names);
    const std::string glob = alike ? first : "*" + first.substr(first.size() - sharedSuffixLength(names));
    return {glob, files, glob};
}

/// One set, unless subjects have several kinds of file, such as "s1_aal.1D" and "s1_ho.1D".
std::vector<FileSet> plainSets(const Paths& files) {
    std::map<std::string, Paths> byTail;
    std::map<std::string, std::set<std::string>> tailsByHead;
    for (const auto& file : files) {
        const auto [head, tail] = headAndTail(file);
        byTail[tail].push_back(file);
        tailsByHead[head].insert(tail);
    }
    const auto withSeveral =
        std::ranges::count_if(tailsByHead, [](const auto& head) { return head.second.size() > 1; });
    if (withSeveral < 2 || 2 * withSeveral < std::ssize(tailsByHead) || 2 * byTail.size() > files.size()) {
        return {plainSet(files)};
    }
    std::vector<FileSet> sets;
    sets.reserve(byTail.size());
    for (const auto& [tail, alike] : byTail) {
        sets.push_back(plainSet(alike));
    }
    return sets;
}

}  // namespace

bool isPipelineFile(const std::filesystem::path& file) {
    return pipelineSet(file, false).has_value();
}

bool isAncillaryFile(const std::filesystem::path& file) {
    static const QRegularExpression name(
        "^(?:ROI_OrderKey|ROI_CenterOfMass|resultsDATA|_list_|rp_|FD_)|confounds|regressors|stat-(?:coverage|alff|reho)"
        "|"
        "(?:^|_)(?:motion|outliers|design|events|physio|qc|coverage|alff|reho|mask|dseg|probseg|boldref|sbref|T1w|T2w|"
        R"(xfm|sessions|scans|mixing)\.|\.(?:[dp]scalar|dlabel)\.nii$)");
    return nameOf(file).contains(name);
}

std::vector<FileSet> sortIntoSets(const Paths& files, bool chosen) {
    std::map<std::string, FileSet> byGlob;
    Paths plain;
    for (const auto& file : files) {
        if (const auto set = pipelineSet(file, chosen)) {
            byGlob.try_emplace(set->glob, *set).first->second.files.push_back(file);
        } else {
            plain.push_back(file);
        }
    }
    std::vector<FileSet> sets;
    if (!plain.empty()) {
        sets = chosen ? std::vector{plainSet(plain)} : plainSets(plain);
    }
    for (auto& [glob, set] : byGlob) {
        sets.push_back(std::move(set));
    }
    std::ranges::stable_sort(sets, {},
                             [](const FileSet& set) { return std::pair(-std::ssize(set.files), set.preference); });
    return sets;
}

}  // namespace cohortex
