#include "app/cohort_options.h"
#include "app/commands/commands.h"
#include "app/terminal.h"
#include "engine/cohort/column_meaning.h"
#include "engine/cohort/columns.h"
#include "engine/cohort/quality.h"
#include "engine/cohort/several_measures.h"
#include "engine/cohort/value_titles.h"
#include "engine/cohort/visits.h"
#include "engine/core/text.h"
#include "engine/import/draft_cohort.h"
#include "engine/import/subjects/scan_list.h"
#include "engine/io/matrix_export.h"
#include "engine/store/output.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

std::vector<std::string> regionNamesOf(const Cohort& cohort) {
    std::vector<std::string> names(cohort.regionCount());
    std::ranges::transform(cohort.atlas->regions, names.begin(), &Region::name);
    return names;
}

/// Each measure's own, where there are several.
std::vector<const Cohort*> cohortsOfMeasures(const Cohort& cohort) {
    return cohort.measures.empty() ? std::vector{&cohort}
                                   : convertAll(cohort.measures, [](const CohortPtr& one) { return one.get(); });
}

std::vector<Identity> identitiesOfAllScans(const Cohort& cohort) {
    std::vector<Identity> scans;
    for (const Cohort* measure : cohortsOfMeasures(cohort)) {
        append(scans, convertAll(measure->subjects, &Subject::identity));
    }
    return scans;
}

void printInspectionJson(const Cohort& cohort, const QualityReport& quality, const Texts& notes) {
    QJsonObject groups;
    for (const Cohort* measure : cohortsOfMeasures(cohort)) {
        const std::vector<int> sizes = measure->groupSizes();
        for (int group = 0; group < measure->groupCount(); ++group) {
            const QString name = QString::fromStdString(measure->groups[group]);
            groups[name] = groups.value(name).toInt() + sizes[group];
        }
    }
    QJsonArray excluded;
    for (const Exclusion& one : cohort.excluded) {
        excluded.append(QJsonObject{{"name", one.name.c_str()}, {"reason", one.reason.phrase().c_str()}});
    }
    QJsonArray subjects;
    for (int index = 0; index < cohort.size(); ++index) {
        const Subject& subject = cohort.subjects[index];
        const SubjectQuality& own = quality.subjects[index];
        subjects.append(QJsonObject{{"id", subject.id.c_str()},
                                    {"person", subject.person().name.c_str()},
                                    {"visit", subject.identity.visit.name.c_str()},
                                    {"group", cohort.groups[subject.group].c_str()},
                                    {"missing_regions", std::ssize(own.missingRegions) * 1.0},
                                    {"time_points", own.timePoints},
                                    {"distance", own.distance},
                                    {"flags", jsonTexts(own.flags)}});
    }
    QJsonArray columns;
    for (const ColumnMeaning& column : columnMeanings(cohort)) {
        columns.append(QJsonObject{
            {"name", column.name.c_str()}, {"kind", kindName(column.kind).c_str()}, {"use", column.use.c_str()}});
    }
    const std::vector<Identity> scans = identitiesOfAllScans(cohort);
    const auto people = convertAll(scans, &Identity::person);
    const QJsonObject account{{"subjects", static_cast<int>(scans.size())},
                              {"people", std::ranges::max(numbered(people)) + 1},
                              {"visits", jsonTexts(convertAll(visitOrder(scans), &VisitId::name))},
                              {"measures", jsonTexts(measureNames(cohort))},
                              {"scale", cohort.correlations ? "r" : "raw"},
                              {"regions", cohort.regionCount()},
                              {"groups", groups},
                              {"columns", columns},
                              {"excluded", excluded},
                              {"notes", jsonTexts(notes)},
                              {"simulated", cohort.simulated},
                              {"atlas", cohort.atlas->name.c_str()},
                              {"region_names", jsonTexts(regionNamesOf(cohort))},
                              {"quality", subjects}};
    printLine(trimmed(QJsonDocument(account).toJson().toStdString()));
}

/// The groups' sizes, in all and at each site.
void printGroupCounts(const Cohort& cohort) {
    std::map<std::string, std::vector<int>> sites;
    for (const Subject& subject : cohort.subjects) {
        ++sites.try_emplace(subject.site().empty() ? "Unknown" : plainValue(subject.site()), cohort.groupCount())
              .first->second[subject.group];
    }
    Table table = Table::titled({cohort.labelColumn.empty() ? " " : cohort.labelColumn});
    for (const std::string& group : cohort.groups) {
        table.columns.push_back({.title = group, .decimals = 0});
    }
    const auto addRow = [&](const std::string& title, const std::vector<int>& counts) {
        auto& row = table.rows.emplace_back(1, title);
        for (const double count : counts) {
            row.emplace_back(count);
        }
    };
    addRow("All", cohort.groupSizes());
    for (const auto& [site, counts] : sites) {
        if (sites.size() > 1) {
            addRow(site, counts);
        }
    }
    printTable(table);
}

void printSection(const std::string& title, const std::vector<std::string>& lines) {
    if (!lines.empty()) {
        printLine();
        printLine(title);
    }
    for (const std::string& line : lines) {
        printLine("  " + line);
    }
}

/// A line for each kind, since tables often have a hundred columns.
Texts columnLines(const Cohort& cohort) {
    std::map<ColumnKind, Texts> byKind;
    for (const ColumnMeaning& column : columnMeanings(cohort)) {
        const bool plain = column.use.empty() || column.use == column.name;
        byKind[column.kind].push_back(plain ? column.name : fmt::format("{} ({})", column.name, column.use));
    }
    Texts lines;
    lines.reserve(byKind.size());
    for (const auto& [kind, names] : byKind) {
        lines.push_back(fmt::format("{}: {}", kindName(kind), fmt::join(names, ", ")));
    }
    return lines;
}

void printInspection(const Cohort& cohort, const QualityReport& quality, const Texts& notes) {
    const Atlas& atlas = *cohort.atlas;
    printLine(fmt::format("{}: {}, {} regions ({}{})", cohort.name, headCount(cohort), atlas.size(),
                          atlas.name.empty() ? "no known atlas" : atlas.name,
                          atlas.hasPositions() ? "" : ", no positions"));
    if (const auto scans = identitiesOfAllScans(cohort);
        distinctCount(convertAll(scans, &Identity::person)) < std::ssize(scans)) {
        printLine(countsText(scans));
    }
    for (const CohortPtr& measure : cohort.measures) {
        printLine(
            fmt::format("  {}: {} scans, {} regions", shownMeasure(*measure), measure->size(), measure->regionCount()));
    }
    printLine();
    printGroupCounts(cohort);
    printSection("Columns (--classes and --numbers change them)", columnLines(cohort));
    printSection("Notes", notes);
    printSection("Excluded", exclusionLines(cohort, 12));
    std::vector<std::string> flagged;
    for (int index = 0; index < cohort.size(); ++index) {
        if (const auto& flags = quality.subjects[index].flags; !flags.empty()) {
            flagged.push_back(fmt::format("{}: {}", cohort.subjects[index].id, fmt::join(flags, ", ")));
        }
    }
    printSection("Flagged by the quality check, and kept", flagged);
}

void runInspect(const Arguments& arguments, const Job& job) {
    if (arguments.has("write-scans")) {
        const std::filesystem::path file = arguments.requiredPath("write-scans");
        writeScanList(cohortRecipe(arguments), file, arguments.has("overwrite"), job);
        printNote(fmt::format("The scan list is in {}. Correct it if need be, and open it with --scans.", utf8(file)));
    }
    const Cohort cohort = readCohort(arguments, job);
    Texts notes = convertAll(cohort.notes, &Note::sentence);
    const QualityReport quality = checkQuality(cohort, job);
    for (const Confound& confound : quality.confounds) {
        notes.push_back(confound.warning);
    }
    if (arguments.has("export")) {
        const std::filesystem::path folder = arguments.requiredPath("export");
        Inputs::of(cohort).guardFiles(
            convertAll(exportNames(cohort), [&](const std::string& name) { return folder / utf8Path(name); }));
        const FolderClaim claim(folder);
        exportMatrices(cohort, folder, arguments.has("overwrite"), job);
        if (std::ranges::any_of(cohort.subjects, [](const Subject& one) { return one.connectivity().hasNaN(); })) {
            notes.emplace_back("Missing connections are exported as nan, since only training fills them.");
        }
    }
    (arguments.has("json") ? printInspectionJson : printInspection)(cohort, quality, notes);
}

}  // namespace

Command inspectCommand() {
    return {.name = "inspect",
            .usage = "COHORT [--json] [--export DIR] [--write-scans LIST]",
            .summary = "Read a cohort, and list what was found, repaired, excluded and flagged.",
            .groups = {cohortOptions(),
                       {"Output",
                        {{"json", "", "Print the account as JSON"},
                         {"export", "DIR", "Write each subject's correlations as DIR/ID.csv"},
                         {"write-scans", "LIST", "Write the scan list as CSV, even if a question follows"},
                         {"overwrite", "", "Replace files of the same names"}}}},
            .run = runInspect,
            .examples = {"matrices --table participants.csv --id subject --label diagnosis",
                         "--demo --export demo-matrices"}};
}

}  // namespace cohortex
