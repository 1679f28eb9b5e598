#include "engine/import/files/file_sets.h"

#include "engine/core/platform.h"
#include "engine/import/files/file_names.h"
#include "engine/import/pipelines/pipeline.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace cohortex {
namespace {

using Paths = std::vector<std::filesystem::path>;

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
        sets = {plainSet(plain)};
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
