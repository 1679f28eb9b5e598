#include "engine/import/draft_cohort.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/answers.h"
#include "engine/import/assembly.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/subjects/listed_visits.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/io/files.h"

namespace cohortex {

ScanList listByNames(const Discovery& discovery, const Recipe& recipe, const Job& job) {
    const auto& files = discovery.sets.front().files;
    std::vector<ScanEntry> entries;
    try {
        entries = findScans(files, discovery, recipe, LoneFile::Cohort, job).entries;
    } catch (const Error&) {
        entries = convertAll(files, [](const auto& file) { return ScanEntry{.name = fileStem(file), .file = file}; });
    }
    return {convertAll(entries, [](const ScanEntry& entry) {
        Identity identity = levelsInPath(entry.path);
        identity.person = {entry.name.empty() ? entry.path : personInName(entry.name)};
        return ListedScan{entry, identity};
    })};
}

ScanTable draftTable(const ScanList& list, const Discovery& discovery, const Recipe& given, const Recipe& inferred) {
    ScanTable table = scanTableOf(list, discovery.root);
    Texts& columns = table.columns;
    if (given.source.siteColumn.empty() && !inferred.source.siteColumn.empty()) {
        std::ranges::replace(columns, inferred.source.siteColumn, std::string("site"));
    }
    if (given.target.labelColumn.empty() && !findColumn(columns, "group") && !inferred.target.labelColumn.empty()) {
        std::ranges::replace(columns, inferred.target.labelColumn, std::string("group"));
    }
    // The groups follow the list's own columns, and have one to be typed into if nothing gives any.
    const int groups = labelColumnOf({.columns = columns}, given).value_or(std::ssize(columns));
    const auto bringForward = [&](Texts& cells, const char* added) {
        cells.resize(std::max<std::size_t>(cells.size(), groups + 1), added);
        std::rotate(cells.begin() + std::min<int>(groups, ScanTable::OwnColumnCount), cells.begin() + groups,
                    cells.begin() + groups + 1);
    };
    bringForward(columns, "group");
    std::ranges::for_each(table.rows, [&](Texts& row) { bringForward(row, ""); });
    return table;
}

namespace {

ScanTable draftCohort(Recipe recipe, const Job& job) {
    makePathsAbsolute(recipe.source);
    const Discovery discovery = discoverCohort(recipe, job);
    try {
        Recipe inferred = recipe;
        ScanList list = listScans(discovery, inferred, job);
        if (list.question) {
            // The likeliest answer, so that the list never pools what the question would have kept apart.
            inferred = withAnswer(recipe, *list.question, list.question->choices.front().value);
            list = listScans(discovery, inferred, job);
        }
        keepUnscannedVisits(list);
        return draftTable(list, discovery, recipe, inferred);
    } catch (const Error&) {
        if (discovery.sets.empty()) {
            throw;
        }
        return scanTableOf(listByNames(discovery, recipe, job), discovery.root);
    }
}

}  // namespace

void writeScanList(const Recipe& recipe, const std::filesystem::path& file, bool replace, const Job& job) {
    if (recipe.source.demo) {
        throw UsageError("A scan list names a cohort's files, and the demo has none.");
    }
    if (lowered(utf8(file.extension())) != ".csv") {
        throw UsageError("A scan list is written as CSV, so its name must end in .csv.");
    }
    const std::string text = draftCohort(recipe, job).text(file);
    if (std::error_code missing; std::filesystem::exists(file, missing) && readFile(file) != text) {
        if (!isScanList(readColumnTable(DelimitedText(file, readFile(file)))) ||
            std::filesystem::equivalent(file, recipe.source.scanList, missing) ||
            std::filesystem::equivalent(file, recipe.source.table, missing)) {
            throw Error("That would replace {}, which is an input or no scan list. Write somewhere else.", utf8(file));
        }
        if (!replace) {
            throw Error("{} exists. Add --overwrite to replace it.", utf8(file));
        }
    }
    writeFile(file, text);
}

}  // namespace cohortex
