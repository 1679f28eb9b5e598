#include "ui/shell/reporter.h"

#include "engine/io/portable_names.h"
#include "ui/report/report.h"
#include "ui/shell/report_preview.h"
#include "ui/state/workspace.h"
#include "ui/widgets/choosing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/outside.h"

#include <QEventLoop>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace cohortex {
namespace {

void writeInBackground(const ReportRequest& request, const TaskJob& job) {
    // Qt's text layout starts timers, and complains on a thread that has never had an event loop.
    const QEventLoop loop;
    writeReport(request, job, windowPrinter(job));
}

void offerToOpen(QWidget& window, const QString& path) {
    auto* box = new QMessageBox(QMessageBox::Information, QObject::tr("Report"),
                                QObject::tr("The report is saved as %1.").arg(path), QMessageBox::Close, &window);
    box->setObjectName("reportSaved");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->button(QMessageBox::Close)->setObjectName("closeReportSaved");
    QPushButton* open = box->addButton(QObject::tr("Open it"), QMessageBox::AcceptRole);
    open->setObjectName("openReport");
    // Queued, so that this box has gone before one about a failure opens.
    QObject::connect(
        open, &QPushButton::clicked, &window, [&window, path] { openOutside(window, QUrl::fromLocalFile(path)); },
        Qt::QueuedConnection);
    box->open();
}

}  // namespace

Reporter::Reporter(Workspace& workspace, QWidget& window)
    : workspace_(workspace), window_(window),
      task_(workspace.jobs(), tr("Writing the report"), BackgroundTask::Scope::Window),
      save_(new QAction(tr("Save &report…"), &window)),
      identify_(new QAction(tr("Put subject &IDs and file paths in reports"), &window)) {
    save_->setObjectName("reportAction");
    save_->setShortcut(Qt::CTRL | Qt::Key_R);
    save_->setEnabled(false);
    identify_->setObjectName("identifyAction");
    identify_->setCheckable(true);
    connect(save_, &QAction::triggered, this, &Reporter::saveReport);
    connect(&workspace, &Workspace::runsChanged, this,
            [this] { save_->setEnabled(workspace_.cohort() || !workspace_.work().runs.empty()); });
    connect(&workspace, &Workspace::opened, this, [this] { contents_.columns.clear(); });
}

void Reporter::addActions(QMenu& menu) {
    menu.addActions({save_, identify_});
}

QWidget* Reporter::makeButton() {
    QPushButton* button = plainButton(tr("Report…"), "previewReport");
    button->setToolTip(tr("See the draft of a paper, tick its sections, and save it"));
    button->setEnabled(false);
    connect(button, &QPushButton::clicked, this, &Reporter::preview);
    connect(save_, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

ReportRequest Reporter::request() const {
    const Work& work = workspace_.work();
    // Its findings and communities are of its runs' cohort, and must be those that the pages show.
    std::vector<RunPtr> runs = work.runs;
    std::erase_if(runs,
                  [&](const RunPtr& run) { return workspace_.cohort() && !workspace_.matchesCohort(*run->result); });
    const RunPtr shown = workspace_.shownRun();
    ReportRequest request = reportOf(work, runsToReport(runs, contains(runs, shown) ? shown : nullptr));
    request.store = workspace_.resultStore();
    request.identify = identify_->isChecked();
    return request;
}

void Reporter::preview() {
    const ReportRequest asked = request();
    const QString remark = asked.runs.empty() && !workspace_.work().runs.empty()
                               ? tr("No model is in this report: each was trained on other subjects, groups, visits or "
                                    "measures than are chosen now. Train again, or go back to those choices.")
                               : QString();
    auto* dialog = new ReportPreview(workspace_.jobs(), asked, contents_, remark, &window_);
    // Queued, so that the preview has gone before the next dialog opens.
    connect(dialog, &QDialog::accepted, this, &Reporter::saveReport, Qt::QueuedConnection);
    dialog->open();
}

void Reporter::saveReport() {
    QFileDialog* dialog = makeFileDialog(window_,
                                         identify_->isChecked() ? tr("Save the report, with subject IDs and file paths")
                                                                : tr("Save the report"),
                                         FolderOf::Work);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(
        {tr("PDF document (*.pdf)"), tr("Text to edit in Word or LibreOffice (*.odt)"), tr("Web page (*.html)")});
    dialog->setDefaultSuffix("pdf");
    dialog->selectFile(qText(legalStem(workspace_.work().name())) + " report.pdf");
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(filter.section('.', -1).chopped(1)); });
    connect(dialog, &QFileDialog::fileSelected, this, [this, request = request()](const QString& path) mutable {
        request.contents = contents_;
        request.path = chosenPath(path);
        task_.start([request](const TaskJob& job) { writeInBackground(request, job); },
                    [this, path] { offerToOpen(window_, path); });
    });
    dialog->open();
}

}  // namespace cohortex
