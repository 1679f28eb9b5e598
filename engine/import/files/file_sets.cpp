#include "engine/import/files/file_sets.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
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

/// The path up to the end of the name's first word with a digit, and the rest.
std::pair<std::string, std::string> headAndTail(const std::filesystem::path& file) {
    const std::string stem = fileStem(file);
    const std::size_t digit = stem.find_first_of("0123456789");
    const std::size_t end = digit == std::string::npos
                                ? 0
                                : std::find_if_not(stem.begin() + digit, stem.end(), isWordLetter) - stem.begin();
    return {utf8(file.parent_path() / stem.substr(0, end)), fileName(file).substr(end)};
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

/// What tells the tails apart: "pre" and "post" for "_pre_fc.csv" and "_post_fc.csv".
std::vector<std::string> differingWords(std::vector<std::string> tails) {
    const std::size_t prefix = sharedPrefixLength(tails);
    const std::size_t suffix = sharedSuffixLength(tails);
    for (std::string& tail : tails) {
        tail = tail.substr(prefix, tail.size() - std::min(tail.size(), prefix + suffix));
    }
    return tails;
}

/// One set, unless subjects have several kinds of file, such as "s1_aal.1D" and "s1_ho.1D". Kinds that may be visits
/// can also be read together, as they are if they were `chosen` together.
std::vector<FileSet> plainSets(const Paths& files, bool chosen) {
    std::map<std::string, Paths> byTail;
    std::map<std::string, std::set<std::string>> tailsByHead;
    for (const auto& file : files) {
        const auto [head, whole] = headAndTail(file);
        const std::string tail = withCountsReplaced(whole, "");
        byTail[tail].push_back(file);
        tailsByHead[head].insert(tail);
    }
    const auto withSeveral =
        std::ranges::count_if(tailsByHead, [](const auto& head) { return head.second.size() > 1; });
    // As in "aal116_s01", which parallelSets() parts.
    const bool headsAreMeasures =
        byTail.size() >= tailsByHead.size() && namesMeasure(fileName(utf8Path(tailsByHead.begin()->first)));
    if (withSeveral < 2 || 2 * withSeveral < std::ssize(tailsByHead) || 2 * byTail.size() > files.size() ||
        headsAreMeasures) {
        return {plainSet(files)};
    }
    std::vector<FileSet> sets;
    std::vector<std::string> tails;
    for (const auto& [tail, alike] : byTail) {
        FileSet& set = sets.emplace_back(plainSet(alike));
        if (!set.glob.ends_with(tail)) {
            set.glob = set.measure = '*' + withCountsReplaced(headAndTail(alike.front()).second, "*");
        }
        tails.push_back(tail);
    }
    const std::vector<std::string> words = differingWords(tails);
    const bool visits = std::ranges::all_of(
        words, [](const std::string& word) { return namesVisit(word) || (word.size() == 1 && !namesMeasure(word)); });
    if (areGroupNames(words) || (visits && chosen)) {
        return {plainSet(files)};
    }
    if (visits) {
        sets.emplace_back(plainSet(files)).joinsVisits = true;
    }
    return sets;
}

/// A person's runs may also be there joined, under their name without the run, as XCP-D writes them. That file holds
/// them all.
void dropJoinedRuns(FileSet& set) {
    static const QRegularExpression run(R"(_(?:run|dir)-[^_.]+|[_-]run_?\d+)");
    if (std::ranges::none_of(set.files,
                             [](const auto& file) { return QString::fromStdString(fileName(file)).contains(run); })) {
        return;
    }
    const std::set<std::filesystem::path> all(set.files.begin(), set.files.end());
    std::erase_if(set.files, [&](const std::filesystem::path& file) {
        const auto joined =
            file.parent_path() / utf8Path(QString::fromStdString(fileName(file)).remove(run).toStdString());
        return joined != file && all.contains(joined);
    });
}

}  // namespace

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
        sets.push_back(std::move(set));
    }
    std::ranges::for_each(sets, dropJoinedRuns);
    std::ranges::stable_sort(sets, {},
                             [](const FileSet& set) { return std::pair(-std::ssize(set.files), set.preference); });
    return sets;
}

}  // namespace cohortex
