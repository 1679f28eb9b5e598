#pragma once

#include "ui/report/report.h"
#include "ui/state/background_task.h"

#include <QDialog>

class QTextEdit;

namespace cohortex {

class Banner;

/// Draws figures on the window's thread, for a report that is composed in the background.
FigurePrinter windowPrinter(const TaskJob& job);

/// The report as it will be saved, beside the ticks for its sections. Accepting it asks to save.
class ReportPreview : public QDialog {
    Q_OBJECT

public:
    /// The ticks change `contents`. A `remark` stands above the report.
    ReportPreview(JobRunner& jobs, ReportRequest request, ReportContents& contents, QString remark, QWidget* parent);

private:
    void refresh();

    ReportRequest request_;
    ReportContents& contents_;
    QString remark_;
    BackgroundTask task_;
    Banner* state_;
    QTextEdit* view_;
};

}  // namespace cohortex
