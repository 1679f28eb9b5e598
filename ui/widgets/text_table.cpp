#include "ui/widgets/text_table.h"

#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace cohortex {

TextTable::TextTable(const QString& label, const QString& name, const QStringList& headers, const QList<int>& wide)
    : QTableWidget(0, static_cast<int>(headers.size())) {
    styleTable(*this, label, name);
    setHorizontalHeaderLabels(headers);
    horizontalHeader()->setStretchLastSection(wide.isEmpty());
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const int column : wide) {
        horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
    }
}

void TextTable::setRows(const QList<QStringList>& rows) {
    const QSignalBlocker blocker(this);
    setRowCount(0);
    setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < columnCount(); ++column) {
            auto* item = new QTableWidgetItem(rows[row][column]);
            if (horizontalHeader()->sectionResizeMode(column) == QHeaderView::Stretch) {
                item->setToolTip(plainToolTip(item->text()));
            }
            setItem(row, column, item);
        }
    }
}

void TextTable::explainColumn(int column, const QString& help) {
    horizontalHeaderItem(column)->setToolTip(plainToolTip(help));
}

void TextTable::followRow(int row) {
    const QSignalBlocker blocker(this);
    setCurrentCell(row, 0);
}

}  // namespace cohortex
