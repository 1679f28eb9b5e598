#include "ui/pages/results/history_panel.h"

#include "engine/analysis/statistics/verdict.h"
#include "engine/cohort/column_titles.h"
#include "engine/core/shell.h"
#include "engine/core/text.h"
#include "engine/model/choice_title.h"
#include "ui/figures/study_figures.h"
#include "ui/project/project_dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <fmt/ranges.h>

namespace cohortex {
namespace {

/// Empty if none was chosen.
std::string visitsTitle(const VisitChoice& choice) {
    if (choice.change.empty()) {
        return choice.visit.empty() ? "" : choice.visit == kAllVisits ? "all visits" : "visit " + choice.visit;
    }
    return choice.change == kSlope ? "slope"
                                   : fmt::format("change from {}", fmt::join(splitText(choice.change, ','), " to "));
}

/// The visits and the measures, where there was a choice.
Texts scansTitles(const Roster& roster) {
    const Selection& selection = roster.recipe.selection;
    Texts titles(selection.visits.empty() ? 0 : 1, visitsTitle(selection.visits));
    append(titles, roster.measures.value_or(selection.measures));
    return titles;
}

QStringList historyRow(const Workspace& workspace, const Run& run) {
    const StudyResult& result = *run.result;
    const MethodResult& first = result.methods.front();
    const Target& target = result.roster->target;
    const auto meanOf = [&](Metric metric) { return numberText(first.summary.metrics[metric].mean, 3); };
    const std::string scans = fmt::to_string(fmt::join(scansTitles(*result.roster), ", "));
    const QString state = !workspace.cohort()                ? QString()
                          : !workspace.matchesCohort(result) ? QObject::tr("Other scans or groups")
                          : result.plan != workspace.plan()  ? QObject::tr("Other settings")
                                                             : QObject::tr("Current");
    return {QString::number(run.number),
            run.finished.toString("yyyy-MM-dd hh:mm"),
            state,
            QString::number(result.roster->size()),
            qText(columnTitle(target.column)),
            methodTitle(first.method),
            meanOf(target.kind().main),
            result.roster->siteCount() > 1 ? meanOf(target.kind().withinSite) : numberText(kUnknown, 3),
            result.answers.covariates != Answer::Unknown ? meanOf(Metric::PartialR) : numberText(kUnknown, 3),
            qText(scans.empty() ? "" : scans + "; ") + planSummary(result.plan)};
}

}  // namespace

std::vector<RunPtr> evaluations(const Workspace& workspace) {
    const std::vector<RunPtr>& all = workspace.work().runs;
    std::vector<RunPtr> runs;
    std::copy_if(all.rbegin(), all.rend(), std::back_inserter(runs),
                 [](const RunPtr& run) { return !run->result->plan.isSweep(); });
    return runs;
}

QString planSummary(const StudyPlan& plan) {
    QStringList parts;
    for (const auto& [name, value] : plan.overrides.values()) {
        parts.append(qText(findParameter(name).label + ' ' + choiceTitle(value)));
    }
    parts.append(plan.split == SplitScheme::Site ? QObject::tr("each site left out")
                 : plan.split == SplitScheme::KFold
                     ? QObject::tr("%1 × %2 folds").arg(plan.repeats).arg(plan.folds)
                     : QObject::tr("%1 × %2% held out").arg(plan.repeats).arg(qRound(100 * plan.testFraction)));
    if (plan.tune) {
        parts.append(QObject::tr("nested search"));
    }
    if (plan.permutations > 0) {
        parts.append(QObject::tr("%1 permutations").arg(plan.permutations));
    }
    if (plan.seed != StudyPlan().seed) {
        parts.append(QObject::tr("seed %1").arg(plan.seed));
    }
    return parts.join(", ");
}

QString runTitle(const Run& run) {
    const StudyResult& result = *run.result;
    const Roster& roster = *result.roster;
    Texts who = convertAll(roster.recipe.selection.where, &Condition::text);
    append(who, scansTitles(roster));
    return QObject::tr("Run %1: %2 on %3, in %4 subjects%5; %6")
        .arg(QString::number(run.number), methodTitle(result.methods[judgedEntry(result)].method),
             roster.target.column.empty() ? QObject::tr("the groups") : qText(columnTitle(roster.target.column)),
             QString::number(roster.size()),
             who.empty() ? QString() : qText(fmt::format(" ({})", fmt::join(who, ", "))), planSummary(result.plan));
}

HistoryPanel::HistoryPanel(Workspace& workspace)
    : workspace_(workspace),
      table_(new TextTable(tr("Run history"), "history",
                           {tr("Run"), tr("Finished"), tr("State"), tr("Subjects"), tr("Predicts"), tr("First method"),
                            tr("AUC or r"), tr("Within site"), tr("Beyond covariates"), tr("Settings")},
                           {})),
      command_(new QPlainTextEdit) {
    command_->setObjectName("commandLine");
    command_->setAccessibleName(tr("Command line"));
    command_->setReadOnly(true);
    command_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    command_->setFixedHeight(5 * fontMetrics().height());
    QPushButton* copy = plainButton(tr("Copy"), "copyCommand");
    auto* commandRow = new QHBoxLayout;
    commandRow->addWidget(command_, 1);
    commandRow->addWidget(copy, 0, Qt::AlignTop);
    auto* repeat = new Card(tr("The command line that repeats this run"));
    repeat->body()->addLayout(commandRow);

    auto* column = new QVBoxLayout(this);
    column->addWidget(table_, 1);
    QPushButton* remove = plainButton(tr("Remove this run…"), "removeRun");
    auto* hintRow = new QHBoxLayout;
    hintRow->addWidget(plainLabel(tr("Click a run to show it. Picking the best of many runs by these figures flatters "
                                     "it; to choose settings fairly, use the search on the Train page."),
                                  TextStyle::Muted),
                       1);
    hintRow->addWidget(remove);
    column->addLayout(hintRow);
    column->addWidget(repeat);

    connect(table_, &QTableWidget::cellClicked, this,
            [this](int row) { workspace_.showRun(evaluations(workspace_)[row]); });
    connect(remove, &QPushButton::clicked, this, [this] {
        const RunPtr run = workspace_.shownRun();
        confirmRemoval(*this, tr("Remove"),
                       tr("Remove run %1 from the project? This cannot be undone.").arg(run->number),
                       [this, run] { workspace_.removeRun(run); });
    });
    connect(copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(command_->toPlainText());
        emit workspace_.statusRaised(tr("The command line is on the clipboard."));
    });
}

void HistoryPanel::present(const StudyResult& result, const MethodResult& /*chosen*/) {
    const std::vector<RunPtr> runs = evaluations(workspace_);
    QList<QStringList> rows;
    for (const RunPtr& run : runs) {
        rows.append(historyRow(workspace_, *run));
    }
    table_->setRows(rows);
    table_->followRow(std::ranges::find(runs, workspace_.shownRun()) - runs.begin());
    command_->setPlainText(qText(fmt::format("cohortex {} --out results", shellLine(result.arguments()))));
}

}  // namespace cohortex
