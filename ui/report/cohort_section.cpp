#include "engine/core/text.h"
#include "ui/report/report_sections.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace cohortex {
namespace {

std::string describeCohort(const Roster& roster, Bibliography& sources) {
    const std::size_t units = std::set(roster.units.begin(), roster.units.end()).size();
    const std::string together =
        units == roster.ids.size() ? "" : fmt::format(", from {} independent people or families", units);
    const std::string labels = roster.labelColumn.empty() ? "" : fmt::format(" by '{}'", roster.labelColumn);
    const bool builtIn = std::ranges::count(builtInAtlasNames(), roster.atlasName) > 0;
    const std::string atlas =
        builtIn ? fmt::format(" of the atlas {}{}", roster.atlasName, sources.cite(roster.atlasName)) : "";
    return fmt::format("The analysis covers {} {}subjects{}, in {} groups{}. Each is described by the {} between {} "
                       "brain regions{}.",
                       roster.size(), roster.simulated ? "simulated " : "", together, roster.groupCount(), labels,
                       roster.correlations ? "correlations" : "connectivity", roster.regionCount, atlas);
}

TableRows subjectCounts(const Roster& roster) {
    const auto row = [&](const std::string& title, int site) {
        std::vector<int> counts(roster.groupCount() + 1);
        for (int subject = 0; subject < roster.size(); ++subject) {
            if (site < 0 || roster.sites[subject] == site) {
                ++counts[roster.groups[subject]];
                ++counts.back();
            }
        }
        std::vector<std::string> cells{title};
        std::ranges::transform(counts, std::back_inserter(cells), [](int count) { return std::to_string(count); });
        return cells;
    };
    TableRows rows{{"Site"}};
    std::ranges::transform(roster.groupNames, std::back_inserter(rows[0]), groupHeading);
    rows[0].emplace_back("Total");
    for (int site = 0; site < roster.siteCount(); ++site) {
        const std::string& name = roster.siteNames[site];
        rows.push_back(row(name.empty() ? "Not given" : name, site));
    }
    if (roster.siteCount() > 1) {
        rows.push_back(row("All sites", -1));
    }
    return rows;
}

void addExclusions(ReportContext& report, const Roster& roster) {
    if (roster.excluded.empty()) {
        report.page.paragraph("Nobody was excluded.");
        return;
    }
    std::map<std::string, std::vector<std::string>> byReason;
    for (const Exclusion& exclusion : roster.excluded) {
        const std::string reason = report.discretion.note(exclusion.reason);
        byReason[reason.empty() ? "a reason that names a subject or a file" : reason].push_back(exclusion.name);
    }
    TableRows rows{{"Reason", "Number"}};
    for (const auto& [reason, names] : byReason) {
        rows.push_back({report.discretion.identifies() ? fmt::format("{}\n{}", reason, fmt::join(names, ", ")) : reason,
                        std::to_string(names.size())});
    }
    report.page.table(fmt::format("Subjects, table rows and files that were excluded ({}).", roster.excluded.size()),
                      rows);
}

void addImportNotes(ReportContext& report, const Roster& roster) {
    std::vector<std::string> notes;
    for (const std::string& note : roster.notes) {
        if (std::string shown = report.discretion.note(note); !shown.empty()) {
            notes.push_back(std::move(shown));
        }
    }
    if (const std::size_t withheld = roster.notes.size() - notes.size(); withheld > 0) {
        notes.push_back(fmt::format("Notes left out because they name subjects or files: {}.", withheld));
    }
    if (!notes.empty()) {
        report.page.heading("Notes from reading the data", 3);
        report.page.list(notes);
    }
}

}  // namespace

std::string groupHeading(const std::string& group) {
    return parseNumber(group) ? "Group " + group : group;
}

void addCohortSection(ReportContext& report, const Roster& roster) {
    report.page.heading("Cohort");
    report.page.paragraph(describeCohort(roster, report.sources));
    report.page.table("Subjects by group and site.", subjectCounts(roster));
    addExclusions(report, roster);
    addImportNotes(report, roster);
}

}  // namespace cohortex
