#include "engine/cohort/column_titles.h"
#include "engine/cohort/groups.h"
#include "engine/core/text.h"
#include "engine/import/preprocess/scan_cleaning.h"
#include "ui/report/participants_table.h"
#include "ui/report/report_sections.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

std::string measuresSentence(const Roster& roster) {
    if (roster.measures) {
        return fmt::format(" That is the measure {}, which all tests, communities and pictures are of. Only the models "
                           "use {} together.",
                           roster.measures->front(), spokenList(*roster.measures));
    }
    const Texts& chosen = roster.recipe.selection.measures;
    return chosen.empty() ? "" : fmt::format(" That is the measure {}.", chosen.front());
}

std::string describeCohort(const Roster& roster, Bibliography& sources) {
    const std::size_t units = std::set(roster.units.begin(), roster.units.end()).size();
    const std::string together = static_cast<int>(units) == roster.people.value_or(roster.size())
                                     ? ""
                                     : fmt::format(", from {} independent people or families", units);
    const Target& target = roster.target;
    const std::string labels = target.isContinuous()
                                   ? "with the score " + quotedColumn(target.column)
                                   : fmt::format("in {} groups{}", target.groupCount(),
                                                 target.column.empty() ? "" : " by " + quotedColumn(target.column));
    const bool builtIn = isBuiltInAtlas(roster.atlasName);
    const std::string atlas =
        builtIn ? fmt::format(" of the atlas {}{}", roster.atlasName, sources.cite(atlasSources(roster.atlasName)))
                : "";
    return fmt::format("The analysis covers {}{}, {}. Each is described by the {} between {} "
                       "brain regions{}.{}",
                       roster.headCount(), together, labels, roster.correlations ? "correlations" : "connectivity",
                       roster.regionCount, atlas, measuresSentence(roster));
}

Table subjectCounts(const Roster& roster) {
    const Target& target = roster.target;
    Texts titles{"Site"};
    std::ranges::transform(target.groupNames, std::back_inserter(titles), groupHeading);
    titles.emplace_back("Total");
    Table table = Table::titled(titles);
    const auto addRow = [&](const std::string& title, int site) {
        std::vector<double> counts(target.groupCount() + 1);
        for (int subject = 0; subject < roster.size(); ++subject) {
            if (site < 0 || roster.sites[subject] == site) {
                ++counts[target.groups[subject]];
                ++counts.back();
            }
        }
        auto& row = table.rows.emplace_back(1, title);
        row.insert(row.end(), counts.begin(), counts.end());
    };
    for (int site = 0; site < roster.siteCount(); ++site) {
        addRow(roster.siteNames[site].empty() ? "Not given" : roster.siteNames[site], site);
    }
    if (roster.siteCount() > 1) {
        addRow("All sites", -1);
    }
    return table;
}

void addExclusions(ReportContext& report, const Roster& roster) {
    report.page.heading("Exclusions", 3);
    if (roster.excluded.empty()) {
        report.page.paragraph("Nobody was excluded.");
    }
    const bool identified = report.naming == Naming::Identified;
    std::map<std::string, Texts> byReason;
    for (const Exclusion& exclusion : roster.excluded) {
        const std::string reason = identified ? exclusion.reason.phrase() : exclusion.reason.text;
        byReason[reason.empty() ? "Another reason" : reason].push_back(exclusion.name);
    }
    Table table = Table::titled({"Reason", "Number"});
    for (const auto& [reason, names] : byReason) {
        table.rows.push_back({identified ? fmt::format("{}\n{}", reason, fmt::join(names, ", ")) : reason,
                              static_cast<double>(names.size())});
    }
    report.page.table(fmt::format("Subjects, table rows and files that were excluded ({}).", roster.excluded.size()),
                      table);
}

}  // namespace

void addNotes(ReportContext& report, const Roster& roster, bool warnings) {
    std::vector<Note> wanted = roster.notes;
    // Which files were passed over matters to whoever opens the cohort, and not to a reader.
    std::erase_if(wanted, [&](const Note& note) {
        return (note.kind == NoteKind::Warning) != warnings ||
               (!warnings && report.naming == Naming::Anonymous && !note.mentions.files.empty() &&
                note.mentions.people.empty());
    });
    Texts notes = convertAll(wanted, report.naming == Naming::Identified ? &Note::sentence : &Note::anonymousSentence);
    if (const auto withheld = std::erase(notes, ""); withheld > 0) {
        notes.push_back(fmt::format("Notes left out because they may name subjects or files: {}.", withheld));
    }
    if (!notes.empty()) {
        report.page.heading(warnings ? "Doubts about the data" : "How the data were read", 3);
        report.page.list(notes);
    }
}

void addCohortSection(ReportContext& report, const Roster& roster, const Cohort* cohort, const Texts& columns) {
    report.page.heading("Cohort");
    report.page.paragraph(describeCohort(roster, report.sources));
    if (!roster.simulated) {
        report.page.blank(
            "how people were recruited and diagnosed; the ethics committee, its reference and the consent.");
        report.page.blank(
            "the scanner, the sequence and its parameters, and the preprocessing that came before Cohortex.");
    }
    if (roster.recipe.cleaning.any()) {
        report.page.paragraph(describeCleaning(roster.recipe.cleaning).anonymousSentence());
    }
    if (cohort != nullptr) {
        report.page.table(participantsCaption(*cohort), participantsTable(*cohort, columns));
    }
    if (cohort == nullptr || roster.siteCount() > 1) {
        report.page.table(roster.target.isContinuous()
                              ? "Subjects by site, in the lower and the upper half of the score."
                              : "Subjects by group and site.",
                          subjectCounts(roster));
    }
    if (!roster.confounds.empty()) {
        report.page.heading("Confounds", 3);
        report.page.list(convertAll(roster.confounds, &Confound::warning));
    }
    addExclusions(report, roster);
    addNotes(report, roster, true);
}

}  // namespace cohortex
