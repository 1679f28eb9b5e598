#pragma once

#include "ui/report/bibliography.h"
#include "ui/report/discretion.h"
#include "ui/report/report.h"
#include "ui/report/report_page.h"

namespace cohortex {

/// What the sections of one report share.
struct ReportContext {
    ReportPage page;
    Bibliography sources;
    Discretion discretion;
    const FigurePrinter& print;
    const Job& job;
};

/// A bare code such as 1 would not read as the name of a column.
std::string groupHeading(const std::string& group);

void addCohortSection(ReportContext& report, const Roster& roster);
void addResultsSection(ReportContext& report, const StudyResult& evaluation);
void addSweepSection(ReportContext& report, const StudyResult& sweep);
void addCommunitySection(ReportContext& report, const Run& run);

}  // namespace cohortex
