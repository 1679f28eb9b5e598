#include "engine/import/files/file_sets.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/pipelines/pipeline.h"

#include <QRegularExpression>
#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <optional>
#include <set>

namespace cohortex {
namespace {

using Paths = std::vector<std::filesystem::path>;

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

/// One set, unless subjects have several kinds of file, such as "s1_aal.1D" and "s1_ho.1D". Files that are `chosen`
/// may be repeat scans under any names but those of measures.
std::vector<FileSet> plainSets(const Paths& files, bool chosen) {
    std::map<std::string, Paths> byTail;
    std::map<std::string, std::set<std::string>> tailsByHead;
    for (const auto& file : files) {
        const auto [head, tail] = headAndTail(file);
        byTail[tail].push_back(file);
        tailsByHead[head].insert(tail);
    }
    const auto withSeveral =
        std::ranges::count_if(tailsByHead, [](const auto& head) { return head.second.size() > 1; });
    const auto measures = std::ranges::count_if(byTail, [](const auto& tail) { return namesMeasure(tail.first); });
    if ((chosen && measures < 2) || withSeveral < 2 || 2 * withSeveral < std::ssize(tailsByHead) ||
        2 * byTail.size() > files.size()) {
        return {plainSet(files)};
    }
    std::vector<FileSet> sets;
    sets.reserve(byTail.size());
    for (const auto& [tail, alike] : byTail) {
        sets.push_back(plainSet(alike));
    }
    return sets;
}

/// XCP-D also writes a person's runs joined, under their name without the run. That file holds them all.
void dropJoinedRuns(FileSet& set) {
    static const QRegularExpression run("_(?:run|dir)-[^_]+");
    const std::set<std::filesystem::path> all(set.files.begin(), set.files.end());
    std::erase_if(set.files, [&](const std::filesystem::path& file) {
        const auto joined =
            file.parent_path() / utf8Path(QString::fromStdString(fileName(file)).remove(run).toStdString());
        return joined != file && all.contains(joined);
    });
}

}  // namespace

bool namesMeasure(const std::string& text) {
    static const QRegularExpression word(
        "(?<![a-z])(?:lh|rh|l|r|z|left|right|fa|md|rd|gm|rs|sc|fc|dti|dwi|fmri|func|struct|counts?|length|"
        "aal|ho|cc|schaefer|power|glasser|gordon|shen|rest|task|nback|wm|motor|movie|concat|concatenated|partial|corr|"
        "cov)(?![a-z])",
        QRegularExpression::CaseInsensitiveOption);
    return QString::fromStdString(text).contains(word);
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
        sets = plainSets(plain, chosen);
    }
    for (auto& [glob, set] : byGlob) {
        dropJoinedRuns(set);
        sets.push_back(std::move(set));
    }
    std::ranges::stable_sort(sets, {},
                             [](const FileSet& set) { return std::pair(-std::ssize(set.files), set.preference); });
    return sets;
}

}  // namespace cohortex
