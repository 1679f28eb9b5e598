#include "ui/shell/main_window.h"

#include "engine/cohort/visits.h"
#include "ui/pages/robustness/robustness_page.h"
#include "ui/shell/measure_chooser.h"
#include "ui/shell/menus.h"
#include "ui/shell/page_table.h"
#include "ui/shell/side_bar.h"
#include "ui/shell/status_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/page_stack.h"
#include "ui/widgets/question_dialog.h"
#include "ui/widgets/theme.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QSlider>

namespace cohortex {
namespace {

constexpr const char* kGeometryKey = "window/geometry";

std::string cohortSummary(const Cohort& cohort) {
    const int people = personCount(cohort);
    return fmt::format("{}: {} people, {}{} regions", cohort.name, people,
                       people == cohort.size() ? "" : fmt::format("{} scans, ", cohort.size()), cohort.regionCount());
}

QString droppedPath(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

/// A muted line that gives way to its neighbours.
class ElidedLabel : public QLabel {
public:
    ElidedLabel() {
        setTextFormat(Qt::PlainText);
        setProperty("kind", "muted");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

    void setWholeText(const QString& text) {
        whole_ = text;
        setText(fontMetrics().elidedText(whole_, Qt::ElideRight, width()));
    }

private:
    void resizeEvent(QResizeEvent* /*event*/) override { setWholeText(whole_); }

    QString whole_;
};

/// Scrolling a column of settings must not change the ones that pass under the pointer.
class WheelGuard : public QObject {
public:
    using QObject::QObject;

private:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Wheel && (qobject_cast<QComboBox*>(watched) || qobject_cast<QSlider*>(watched) ||
                                               qobject_cast<QAbstractSpinBox*>(watched))) {
            event->ignore();
            return true;
        }
        return false;
    }
};

}  // namespace

MainWindow::MainWindow()
    : opener_(workspace_, *this), reporter_(workspace_, *this), sideBar_(new SideBar(reporter_.makeButton())),
      pages_(new PageStack), message_(new Banner("errorBanner")) {
    Theme::instance().setDark(QSettings().value(kDarkThemeKey).toBool());
    setWindowTitle("Cohortex");
    setAcceptDrops(true);
    qApp->installEventFilter(new WheelGuard(this));
    addMenus(*this);
    setStatusBar(new StatusBar(workspace_));

    auto* column = new QVBoxLayout;
    column->setContentsMargins(14, 10, 14, 10);
    column->setSpacing(8);
    column->addLayout(makeHeader());
    column->addWidget(message_);
    column->addWidget(pages_, 1);
    setCentralWidget(new QWidget);
    auto* row = new QHBoxLayout(centralWidget());
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(sideBar_);
    row->addLayout(column, 1);
    addPages();

    const auto dismiss = [this] { message_->setMessage({}); };
    const auto raise = [this](const QString& text) { message_->setMessage(text, Tone::Danger); };
    connect(message_->addButton(tr("Dismiss"), "dismissError"), &QPushButton::clicked, this, dismiss);
    connect(&workspace_, &Workspace::cohortChanged, this, dismiss);
    connect(&workspace_, &Workspace::runAdded, this, dismiss);
    connect(&workspace_, &Workspace::errorRaised, this, raise);
    connect(&workspace_.jobs(), &JobRunner::failed, this, raise);
    connect(&workspace_, &Workspace::questionRaised, this, [this](const Ambiguity& question, const Choices& choices) {
        askQuestion(*this, question, [this, option = question.option, choices](const std::string& value) {
            answers_.answer(option, value, choices);
        });
    });
    connect(&workspace_, &Workspace::pageRequested, sideBar_, &SideBar::showPage);

    if (!restoreGeometry(QSettings().value(kGeometryKey).toByteArray())) {
        resize(QSize(1480, 900).boundedTo(screen()->availableSize()));
    }
}

/// Deletes the child widgets first, since they refer to the workspace, which is a member.
MainWindow::~MainWindow() {
    disconnect(&workspace_, nullptr, nullptr, nullptr);
    disconnect(&workspace_.jobs(), nullptr, nullptr, nullptr);
    delete takeCentralWidget();
}

void MainWindow::addPages() {
    QMap<QString, QWidget*> pages;
    QStringList needVisitChoice;
    for (const PageEntry& entry : pageTable()) {
        QWidget* page = entry.create(workspace_);
        page->setObjectName(entry.id + "Page");
        page->setAccessibleName(entry.title);
        if (page->layout()) {
            page->layout()->setContentsMargins(0, 0, 0, 0);
        }
        pages_->addWidget(page);
        pages[entry.id] = page;
        if (entry.needsVisitChoice) {
            needVisitChoice.append(entry.id);
        }
    }
    const auto showCurrent = [this, pages, needVisitChoice] {
        const bool asks = needVisitChoice.contains(currentPage()) && awaitsVisitChoice(workspace_);
        pages_->setCurrentWidget(pages[asks ? "visits" : currentPage()]);
    };
    connect(sideBar_, &QListWidget::currentRowChanged, pages_, showCurrent);
    connect(&workspace_, &Workspace::cohortChanged, this, [this, showCurrent] {
        const CohortPtr& imported = workspace_.work().imported;
        const bool visits = imported && (imported->visitSummary || poolsVisits(*imported));
        if (!visits && currentPage() == "visits") {
            sideBar_->showPage("cohort");
        }
        sideBar_->setPageOffered("visits", visits);
        showCurrent();
    });
    sideBar_->setPageOffered("visits", false);
    sideBar_->showPage("start");
}

QLayout* MainWindow::makeHeader() {
    QLabel* title = plainLabel({}, TextStyle::Title, "pageTitle");
    auto* purpose = new ElidedLabel;
    QLabel* summary = plainLabel({}, TextStyle::Body, "cohortSummary");
    QLabel* simulated = plainLabel(tr("Simulated data"), TextStyle::Body, "simulatedMark");
    simulated->setProperty("kind", "badge");
    simulated->hide();
    auto* row = new QHBoxLayout;
    row->setSpacing(12);
    for (QLabel* label : std::initializer_list<QLabel*>{title, purpose, summary, simulated}) {
        label->setWordWrap(false);
        label->setMinimumWidth(1);
        row->addWidget(label, label == purpose ? 1 : 0, Qt::AlignVCenter);
    }

    row->insertWidget(2, makeVisitButton());
    row->insertWidget(2, new MeasureChooser(workspace_));

    QPushButton* hold = plainButton(tr("Does it hold?"), "doesItHold");
    hold->setToolTip(tr("Repeats this result under each reasonable other choice."));
    row->addWidget(hold);
    const auto offerHold = [this, hold] { hold->setVisible(claimOnPage(currentPage(), workspace_).has_value()); };
    connect(sideBar_, &QListWidget::currentRowChanged, this, offerHold);
    connect(&workspace_, &Workspace::cohortChanged, this, offerHold);
    connect(&workspace_, &Workspace::shownRunChanged, this, offerHold);
    connect(hold, &QPushButton::clicked, this,
            [this] { findChild<RobustnessPage*>()->check(*claimOnPage(currentPage(), workspace_)); });

    connect(sideBar_, &QListWidget::currentItemChanged, this, [title, purpose](const QListWidgetItem* item) {
        title->setText(item->text());
        purpose->setWholeText(item->toolTip());
    });
    connect(&workspace_, &Workspace::cohortChanged, this, [this, summary, simulated] {
        const CohortPtr& cohort = workspace_.cohort();
        simulated->setVisible(cohort && cohort->simulated);
        summary->setText(cohort ? qText(cohortSummary(*cohort)) : QString());
    });
    return row;
}

QWidget* MainWindow::makeVisitButton() {
    QPushButton* button = plainButton({}, "visitChoice");
    button->setProperty("kind", "chip");
    button->setAccessibleName(tr("The question about the visits"));
    button->setToolTip(tr("What every page analyses. Click to ask another question."));
    button->hide();
    connect(button, &QPushButton::clicked, this, [this] { emit workspace_.pageRequested("visits"); });
    connect(&workspace_, &Workspace::cohortChanged, button, [this, button] {
        QString text = awaitsVisitChoice(workspace_) ? tr("choose a question")
                       : workspace_.cohort()         ? qText(visitPhrase(*workspace_.cohort()))
                                                     : QString();
        button->setVisible(!text.isEmpty());
        button->setText(tr("Visits: %1").arg(text.replace('&', "&&")));
    });
    return button;
}

QString MainWindow::currentPage() const {
    return sideBar_->currentPage();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedPath(*event).isEmpty()) {
        event->acceptProposedAction();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    emit workspace_.openRequested(droppedPath(*event));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!opener_.keeper().mayClose()) {
        event->ignore();
        return;
    }
    QSettings().setValue(kGeometryKey, saveGeometry());
    workspace_.jobs().cancelCohortWork();
    QMainWindow::closeEvent(event);
}

}  // namespace cohortex
