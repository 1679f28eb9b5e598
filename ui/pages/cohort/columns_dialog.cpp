#include "ui/pages/cohort/columns_dialog.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text_table.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QVBoxLayout>

namespace cohortex {

ColumnsDialog::ColumnsDialog(CohortEditor& editor, QWidget* parent)
    : QDialog(parent), editor_(editor), task_(editor.workspace().jobs()),
      table_(new TextTable(tr("Columns"), "columnTable", {tr("Column"), tr("Holds"), tr("Used as")}, {0, 1})) {
    setWindowTitle(tr("The subject table's columns"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(620, 480);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        plainLabel(tr("A column means the same in every analysis. A few different whole numbers may be coils or a "
                      "rating, so they are adjusted for as classes, which is safe, and tested as a quantity."),
                   TextStyle::Muted));
    layout->addWidget(table_);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&editor.workspace(), &Workspace::opened, this, &QDialog::reject);
    connect(&editor, &CohortEditor::choicesChanged, this, &ColumnsDialog::refresh, Qt::QueuedConnection);
    refresh();
}

void ColumnsDialog::refresh() {
    if (const CohortPtr cohort = editor_.workspace().cohort()) {
        task_.start([cohort](const Job&) { return columnMeanings(*cohort); },
                    [this](const std::vector<ColumnMeaning>& columns) { list(columns); });
    }
}

void ColumnsDialog::list(const std::vector<ColumnMeaning>& columns) {
    QList<QStringList> rows;
    for (const ColumnMeaning& column : columns) {
        rows.append({column.name.empty() ? tr("(no heading)") : qText(column.name),
                     column.open ? QString() : qText(kindName(column.kind)), qText(column.use)});
    }
    table_->setRows(rows);
    for (int row = 0; row < std::ssize(columns); ++row) {
        table_->setCellWidget(row, 1, columns[row].open ? kindBox(columns[row]) : nullptr);
    }
}

QWidget* ColumnsDialog::kindBox(const ColumnMeaning& column) {
    QComboBox* box = choiceBox(tr("What %1 holds").arg(qText(column.name)), "kindOf " + qText(column.name));
    for (const ColumnKind kind : {ColumnKind::Codes, ColumnKind::Classes, ColumnKind::Numbers}) {
        if (kind != ColumnKind::Codes || column.kind == kind) {
            box->addItem(qText(kindName(kind)), static_cast<int>(kind));
        }
    }
    box->setCurrentIndex(box->findData(static_cast<int>(column.kind)));
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, name = column.name] {
        if (const auto kind = static_cast<ColumnKind>(box->currentData().toInt()); kind != ColumnKind::Codes) {
            editor_.change([&](Choices& choices) { chooseKind(choices.target, name, kind); });
        }
    });
    return box;
}

}  // namespace cohortex
