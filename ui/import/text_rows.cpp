#include "ui/import/text_rows.h"

#include "ui/widgets/controls.h"

namespace cohortex {

TextRows::TextRows(QStringList titles, QObject* parent) : QAbstractTableModel(parent), titles_(std::move(titles)) {}

void TextRows::setRows(QList<QStringList> rows) {
    beginResetModel();
    rows_ = std::move(rows);
    endResetModel();
}

int TextRows::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int TextRows::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(titles_.size());
}

QVariant TextRows::data(const QModelIndex& index, int role) const {
    const QString text = rows_.value(index.row()).value(index.column());
    if (role == Qt::ToolTipRole) {
        return plainToolTip(text);
    }
    return role == Qt::DisplayRole ? text : QVariant();
}

QVariant TextRows::headerData(int section, Qt::Orientation orientation, int role) const {
    return role == Qt::DisplayRole && orientation == Qt::Horizontal ? titles_.value(section) : QVariant();
}

}  // namespace cohortex
