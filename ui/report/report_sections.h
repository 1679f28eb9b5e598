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

void addCohortSection(ReportContext& report, const Roster& roster);
void addResultsSection(ReportContext& report, const StudyResult& evaluation);
void addSweepSection(ReportContext& report, const StudyResult& sweep);
void addCommunitySection(ReportContext& report, const ReportRequest& request);

}  // namespace cohortex
