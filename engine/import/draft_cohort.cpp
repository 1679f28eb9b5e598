#include "engine/import/draft_cohort.h"

#include "engine/core/platform.h"
#include "engine/core/text.h"
#include "engine/import/assembly.h"
#include "engine/import/files/file_names.h"
#include "engine/import/files/name_words.h"
#include "engine/import/pipelines/pipeline.h"
#include "engine/import/scans/scan_source.h"
#include "engine/import/subjects/subject_table.h"
#include "engine/io/files.h"

namespace cohortex {

namespace {

ScanList draftCohort(Recipe recipe, const Job& job) {
    makePathsAbsolute(recipe.source);
    const Discovery discovery = discoverCohort(recipe, job);
    try {
        Recipe inferred = recipe;
        ScanList list = listScans(discovery, inferred, job);
        if (list.question) {
            // The likeliest answer, so that the list never pools what the question would have kept apart.
            inferred = recipe;
            inferred.source.patterns = {list.question->choices.front().value};
            list = listScans(discovery, inferred, job);
        }
        // Groups and sites that the paths showed get their usual names, by which the list shows them too.
        if (recipe.target.labelColumn.empty() && !findColumn(list.columns, "group") &&
            !inferred.target.labelColumn.empty()) {
            std::ranges::replace(list.columns, inferred.target.labelColumn, std::string("group"));
        }
        if (recipe.source.siteColumn.empty() && !inferred.source.siteColumn.empty()) {
            std::ranges::replace(list.columns, inferred.source.siteColumn, std::string("site"));
        }
        return list;
    } catch (const Error&) {
        if (discovery.sets.empty()) {
            throw;
        }
    }
    // The import will name the cause. Until then the files can still be listed, each under its own name.
    ScanList list;
    const auto& files = discovery.sets.front().files;
    std::vector<ScanEntry> entries;
    try {
        entries = findScans(files, discovery, recipe, LoneFile::Cohort, job).entries;
    } catch (const Ambiguity&) {
        entries =
            convertAll(files, [](const auto& file) { return ScanEntry{.names = {fileStem(file)}, .file = file}; });
    }
    list.scans = convertAll(entries, [](const ScanEntry& entry) {
        Identity identity = levelsInPath(entry.path);
        identity.person = {entry.names.front().empty() ? entry.path : personInName(entry.names.front())};
        return ListedScan{entry, identity};
    });
    return list;
}

}  // namespace

void writeScanList(const Recipe& recipe, const std::filesystem::path& file, bool replace, const Job& job) {
    if (recipe.source.demo) {
        throw UsageError("A scan list names a cohort's files, and the demo has none.");
    }
    if (lowered(utf8(file.extension())) != ".csv") {
        throw UsageError("A scan list is written as CSV, so its name must end in .csv.");
    }
    const std::string text = scanListText(draftCohort(recipe, job), file);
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
