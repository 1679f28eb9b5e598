#include "engine/import/subjects/name_columns.h"

#include "engine/cohort/columns.h"
#include "engine/import/files/discovery.h"
#include "engine/import/files/name_words.h"

#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace cohortex {
namespace {

/// The person whom a scan's name stands for: BIDS's "sub-01", or the name without its run and its tool's prefix.
std::string personOfName(const std::string& name) {
    static const QRegularExpression bids("(?:^|_)(sub-[^_]+)");
    static const QRegularExpression tool("^(?:ROISignals|ROICorrelation(?:_FisherZ)?)_",
                                         QRegularExpression::CaseInsensitiveOption);
    QString text = QString::fromStdString(name);
    const auto match = bids.match(text);
    return withoutVisit((match.hasMatch() ? match.captured(1) : text.remove(tool)).toStdString());
}

/// Each scan's folder at a depth below the cohort's own; empty for a scan that lies less deep.
std::vector<std::string> foldersAtDepth(const std::vector<ScanEntry>& entries, std::size_t depth) {
    std::vector<std::string> folders;
    folders.reserve(entries.size());
    for (const ScanEntry& entry : entries) {
        folders.push_back(depth + 1 < entry.names.size() ? entry.names[entry.names.size() - 1 - depth] : "");
    }
    return folders;
}

Texts distinctValues(const Texts& values) {
    const std::set distinct(values.begin(), values.end());
    return {distinct.begin(), distinct.end()};
}

bool formFewSets(const Texts& values) {
    const std::size_t count = distinctValues(values).size();
    return count > 1 && 2 * count <= values.size();
}

/// The levels of folders that may be groups or sites. Takes `people` from a level that tells more of them apart.
std::vector<Texts> folderLevels(const std::vector<ScanEntry>& entries, Texts& people) {
    std::vector<Texts> levels;
    for (std::size_t depth = 0; levels.size() < 2; ++depth) {
        const Texts folders = foldersAtDepth(entries, depth);
        const Texts names = distinctValues(folders);
        if (names.back().empty() || (!levels.empty() && names.front().empty())) {
            break;
        }
        const bool manyPeople = distinctValues(people).size() > 1;
        if (names.size() == 1 || (manyPeople && std::ranges::all_of(names, countsVisit))) {
            continue;
        }
        const bool tellPeople = names.size() > std::max<std::size_t>(2, distinctValues(people).size());
        if (!formFewSets(folders) || names.back().starts_with("sub-") || (tellPeople && !levels.empty())) {
            people = tellPeople && !names.front().empty() ? folders : people;
            break;
        }
        levels.push_back(folders);
    }
    return levels;
}

/// The first word in which the names differ, if it stands before their numbers, and the last one.
std::array<Texts, 2> differingEnds(const std::vector<ScanEntry>& entries) {
    static const QRegularExpression gap(R"(\P{L}+)");
    static const QRegularExpression digit(R"(\d)");
    const auto stems = convertAll(
        entries, [](const ScanEntry& entry) { return QString::fromStdString(withoutVisit(entry.names.front())); });
    auto words = convertAll(stems, [](const QString& stem) { return stem.split(gap, Qt::SkipEmptyParts); });
    for (const bool front : {true, false}) {
        const auto end = [front](const QStringList& list) { return list.value(front ? 0 : list.size() - 1); };
        while (!words.front().isEmpty() &&
               std::ranges::all_of(words, [&](const QStringList& list) { return end(list) == end(words.front()); })) {
            std::ranges::for_each(words, [&](QStringList& list) { list.removeAt(front ? 0 : list.size() - 1); });
        }
    }
    std::array<Texts, 2> ends;
    for (std::size_t scan = 0; scan < entries.size(); ++scan) {
        QStringList& own = words[scan];
        const bool leads = !own.isEmpty() && stems[scan].section(digit, 0, 0).contains(own.front());
        ends[0].push_back(leads ? own.takeFirst().toStdString() : "");
        ends[1].push_back(own.value(own.size() - 1).toStdString());
    }
    return ends;
}

std::optional<int> columnWhose(const ColumnTable& names, bool (*valuesFit)(const Texts&)) {
    for (int column = 1; column < std::ssize(names.columns); ++column) {
        if (isColumnOfNames(names.columns[column]) && valuesFit(distinctValues(names.column(column)))) {
            return column;
        }
    }
    return std::nullopt;
}

}  // namespace

ColumnTable tableOfNames(const std::vector<ScanEntry>& entries) {
    Texts people = convertAll(entries, [](const ScanEntry& entry) { return personOfName(entry.names.front()); });
    const std::vector<Texts> levels = folderLevels(entries, people);
    ColumnTable table{"the folders", {}, std::vector<Texts>(entries.size())};
    const auto add = [&](const char* name, const Texts& cells) {
        table.columns.emplace_back(name);
        for (std::size_t scan = 0; scan < cells.size(); ++scan) {
            table.rows[scan].push_back(cells[scan]);
        }
    };
    Texts ids = people;
    bool samePeople = false;
    for (const Texts& folders : std::views::reverse(levels)) {
        std::map<std::string, std::set<std::string>> foldersOfId;
        for (std::size_t scan = 0; scan < ids.size(); ++scan) {
            foldersOfId[ids[scan]].insert(folders[scan]);
        }
        const Texts before = ids;
        for (std::size_t scan = 0; scan < ids.size(); ++scan) {
            ids[scan].insert(0, foldersOfId[before[scan]].size() > 1 ? folders[scan] + '_' : "");
        }
        const Texts names = distinctValues(folders);
        samePeople = samePeople || (ids != before && !areGroupNames(names) && !areSiteNames(names));
    }
    add("id", ids);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        add(level == 0 ? kFolderColumn : kSubfolderColumn, levels[level]);
    }
    const auto [prefixes, suffixes] = differingEnds(entries);
    for (const auto& [name, words] : {std::pair(kPrefixColumn, &prefixes), std::pair(kSuffixColumn, &suffixes)}) {
        if (formFewSets(*words) && std::ranges::count(*words, "") == 0) {
            add(name, *words);
        }
    }
    // Conditions such as "drug" and "placebo" may hold the same people, whom this column keeps together.
    if (samePeople) {
        add("person", people);
    }
    return table;
}

std::optional<int> evidentSites(const ColumnTable& names) {
    return columnWhose(names, areSiteNames);
}

std::optional<int> evidentGroups(const ColumnTable& names) {
    return columnWhose(names, areGroupNames);
}

std::vector<Ambiguity::Choice> possibleGroups(const ColumnTable& names) {
    const std::optional<int> evident = evidentGroups(names);
    std::vector<Ambiguity::Choice> choices;
    for (int column = 1; column < std::ssize(names.columns); ++column) {
        const std::string& name = names.columns[column];
        const bool afterFolders =
            !choices.empty() && choices.front().value != kPrefixColumn && name != kSubfolderColumn;
        if (evident ? column == evident : isColumnOfNames(name) && column != evidentSites(names) && !afterFolders) {
            choices.push_back({name, shortList(distinctValues(names.column(column)), 4)});
        }
    }
    return choices;
}

}  // namespace cohortex
