#include "ui/shell/report_preview.h"

#include "ui/shell/report_ticks.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QEventLoop>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QTextEdit>

#include <future>

namespace cohortex {

/// Plots are widgets, so the window's thread draws them: one at a time, between its other events.
FigurePrinter windowPrinter(const TaskJob& job) {
    return [&job](const Figure& figure, const QSize& size) {
        const auto promise = std::make_shared<std::promise<QImage>>();
        std::future<QImage> image = promise->get_future();
        job.post([promise, figure, size] { promise->set_value(printedFigure(figure, size)); });
        while (image.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            job.throwIfCancelled();
        }
        return image.get();
    };
}

ReportPreview::ReportPreview(JobRunner& jobs, ReportRequest request, ReportContents& contents, QString remark,
                             QWidget* parent)
    : QDialog(parent), request_(std::move(request)), contents_(contents), remark_(std::move(remark)), task_(jobs),
      state_(new Banner("reportState")), view_(new QTextEdit) {
    setObjectName("reportPreview");
    setWindowTitle(tr("Report"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(QSize(1000, 860).boundedTo(screen()->availableSize() * 0.94));
    view_->setObjectName("reportText");
    view_->setAccessibleName(tr("The report"));
    view_->setReadOnly(true);
    view_->setUndoRedoEnabled(false);
    view_->setLineWrapMode(QTextEdit::FixedPixelWidth);
    view_->setLineWrapColumnOrWidth(kReportWidth);
    view_->setStyleSheet("QTextEdit { background: white; padding: 16px; }");
    QPushButton* save = primaryButton(tr("Save…"), "saveReport");
    QPushButton* close = plainButton(tr("Close"), "closeReport");
    auto* side = new QVBoxLayout;
    side->addWidget(reportTicks(contents_, request_, [this] { refresh(); }));
    side->addStretch();
    side->addWidget(save);
    side->addWidget(close);
    auto* main = new QVBoxLayout;
    main->addWidget(state_);
    main->addWidget(view_, 1);
    auto* row = new QHBoxLayout(this);
    row->addLayout(side);
    row->addLayout(main, 1);

    connect(save, &QPushButton::clicked, this, &QDialog::accept);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(&task_, &BackgroundTask::failed, this,
            [this](const QString& message) { state_->setMessage(message, Tone::Danger); });
    refresh();
}

void ReportPreview::refresh() {
    request_.contents = contents_;
    state_->setMessage(tr("Putting the report together…"));
    task_.start(
        [request = request_](const TaskJob& job) {
            // Qt's text layout starts timers, and complains on a thread that has never had an event loop.
            const QEventLoop loop;
            return composeReport(request, job, windowPrinter(job));
        },
        [this](const ReportPage& page) {
            const int place = view_->verticalScrollBar()->value();
            state_->setMessage(remark_, Tone::Warning);
            page.fill(*view_->document());
            view_->verticalScrollBar()->setValue(place);
        });
}

}  // namespace cohortex
