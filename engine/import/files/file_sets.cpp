#include "engine/import/files/file_sets.h"

#include "engine/core/lists.h"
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
    const Texts names = convertAll(files, fileName);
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

/// A star for each number in which the names differ. They differ in nothing else.
std::string globOfNumbered(const QStringList& names) {
    static const QRegularExpression border(R"((?<=\d)(?!\d)|(?<!\d)(?=\d))");
    QStringList parts = names.front().split(border);
    for (const QString& name : names) {
        std::ranges::transform(parts, name.split(border), parts.begin(),
                               [](const QString& one, const QString& other) { return one == other ? one : "*"; });
    }
    return parts.join("").toStdString();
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

std::vector<FileSet> kindsOfFiles(const Paths& files, const Texts& people) {
    static const QRegularExpression number(R"(\d+)");
    const auto nameOf = [&](int file) {
        const QString name = QString::fromStdString(fileName(files[file]));
        const QString person = QString::fromStdString(people[file]);
        return person.isEmpty() || person.contains(number) ? name : QString(name).replace(person, "*");
    };
    std::vector<std::pair<FileSet, Texts>> kinds;
    for (const std::vector<int>& alike :
         groupedBy(indicesBelow(std::ssize(files)), [&](int file) { return nameOf(file).replace(number, "0"); })) {
        const auto names = convertAll(alike, nameOf);
        const std::string glob = globOfNumbered({names.begin(), names.end()});
        const std::string tail = '*' + glob.substr(glob.rfind('*') + 1);
        const Texts own = itemsAt(people, alike);
        const auto same = std::ranges::find_if(kinds, [&](const auto& kind) {
            return kind.first.glob.ends_with(tail) && std::ranges::find_first_of(kind.second, own) == kind.second.end();
        });
        auto& [set, owners] = same == kinds.end() ? kinds.emplace_back() : *same;
        set.glob = set.files.empty() ? glob : tail;
        append(set.files, itemsAt(files, alike));
        append(owners, own);
    }
    std::vector<FileSet> sets = convertAll(kinds, [](const auto& kind) { return kind.first; });
    std::erase_if(sets, [&](const FileSet& set) {
        const auto glob = QRegularExpression::fromWildcard(QString::fromStdString(set.glob));
        return std::ranges::count_if(files, [&](const auto& file) {
                   return QString::fromStdString(fileName(file)).contains(glob);
               }) > std::ssize(set.files);
    });
    std::ranges::stable_sort(sets, std::greater(), [](const FileSet& set) { return set.files.size(); });
    return sets;
}

}  // namespace cohortex
