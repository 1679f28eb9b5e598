#pragma once

#include "engine/core/table.h"

#include <QTableWidget>

namespace cohortex {

/// Rows of plain text in a fixed order. The `wide` columns share the spare width, abbreviate what does not fit,
/// and show it whole on hover.
class TextTable : public QTableWidget {
public:
    TextTable(const QString& label, const QString& name, const QStringList& headers, const QList<int>& wide);

    /// For setTable(). `wide` counts among the columns that people see.
    TextTable(const QString& label, const QString& name, const QList<int>& wide);

    void setTable(const Table& table, Uncertainty uncertainty = Uncertainty::Both);
    void setRows(const QList<QStringList>& rows);

    void explainColumn(int column, const QString& help);

    /// Selects and scrolls to a row, or to none for -1, as a view does that follows another: it emits nothing.
    void followRow(int row);

private:
    void setHeaders(const QStringList& headers);

    QList<int> wide_;
};

}  // namespace cohortex
