#include "ui/shell/report_ticks.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/tick_button.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>

namespace cohortex {
namespace {

constexpr int kReportTicksInARow = 4;

QCheckBox* sectionTick(ReportContents& contents, ReportSection section, bool trained) {
    const auto& [key, title] = kReportSections[static_cast<int>(section)];
    auto* tick = new QCheckBox(qText(title));
    tick->setObjectName("reportSection_" + qText(key));
    tick->setEnabled(trained || (section != ReportSection::Prediction && section != ReportSection::Explanation));
    tick->setChecked(tick->isEnabled() && contents.wants(section));
    const bool slow = section == ReportSection::GraphMeasures || section == ReportSection::Explanation;
    if (slow && tick->isEnabled() && !contents.sections.contains(section)) {
        tick->setCheckState(Qt::PartiallyChecked);
        tick->setToolTip(
            plainToolTip(QObject::tr("Included if you have looked at it. Tick it to have it computed now.")));
    }
    QObject::connect(tick, &QCheckBox::clicked, tick, [&contents, section, tick] {
        tick->setTristate(false);
        contents.sections[section] = tick->isChecked();
    });
    return tick;
}

TickButton* columnTicks(ReportContents& contents, const Cohort& cohort) {
    Texts columns = cohort.columns;
    std::erase_if(columns, [&](const std::string& column) {
        return column.empty() || column == cohort.labelColumn || column == cohort.recipe.source.idColumn;
    });
    auto* button = new TickButton(QObject::tr("Further columns of Table 1"), "reportColumns");
    button->setItems(columns, contents.columns);
    QObject::connect(button, &TickButton::edited, button, [&contents, button] { contents.columns = button->ticked(); });
    return button;
}

}  // namespace

QWidget* reportTicks(ReportContents& contents, const ReportRequest& request) {
    auto* ticks = new QWidget;
    auto* grid = new QGridLayout(ticks);
    grid->setContentsMargins(0, 6, 0, 0);
    for (int section = 0; section < kReportSections.size(); ++section) {
        grid->addWidget(sectionTick(contents, static_cast<ReportSection>(section), !request.runs.empty()),
                        section / kReportTicksInARow, section % kReportTicksInARow);
    }
    if (request.cohort) {
        const int row = grid->rowCount();
        grid->addWidget(new QLabel(QObject::tr("Add to Table 1")), row, 0);
        grid->addWidget(columnTicks(contents, *request.cohort), row, 1, 1, kReportTicksInARow - 1);
    }
    return ticks;
}

}  // namespace cohortex
