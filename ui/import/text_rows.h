#pragma once

#include <QAbstractTableModel>
#include <QStringList>

namespace cohortex {

/// A table of plain text that costs nothing per row until the row is shown.
class TextRows : public QAbstractTableModel {
public:
    TextRows(QStringList titles, QObject* parent);

    void setRows(QList<QStringList> rows);

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList titles_;
    QList<QStringList> rows_;
};

}  // namespace cohortex
