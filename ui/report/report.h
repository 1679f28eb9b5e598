#pragma once

#include "engine/store/project/work.h"
#include "ui/figures/figure.h"

#include <QImage>
#include <filesystem>

namespace cohortex {

/// Does what printedFigure() does, on the thread that may.
using FigurePrinter = std::function<QImage(const Figure& figure, const QSize& size)>;

/// At print resolution. It needs the application's thread.
QImage printedFigure(const Figure& figure, const QSize& size);

struct ReportRequest {
    std::vector<RunPtr> runs;  ///< On one cohort. The methods and the communities are those of the first.
    bool identify = false;     ///< Include subjects' IDs and files' paths.
    std::filesystem::path path;
    RunView view;  ///< Of the first run's communities, which are computed unless the store has them.
    std::shared_ptr<ResultStore> store = std::make_shared<MemoryStore>();
};

/// `first`, or if that is null the latest evaluation, and then the latest sweep of each kind on the same subjects.
/// Throws Error if there is no run.
std::vector<RunPtr> runsToReport(const std::vector<RunPtr>& runs, RunPtr first = nullptr);

/// Throws UsageError unless the path ends in .html or .pdf.
void checkReportPath(const std::filesystem::path& path);

/// Writes the file in one step. Throws Error if the runs are on different cohorts.
void writeReport(const ReportRequest& request, const Job& job, const FigurePrinter& print = printedFigure);

}  // namespace cohortex
