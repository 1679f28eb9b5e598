#include "ui/widgets/text_table_view.h"

#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace cohortex {

TextTableView::TextTableView(const QString& label, const QString& name) {
    styleTable(*this, label, name);
}

void TextTableView::setContents(const QStringList& header, const QList<QStringList>& rows) {
    setColumnCount(header.size());
    setRowCount(rows.size());
    for (int column = 0; column < header.size(); ++column) {
        auto* heading = new QTableWidgetItem(header[column].section('\t', 0, 0));
        heading->setToolTip(plainToolTip(header[column].section('\t', 1)));
        setHorizontalHeaderItem(column, heading);
        for (int row = 0; row < rows.size(); ++row) {
            setItem(row, column, new QTableWidgetItem(rows[row].value(column)));
        }
        setColumnWidth(column, std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)) + 12);
    }
    updateGeometry();
}

QSize TextTableView::sizeHint() const {
    const int height = horizontalHeader()->sizeHint().height() + verticalHeader()->length() + 2 * frameWidth();
    return {QTableWidget::sizeHint().width(), height};
}

}  // namespace cohortex
