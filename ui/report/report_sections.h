#pragma once

#include "engine/core/bibliography.h"
#include "ui/report/report.h"
#include "ui/report/report_page.h"

namespace cohortex {

/// What the sections of one report share.
struct ReportContext {
    ReportPage page;
    Bibliography sources;
    Naming naming;
    const FigurePrinter& print;
    const Job& job;
};

constexpr const char* kYeoSource =
    "Yeo BTT, Krienen FM, Sepulcre J, et al. The organization of the human cerebral cortex estimated by intrinsic "
    "functional connectivity. Journal of Neurophysiology 2011;106(3):1125–1165.";

/// Side by side, leaving out those with nothing to show.
void addFigures(ReportContext& report, const std::string& caption, std::vector<Figure> figures, int height);

/// With each region's coordinates under its name.
Table withCoordinates(Table table, const Atlas& atlas);

/// `cohort` is null if the scans are gone. `columns` are described beside the covariates.
void addCohortSection(ReportContext& report, const Roster& roster, const Cohort* cohort, const Texts& columns);
/// The warnings, or else what was decided and repaired while the files were read.
void addNotes(ReportContext& report, const Roster& roster, bool warnings);
void addVisitsSection(ReportContext& report, const ReportRequest& request);
void addResultsSection(ReportContext& report, const StudyResult& evaluation);
/// Throws Error if the run came without its subject table.
void addColumnFigures(ReportContext& report, const Run& evaluation, const std::string& column);
void addSweepSection(ReportContext& report, const Run& run, Analyst& analyst);
void addFindingsSection(ReportContext& report, const Findings& findings);
void addGraphSection(ReportContext& report, const Findings& findings);
void addExplanationSection(ReportContext& report, const Explanation& explanation);
void addExplorationSection(ReportContext& report, const ReportRequest& request, Analyst& analyst);
void addRobustnessSection(ReportContext& report, const ReportRequest& request, Analyst& analyst);
void addCommunitySection(ReportContext& report, const ReportRequest& request, Analyst& analyst);

}  // namespace cohortex
